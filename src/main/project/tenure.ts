import { closeSync, fstatSync, openSync, readSync, statSync, writeFileSync } from 'node:fs'
import type { Database } from 'better-sqlite3'
import type { Conflict } from '../../shared/workspace/contract.ts'
import { Backups } from './backups.ts'
import { identityOf } from './file.ts'
import { describeHolder, type Marker } from './marker.ts'

/**
 * The right to change a project's file, which another computer can take away through a synced folder: by opening the
 * project anyway, or because its version of the file arrives. SQLite notices neither.
 */
export class Tenure {
  readonly #path: string
  readonly #database: Database
  readonly #marker: Marker
  readonly #identity: string | null
  #stamp = ''
  /** Stays open as long as the database: POSIX drops a process's locks when it closes any descriptor of the file. */
  #descriptor: number | undefined

  constructor(path: string, database: Database, marker: Marker) {
    this.#path = path
    this.#database = database
    this.#marker = marker
    this.#identity = identityOf(path)
    marker.claim()
    this.noteWrite()
  }

  /** To be called after each transaction, so that it is not taken for another's. */
  noteWrite(): void {
    this.#stamp = this.#stampNow()
  }

  /** Null while the file is still ours. Otherwise our version is backed up, and the answer says what has happened. */
  check(): { conflict: Conflict; message: string } | null {
    const identity = identityOf(this.#path)
    if (identity === null) return null
    if (identity !== this.#identity || this.#isOverwritten()) {
      const message = `${this.#path} was replaced by another version while it was open, so it takes no more changes here.`
      return { conflict: 'replaced', message: `${message} ${this.#rescue()}` }
    }
    const holder = this.#marker.renew()
    if (!holder) return null
    const message = `${this.#path} is now open ${describeHolder(holder)}, so it takes no more changes here.`
    return { conflict: 'elsewhere', message: `${message} ${this.#rescue()}` }
  }

  /** Closes the database. */
  end(): void {
    this.#marker.release()
    this.#database.close()
    if (this.#descriptor !== undefined) closeSync(this.#descriptor)
    this.#descriptor = undefined
  }

  #stampNow(): string {
    try {
      const { mtimeNs, size } = statSync(this.#path, { bigint: true })
      return `${mtimeNs} ${size}`
    } catch {
      return ''
    }
  }

  /** A new time alone proves nothing, so the file is then compared with the pages that SQLite holds in memory. */
  #isOverwritten(): boolean {
    if (this.#stampNow() === this.#stamp) return false
    this.#descriptor ??= openSync(this.#path, 'r')
    const onDisk = Buffer.alloc(fstatSync(this.#descriptor).size)
    readSync(this.#descriptor, onDisk, 0, onDisk.length, 0)
    if (!onDisk.equals(this.#database.serialize())) return true
    this.noteWrite()
    return false
  }

  /** Of a file that was written over, only the pages in memory are ours, and they may not make a whole project. */
  #rescue(): string {
    try {
      if (this.#database.pragma('integrity_check(1)', { simple: true }) === 'ok') {
        new Backups(this.#path).addNow('rescue', (draft) => writeFileSync(draft, this.#database.serialize()))
        return 'Your version, with all your changes, is kept under Backups.'
      }
    } catch {
      // The answer says so.
    }
    return 'No backup of your version could be made. Export it now, and look under Backups for an earlier one.'
  }
}
