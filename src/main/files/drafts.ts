import { randomUUID } from 'node:crypto'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'

/** What must appear whole or not at all is made under a draft's name, which holds its maker's pid. */
export function draftFor(path: string): string {
  return `${path}.draft-${process.pid}-${randomUUID().slice(0, 8)}.part`
}

export const draftName = /\.draft-(\d+)-[\da-f]{8}\.part(-journal)?$/

/** Removes a folder, or a file with its journal. */
export function discard(draft: string): void {
  try {
    for (const path of [draft, `${draft}-journal`]) rmSync(path, { recursive: true, force: true })
  } catch {
    // It is tidied later, and must not hide the failure that left it.
  }
}

/** Removes the drafts in `folder` whose makers were killed. */
export function tidyDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const maker = draftName.exec(name)?.[1]
      if (maker && !isRunning(Number(maker))) discard(join(folder, name))
    }
  } catch {
    // A folder that cannot be listed can still be written to.
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}
