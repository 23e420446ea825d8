import { hash, randomBytes } from 'node:crypto'
import { identifiedTables } from '../../../core/merging/identities.ts'
import type { Log, LogStep } from '../../../core/merging/log.ts'
import { differingUnits } from '../../../core/merging/tables.ts'
import { inList, type Sql } from '../sql.ts'
import { byKey, type RowImages } from './images.ts'

export interface Head {
  uid: string
  lacksNotes: number
}

export function headOf(sql: Sql): Head {
  return sql.get<Head>('SELECT uid, lacks_notes AS lacksNotes FROM log_head')!
}

export function setHead(sql: Sql, { uid, lacksNotes }: Head): void {
  sql.run('INSERT OR REPLACE INTO log_head VALUES (1, ?, ?)', uid, lacksNotes)
}

/** It begins with a letter, so that no spreadsheet takes it for a number. */
export const newUid = (): string => `u${randomBytes(8).toString('hex')}`

/** The same in every copy that derives it from the same facts. */
export const derivedUid = (mark: string, ...facts: unknown[]): string =>
  mark + hash('sha256', JSON.stringify(facts)).slice(0, 16)

/** Adds to the log. A step that is there already, from a merge that was undone, gets its entries anew. */
export function addToLog(sql: Sql, { steps, entries, identities }: Log): void {
  const known: string[] = []
  for (const { uid, parents, author, time, label } of steps) {
    const isNew = sql.run(
      'INSERT OR IGNORE INTO log VALUES (NULL, ?, ?, ?, ?, ?)',
      uid,
      JSON.stringify(parents),
      author,
      time,
      label,
    )
    if (!isNew) known.push(uid)
  }
  if (known.length > 0)
    sql.run(
      `DELETE FROM log_entries WHERE step_id IN (SELECT id FROM log WHERE uid IN ${inList})`,
      JSON.stringify(known),
    )
  for (const { step, table, key, units, before } of entries) {
    sql.run(
      'INSERT OR REPLACE INTO log_entries SELECT id, ?, ?, ?, ? FROM log WHERE uid = ?',
      ...[table, key, units.join(' '), before === undefined ? null : JSON.stringify(before), step],
    )
  }
  for (const { table, step, serial, id, count } of identities)
    sql.run('INSERT INTO identities VALUES (NULL, ?, ?, ?, ?, ?)', table, step, serial, id, count)
}

/** The last id of a table that has an identity. */
export function highestIdentity(sql: Sql, table: string): number {
  return (
    sql.value<number | null>('SELECT max(row_id + count) - 1 FROM identities WHERE table_name = ?', table) ??
    0
  )
}

/** For each table whose rows have identities, an id. */
export type LastIds = Record<string, number>

export const lastIds = (of: (table: string) => number): LastIds =>
  Object.fromEntries(identifiedTables.map((table) => [table, of(table)]))

/** The last id that each table has given out. */
export function highestIds(sql: Sql): LastIds {
  const given = (table: string): number =>
    sql.value<number>('SELECT seq FROM main.sqlite_sequence WHERE name = ?', table) ?? 0
  return lastIds((table) => Math.max(given(table), highestIdentity(sql, table)))
}

/** Logs a step after the present one, with what it did to older rows. The rows up to `highest` that have no identity get one. */
export function logStep(
  sql: Sql,
  step: Omit<LogStep, 'parents'>,
  images: readonly RowImages[],
  highest: LastIds,
): void {
  const head = headOf(sql)
  const entries = byKey(images).flatMap(({ table, key, before, after }) => {
    const units = differingUnits(table, before, after)
    return units.length > 0 ? { step: step.uid, table, key, units, before: before ?? null } : []
  })
  const identities = Object.entries(highest).flatMap(([table, last]) => {
    const id = highestIdentity(sql, table) + 1
    return last < id ? [] : { table, step: step.uid, serial: id, id, count: last - id + 1 }
  })
  addToLog(sql, { steps: [{ ...step, parents: [head.uid] }], entries, identities })
  setHead(sql, { ...head, uid: step.uid })
}

/** Who makes the changes. The name may be given later than the id. */
export interface Author {
  id: string
  name: string
}

export function saveAuthor(sql: Sql, { id, name }: Author): void {
  if (name !== '')
    sql.run(
      'INSERT INTO authors VALUES (?, ?) ON CONFLICT DO UPDATE SET name = excluded.name WHERE name <> excluded.name',
      id,
      name,
    )
}
