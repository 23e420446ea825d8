import { identifiedTables } from '../../../core/merging/identities.ts'
import type { MergePlan } from '../../../core/merging/merge.ts'
import { columnsOf, keyColumns, type Row, wholeRow } from '../../../core/merging/tables.ts'
import { addToLog, type Author, derivedUid, headOf, highestIdentity, setHead } from '../log/recording.ts'
import type { Sql } from '../sql.ts'

/** A merge that was worked out for the project at this `revision`. */
export interface MergeEdit {
  revision: number
  plan: MergePlan
  authors: Author[]
  by: string
}

/** The last id that each table has given out. */
export function highestIds(sql: Sql): Record<string, number> {
  const given = (table: string): number =>
    sql.value<number>('SELECT seq FROM main.sqlite_sequence WHERE name = ?', table) ?? 0
  return Object.fromEntries(
    identifiedTables.map((table) => [table, Math.max(given(table), highestIdentity(sql, table))]),
  )
}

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

export async function applyMerge(sql: Sql, { plan, authors, by }: MergeEdit): Promise<void> {
  await sql.each(plan.changes, ({ table, before, after }) => {
    if (after) putRow(sql, table, after, before !== undefined)
    else deleteRow(sql, table, before!)
  })
  sql.run(
    'UPDATE project SET transcription_id = (SELECT min(id) FROM transcriptions) WHERE transcription_id NOT IN (SELECT id FROM transcriptions)',
  )
  for (const { id, name } of authors) sql.run('INSERT OR IGNORE INTO authors VALUES (?, ?)', id, name)

  const before = headOf(sql)
  const parents = (plan.heads.length > 0 ? plan.heads : [before.uid]).toSorted()
  const joins = parents.length > 1 || plan.repairs.length > 0
  // Two people who merge each other's copies at once make the same step.
  const uid = joins ? derivedUid('m', parents) : parents[0]!
  const joining = { uid, parents, author: by, time: new Date().toISOString(), label: 'Merge' }
  addToLog(sql, {
    steps: [...plan.gained.steps, ...(joins ? [joining] : [])],
    entries: [...plan.gained.entries, ...plan.repairs.map((repair) => ({ ...repair, step: uid }))],
    identities: plan.gained.identities,
  })
  // The ids of rows that they have made and deleted again are taken too.
  for (const [table, highest] of Object.entries(highestIds(sql))) {
    if (!sql.run('UPDATE main.sqlite_sequence SET seq = ? WHERE name = ?', BigInt(highest), table))
      sql.run('INSERT INTO main.sqlite_sequence VALUES (?, ?)', table, BigInt(highest))
  }
  setHead(sql, { uid, lacksNotes: Number(plan.lacksNotes) })
  sql.run(
    'UPDATE steps SET uid = ?, other_head = ? WHERE id = (SELECT max(id) FROM steps)',
    uid,
    JSON.stringify(before),
  )
}
