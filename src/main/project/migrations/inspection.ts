import Sqlite, { type Database } from 'better-sqlite3'
import { formatOf, migrate } from './index.ts'

interface SchemaEntry {
  type: 'table' | 'index' | 'trigger' | 'view'
  name: string
  sql: string | null
}

/** Whether a file has the tables of the format that it claims. */
export function hasEveryTable(database: Database, formats: readonly string[]): boolean {
  const tables = (schema: SchemaEntry[]): string[] =>
    schema.filter(({ type }) => type === 'table').map(({ name }) => name)
  const present = tables(schemaOf(database))
  return tables(expectedSchema(database, formats)).every((name) => present.includes(name))
}

/** The triggers and views in a file that Urform did not put there. They would run with its queries and edits. */
export function foreignCode(database: Database, formats: readonly string[]): SchemaEntry[] {
  const code = schemaOf(database).filter(({ type }) => type === 'trigger' || type === 'view')
  if (code.length === 0) return []
  const own = new Set(expectedSchema(database, formats).map(({ sql }) => sql))
  return code.filter(({ sql }) => !own.has(sql))
}

export function dropForeignCode(database: Database, formats: readonly string[]): void {
  for (const { type, name } of foreignCode(database, formats))
    database.exec(`DROP ${type} IF EXISTS main."${name.replaceAll('"', '""')}"`)
}

function schemaOf(database: Database): SchemaEntry[] {
  return database
    .prepare<[], SchemaEntry>('SELECT lower(type) AS type, name, sql FROM main.sqlite_schema')
    .all()
}

function expectedSchema(database: Database, formats: readonly string[]): SchemaEntry[] {
  const model = new Sqlite(':memory:')
  try {
    migrate(model, formats.slice(0, formatOf(database)))
    return schemaOf(model)
  } finally {
    model.close()
  }
}
