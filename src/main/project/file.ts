import { closeSync, openSync, readSync, statSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'
import { explained } from './failures.ts'
import { applicationId, formatOf, migrate, migrations } from './migrations/index.ts'

/** Whether a file begins as every project does, whatever its name. */
export function isDatabase(path: string): boolean {
  const magic = Buffer.from('SQLite format 3\0')
  const start = Buffer.alloc(magic.length)
  try {
    const file = openSync(path, 'r')
    try {
      readSync(file, start, 0, start.length, 0)
    } finally {
      closeSync(file)
    }
  } catch {
    return false
  }
  return start.equals(magic)
}

/** Opens an existing project file in today's format, and holds it against other windows and commands. */
export function openFile(path: string): Database {
  const found = statSync(path, { throwIfNoEntry: false })
  if (!found) throw new UserError(`${path} does not exist.`)
  if (!found.isFile()) throw new UserError(`${path} is not an Urform project.`)
  return connect(path, (database) => {
    if (database.pragma('application_id', { simple: true }) !== applicationId) {
      throw new UserError(`${path} is not an Urform project.`)
    }
    if (formatOf(database) > migrations.length) {
      throw new UserError(`${path} was saved by a newer version of Urform. Update Urform to open it.`)
    }
  })
}

/** Makes an empty project at a path where there is no file, or in memory for `:memory:`. */
export function createFile(path: string): Database {
  return connect(path, () => undefined)
}

function connect(path: string, check: (database: Database) => void): Database {
  let database: Database | undefined
  try {
    database = new Sqlite(path, { timeout: 300 })
    // A colleague's file is data: its schema may call no function that has an effect.
    database.pragma('trusted_schema = OFF')
    check(database)
    database.pragma('synchronous = FULL')
    database.pragma('temp_store = MEMORY')
    database.pragma('cache_size = -65536')
    database.pragma('locking_mode = EXCLUSIVE')
    database.exec('BEGIN EXCLUSIVE; COMMIT')
    migrate(database)
    return database
  } catch (error) {
    database?.close()
    throw explained(error, path)
  }
}
