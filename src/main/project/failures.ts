import Sqlite from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'
import { restoreAdvice } from '../../shared/backups/contract.ts'

/** A project file that no longer holds what was written to it. */
export class DamagedProject extends UserError {
  constructor(path: string, options?: ErrorOptions) {
    super(`${path} is damaged. ${restoreAdvice}`, options)
  }
}

/** A change to a project that is open on another computer. The user may insist. */
export class OpenElsewhere extends UserError {}

export const readOnlyCause =
  'is read-only. You can read and export it. To change it, copy it to a folder where you can write, and open the copy.'

/** By SQLite's result code, extended or primary. */
const causes: Record<string, string> = {
  NOTADB: 'is not an Urform project.',
  BUSY: 'is in use by another Urform window or command. Close it there, then try again.',
  FULL: 'could not be changed, because the disk is full. It is as it was before. Free some space, then try again.',
  READONLY: readOnlyCause,
  READONLY_ROLLBACK:
    'was interrupted in a change, and is read-only. Copy it with its “-journal” file to a folder where you can write, and open the copy.',
  CANTOPEN: 'could not be opened. Check that you may use the file and write to its folder.',
  IOERR:
    'could not be read or written. It is as it was before. Check that its disk is connected and has room.',
}

/** The primary result code of an error of SQLite's, such as `FULL`. */
export function resultCode(error: unknown): string | undefined {
  return error instanceof Sqlite.SqliteError ? error.code.split('_')[1] : undefined
}

/** Puts a failure of the file at `path` into the user's words. Any other error is returned as it is. */
export function explained(error: unknown, path: string): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error
  if (resultCode(error) === 'CORRUPT') return new DamagedProject(path, { cause: error })
  const cause = causes[error.code.replace('SQLITE_', '')] ?? causes[resultCode(error) ?? '']
  return cause ? new UserError(`${path} ${cause}`, { cause: error }) : error
}
