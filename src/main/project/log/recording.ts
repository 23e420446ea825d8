import { hash, randomBytes } from 'node:crypto'
import { identifiedTables } from '../../../core/merging/identities.ts'
import type { Log, LogStep } from '../../../core/merging/log.ts'
import type { RowChange } from '../../../core/merging/merge.ts'
import {
  differingUnits,
  idKey,
  keyOf,
  referencesOf,
  type Row,
  tableRules,
} from '../../../core/merging/tables.ts'
import { inList, type Sql } from '../sql.ts'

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

/** A row on both sides of a step. */
export interface RowImages {
  table: string
  id: number
  before: Row | undefined
  after: Row | undefined
}

/** What a step of the history has changed, with each row as it is now. */
export function imagesOf(sql: Sql, step: number, since = 0): RowImages[] {
  const noted = sql.all<{ table: string; id: number; image: string | null }>(
    'SELECT table_name AS "table", row_id AS id, image, min(changes.id) FROM changes WHERE step_id = ? AND changes.id > ? GROUP BY 1, row_id',
    step,
    since,
  )
  const images: RowImages[] = []
  for (const [table, changes] of Map.groupBy(noted, ({ table }) => table)) {
    if (!(table in tableRules)) continue
    const ids = JSON.stringify(changes.map(({ id }) => id))
    const rows = new Map(
      sql.all<Row>(`SELECT * FROM main.${table} WHERE id IN ${inList}`, ids).map((row) => [row.id, row]),
    )
    for (const { id, image } of changes)
      images.push({
        table,
        id,
        before: image === null ? undefined : (JSON.parse(image) as Row),
        after: rows.get(id),
      })
  }
  return images
}

/** Images of rows that share a key, as when one is deleted and made again, are one change. */
export function byKey(images: readonly RowImages[]): (RowChange & { key: string })[] {
  const changes = new Map<string, RowChange & { key: string }>()
  for (const { table, before, after } of images) {
    for (const [side, row] of [
      ['before', before],
      ['after', after],
    ] as const) {
      if (!row) continue
      const key = keyOf(table, row)
      changes.set(table + key, {
        table,
        key,
        before: undefined,
        after: undefined,
        ...changes.get(table + key),
        [side]: row,
      })
    }
  }
  return [...changes.values()]
}

/** Logs a step after the present one. Rows that it made get their identities, and with them all that is theirs. */
export function logStep(sql: Sql, step: Omit<LogStep, 'parents'>, images: readonly RowImages[]): void {
  const head = headOf(sql)
  const known = new Map(identifiedTables.map((table) => [table, highestIdentity(sql, table)]))
  const highest = new Map(known)
  const ofOldRows = images.filter(({ table, id, before, after }) => {
    if (before) return true
    if (known.has(table)) highest.set(table, Math.max(highest.get(table)!, id))
    const [owner, key] = known.has(table)
      ? [table, idKey(id)]
      : ((after && referencesOf(table, after)[0]) ?? [])
    return !owner || Number(key!.slice(1, -1)) <= known.get(owner)!
  })
  const entries = byKey(ofOldRows).flatMap(({ table, key, before, after }) => {
    const units = differingUnits(table, before, after)
    return units.length > 0 ? { step: step.uid, table, key, units, before: before ?? null } : []
  })
  const identities = [...highest].flatMap(([table, last]) => {
    const id = known.get(table)! + 1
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
