import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { onFile } from '../file-errors.ts'
import { writeWhole } from '../files/atomic.ts'
import { shelf } from './cache.ts'

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

export const isHash = (text: string): boolean => /^[0-9a-f]{64}$/.test(text)

/** Stores weights that are too large for a project file, whole or not at all, and gives their hash. */
export function keep(bytes: Uint8Array): string {
  const hash = hashOf(bytes)
  onFile('write', shelf('tuned'), () => {
    mkdirSync(shelf('tuned'), { recursive: true })
    writeWhole(join(shelf('tuned'), hash), bytes)
  })
  return hash
}

/** The bytes that `keep` was given. `hash` comes from a project file, and is not trusted to be one. */
export function recall(hash: string): Uint8Array {
  const refusal = (cause: string): UserError =>
    new UserError(`${cause} Its stored proposals remain. To make new ones, train it again.`)
  if (!isHash(hash)) throw refusal('The project’s record of this model’s tuned weights is damaged.')
  const path = join(shelf('tuned'), hash)
  if (!existsSync(path)) {
    throw refusal(
      `This model’s tuned weights are kept outside the project, and are not on this computer (${path}).`,
    )
  }
  const bytes = onFile('read', path, () => readFileSync(path))
  if (hashOf(bytes) !== hash) throw refusal(`This model’s tuned weights are damaged (${path}).`)
  return bytes
}
