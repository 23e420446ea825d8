import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** The place of some long work's result in a `folder`, by all that it follows from. Without a folder nothing is kept. */
export function cacheEntry(
  folder: string | undefined,
  inputs: readonly unknown[],
): { kept: Buffer | null; keep(result: Uint8Array | string): void } {
  if (folder === undefined) return { kept: null, keep: () => undefined }
  mkdirSync(folder, { recursive: true })
  const file = join(folder, hash('sha256', JSON.stringify(inputs)).slice(0, 16))
  return { kept: existsSync(file) ? readFileSync(file) : null, keep: (result) => writeFileSync(file, result) }
}
