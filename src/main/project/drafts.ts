import { rmSync } from 'node:fs'
import { moveIntoPlace } from '../files/atomic.ts'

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
