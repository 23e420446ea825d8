import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'
import { checkAccess } from '../files/access.ts'
import { forSqlite, realPathOf } from '../files/names.ts'
import { Backups, isBackup } from './backups.ts'
import { DamagedProject, explained, readOnlyCause, resultCode } from './failures.ts'
import { applicationId, formatOf, migrate, migrations } from './migrations/index.ts'
import { dropForeignCode, foreignCode, hasEveryTable } from './migrations/inspection.ts'

/** A larger file would be slow to open if it were checked then. Its first backup checks it instead. */
const checkedBytes = 8 * 1024 * 1024

export interface OpenFile {
  database: Database
  /** Why the file cannot be changed, as a message; null if it can. */
  readOnly: string | null
}

const headerBytes = 72

/**
 * The start of an ordinary file, padded with zeros. Not for a project that this process has open:
 * POSIX drops a process's locks on a file when it closes any descriptor of that file.
 */
function headerOf(path: string): Buffer {
  const header = Buffer.alloc(headerBytes)
  try {
    if (!statSync(path).isFile()) return header
    const file = openSync(path, 'r')
    try {
      readSync(file, header, 0, headerBytes, 0)
    } finally {
      closeSync(file)
    }
  } catch {
    // What cannot be read has no header.
  }
  return header
}

/** Whether a file that is not open begins as every SQLite database does, whatever its name. */
export function isDatabase(path: string): boolean {
  return headerOf(path).toString('latin1').startsWith('SQLite format 3\0')
}

/** Whether a file that is not open is a project or a backup, whatever its name, and even if it is damaged. */
export function isProjectFile(path: string): boolean {
  return headerOf(path).readUInt32BE(headerBytes - 4) === applicationId
}

/** Tells a file from every other, whatever it is called. Null if there is none at `path`. */
export function identityOf(path: string): string | null {
  try {
    const { dev, ino } = statSync(path, { bigint: true })
    // Some network and cloud drives number no files.
    return ino === 0n ? realPathOf(path) : `${dev}:${ino}`
  } catch {
    return null
  }
}

/**
 * Opens an existing project file in the last of `formats`, and holds it against other windows and commands.
 * A file that must be changed for that is backed up first. One that is read-only, or wanted only `toRead`, is changed
 * in memory alone.
 */
export function openFile(
  path: string,
  formats = migrations,
  readOnly = whyReadOnly(path),
  toRead = false,
): OpenFile {
  let database: Database | undefined
  try {
    database = connect(path, readOnly !== null)
    check(database, path, formats)
    if (!readOnly) hold(database)
    if (toRead) readOnly ??= `${path} is open for reading only.`
    if (formatOf(database) < formats.length || foreignCode(database, formats).length > 0) {
      const original = database
      if (readOnly) {
        database = connect(original.serialize(), false)
        original.close()
      } else
        new Backups(path).addNow('upgrade', (draft) =>
          original.prepare('VACUUM INTO ?').run(forSqlite(draft)),
        )
      dropForeignCode(database, formats)
      migrate(database, formats)
    }
    return { database, readOnly }
  } catch (error) {
    database?.close()
    throw resultCode(error) === 'NOTADB' ? notAProject(path) : explained(error, path)
  }
}

/** Makes an empty project at a path where there is no file, or in memory for `:memory:`. Messages call it `name`. */
export function createFile(path: string, name = path): OpenFile {
  let database: Database | undefined
  try {
    database = connect(path, false)
    hold(database)
    migrate(database)
    return { database, readOnly: null }
  } catch (error) {
    database?.close()
    throw explained(error, name)
  }
}

function connect(source: string | Buffer, readonly: boolean): Database {
  const database = new Sqlite(
    typeof source === 'string' && source !== ':memory:' ? forSqlite(source) : source,
    { timeout: 300, readonly },
  )
  // A colleague's file is data: its schema may call no function that has an effect.
  database.pragma('trusted_schema = OFF')
  database.pragma('temp_store = MEMORY')
  return database
}

function hold(database: Database): void {
  database.pragma('journal_mode = DELETE')
  database.pragma('synchronous = FULL')
  // On macOS, only this makes the disk itself write.
  database.pragma('fullfsync = ON')
  // What is forgotten is overwritten, and does not linger in free pages.
  database.pragma('secure_delete = ON')
  database.pragma('journal_size_limit = 1048576')
  database.pragma('cache_size = -65536')
  database.pragma('locking_mode = EXCLUSIVE')
  database.exec('BEGIN EXCLUSIVE; COMMIT')
}

function check(database: Database, path: string, formats: readonly string[]): void {
  const pragma = (name: string): unknown => database.pragma(name, { simple: true })
  if (pragma('application_id') !== applicationId) throw notAProject(path)
  if (formatOf(database) > formats.length) {
    throw new UserError(`${path} was saved by a newer version of Urform. Update Urform to open it.`)
  }
  const bytes = Number(pragma('page_count')) * Number(pragma('page_size'))
  const sound =
    statSync(path).size >= bytes &&
    hasEveryTable(database, formats) &&
    (bytes > checkedBytes || pragma('quick_check(1)') === 'ok')
  if (!sound) throw new DamagedProject(path)
}

/** A file that has backups was a project once. */
function notAProject(path: string): UserError {
  if (new Backups(path).list().length > 0) return new DamagedProject(path)
  return new UserError(`${path} is not an Urform project.`)
}

export function whyReadOnly(path: string): string | null {
  if (identityOf(path) === null) throw new UserError(`${path} does not exist.`)
  if (!statSync(path).isFile()) throw new UserError(`${path} is not an Urform project.`)
  if (isBackup(path))
    return `${path} is a backup. You can read and export it. To change it, copy it to another folder, and open the copy.`
  if (!isWritable(path)) return `${path} ${readOnlyCause}`
  // Every change needs a journal beside the file.
  if (!isWritable(dirname(realpathSync(path)))) return `${path} is in a folder that ${readOnlyCause}`
  return null
}

function isWritable(path: string): boolean {
  try {
    checkAccess(path)
    return true
  } catch (error) {
    // A syncing service may hold it for a moment.
    return (error as NodeJS.ErrnoException).code === 'EBUSY'
  }
}
