import { randomUUID } from 'node:crypto'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { moveIntoPlace } from '../files/atomic.ts'

/** A database is made under a draft's name, so that it appears whole or not at all. The name holds its maker's pid. */
export function draftFor(path: string): string {
  return `${path}.draft-${process.pid}-${randomUUID().slice(0, 8)}.part`
}

const draftName = /\.draft-(\d+)-[\da-f]{8}\.part(-journal)?$/

/** Where SQLite keeps what it needs to take back an unfinished change to the database at `path`. */
export function journalOf(path: string): string {
  return `${path}-journal`
}

/** Gives a closed draft its real name. */
export function publish(draft: string, path: string): void {
  // The journal of an earlier file of this name would be played back into the new one.
  rmSync(journalOf(path), { force: true })
  moveIntoPlace(draft, path)
}

export function discard(draft: string): void {
  try {
    for (const path of [draft, journalOf(draft)]) rmSync(path, { force: true })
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
    // A folder that cannot be listed can still hold a project.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}
