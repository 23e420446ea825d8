import { columnsOf, keyColumns, type Row, wholeRow } from '../../../core/merging/tables.ts'
import type { Sql } from '../sql.ts'

const whereKey = (table: string): string =>
  keyColumns(table)
    .map((column) => `${column} IS ?`)
    .join(' AND ')
const keyValues = (table: string, row: Row): unknown[] =>
  keyColumns(table).map((column) => row[column] ?? null)

export function rowWithKey(sql: Sql, table: string, row: Row): Row | undefined {
  return sql.get(`SELECT * FROM main.${table} WHERE ${whereKey(table)}`, ...keyValues(table, row))
}

export function deleteRow(sql: Sql, table: string, row: Row): void {
  sql.run(`DELETE FROM main.${table} WHERE ${whereKey(table)}`, ...keyValues(table, row))
}

/** Makes the row, or sets the columns that it has. Only the columns that merge are named, whatever a file holds. */
export function putRow(sql: Sql, table: string, row: Row, exists: boolean): void {
  const columns = columnsOf(table, wholeRow).filter((column) => column in row)
  const values = [...columns.map((column) => row[column]), ...keyValues(table, row)]
  if (!exists)
    sql.run(
      `INSERT INTO main.${table} (${[...columns, ...keyColumns(table)]}) VALUES (${values.map(() => '?')})`,
      ...values,
    )
  else
    sql.run(
      `UPDATE main.${table} SET ${columns.map((column) => `${column} = ?`)} WHERE ${whereKey(table)}`,
      ...values,
    )
}
