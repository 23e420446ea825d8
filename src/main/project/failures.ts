import Sqlite from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'

const causes: Record<string, string> = {
  NOTADB: 'is not an Urform project.',
  BUSY: 'is in use by another Urform window or command. Close it there, then try again.',
  CORRUPT: 'is damaged. Restore it from a backup.',
  FULL: 'could not be changed, because the disk is full. It is as it was before. Free some space, then try again.',
  READONLY:
    'is read-only, so it was not changed. Copy it to a folder where you can write, and open the copy.',
  CANTOPEN: 'could not be opened. Check that you may use the file and write to its folder.',
  IOERR:
    'could not be read or written. It is as it was before. Check that its disk is connected and has room.',
}

/** Puts a failure of the file at `path` into the user's words. Any other error is returned as it is. */
export function explained(error: unknown, path: string): unknown {
  const cause = error instanceof Sqlite.SqliteError && causes[error.code.split('_')[1] ?? '']
  return cause ? new UserError(`${path} ${cause}`, { cause: error }) : error
}
