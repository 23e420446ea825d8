import Sqlite, { type Database } from 'better-sqlite3'
import { forSqlite } from '../files/names.ts'
import { resultCode } from './failures.ts'

/** Whether a closed database passes SQLite's full integrity check, which can take seconds. */
function isIntact(path: string): boolean {
  let database: Database | undefined
  try {
    database = new Sqlite(forSqlite(path), { readonly: true })
    database.pragma('trusted_schema = OFF')
    return database.pragma('integrity_check(1)', { simple: true }) === 'ok'
  } catch (error) {
    if (['CORRUPT', 'NOTADB'].includes(resultCode(error) ?? '')) return false
    throw error
  } finally {
    database?.close()
  }
}

export const serve = (): { isIntact: typeof isIntact } => ({ isIntact })
