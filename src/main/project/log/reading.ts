import { cached } from '../../../core/cache.ts'
import {
  ancestorsOf,
  type Copy,
  type Identities,
  type LogEntry,
  type LogStep,
} from '../../../core/merging/log.ts'
import { differingUnits, type Row, rowOfKey, tableRules } from '../../../core/merging/tables.ts'
import type { Byline } from '../../../shared/merging/contract.ts'
import type { Sql } from '../sql.ts'
import { type Author, headOf } from './recording.ts'
import { rowWithKey } from './rows.ts'

/** The steps that lead to the present one, parents first. */
export function stepsOf(sql: Sql): LogStep[] {
  const all = sql
    .all<Omit<LogStep, 'parents'> & { parents: string }>(
      'SELECT uid, parents, author, time, label FROM log ORDER BY id',
    )
    .map((step) => ({ ...step, parents: JSON.parse(step.parents) as string[] }))
  const leading = ancestorsOf(all, [headOf(sql).uid])
  return all.filter(({ uid }) => leading.has(uid))
}

/** The rows of these tables, by their ids. */
export async function tablesOf(sql: Sql, names: readonly string[]): Promise<Copy['tables']> {
  const tables: Copy['tables'] = {}
  for (const table of names) {
    const rows: Row[] = (tables[table] = [])
    // A page at a time, so that no query holds up the window.
    for (
      let page;
      (page = sql.all<Row>(
        `SELECT * FROM main.${table} WHERE id > ? ORDER BY id LIMIT 4000`,
        rows.at(-1)?.id ?? 0,
      )).length > 0;
      await sql.pause()
    )
      rows.push(...page)
  }
  return tables
}

/** All that merges, as plain data. */
export async function copyOf(sql: Sql): Promise<Copy> {
  const tables = await tablesOf(sql, Object.keys(tableRules))
  const steps = stepsOf(sql)
  const leading = new Set(steps.map(({ uid }) => uid))
  const entries: LogEntry[] = []
  const stored = sql.all<Record<'step' | 'table' | 'key' | 'units', string> & { image: string | null }>(
    'SELECT uid AS step, table_name AS "table", row_key AS key, units, image FROM log_entries JOIN log ON id = step_id ORDER BY id',
  )
  await sql.each(stored, ({ units, image, ...entry }) => {
    const before = image === null ? undefined : (JSON.parse(image) as Row | null)
    if (leading.has(entry.step)) entries.push({ ...entry, units: units.split(' '), before })
  })
  const identities = sql.all<Identities>(
    'SELECT table_name AS "table", step, serial, row_id AS id, count FROM identities ORDER BY identities.id',
  )
  return { tables, steps, entries, identities, lacksNotes: headOf(sql).lacksNotes === 1 }
}

export function authorsOf(sql: Sql): Author[] {
  return sql.all('SELECT id, name FROM authors')
}

/** Who last wrote a unit of a row, and when. Null if it is as the row was made. */
export function lastWriter(
  sql: Sql,
  table: string,
  key: string,
  unit: string,
): { author: string; time: string } | null {
  const writers = sql.all<{ uid: string; author: string; time: string; image: string | null }>(
    `SELECT uid, author, time, image FROM log_entries JOIN log ON id = step_id
     WHERE table_name = ? AND row_key = ? AND instr(' ' || units || ' ', ?) AND json_array_length(parents) = 1 ORDER BY time DESC`,
    ...[table, key, ` ${unit} `],
  )
  // This is asked after every edit. Only a step that can be redone keeps others in the log that do not count.
  const hasUndone = sql.value('SELECT 1 FROM steps WHERE undone')
  const counting = writers.filter(({ uid }) => !hasUndone || leadingSteps(sql).has(uid))
  // Whoever brings an earlier value back, as by an undo, is not its author.
  const present = rowWithKey(sql, table, rowOfKey(table, key))
  const restored = counting.findLastIndex(({ image }) => {
    const before = JSON.parse(image ?? 'null') as Row | null
    return before && present && !differingUnits(table, before, present).includes(unit)
  })
  return counting[restored + 1] ?? null
}

const leadingSteps = cached(
  (sql: Sql) => new Set(stepsOf(sql).map(({ uid }) => uid)),
  (sql) => [headOf(sql).uid],
)

/** With the name in place of the author's id. */
export function bylineOf(sql: Sql, { author, time }: { author: string; time: string }): Byline {
  return {
    authorId: author,
    author: sql.value<string>('SELECT name FROM authors WHERE id = ?', author) ?? null,
    time,
  }
}
