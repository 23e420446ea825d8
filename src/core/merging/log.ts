import { columnsOf, idKey, keyOf, picked, referencesOf, type Row } from './tables.ts'

/** A step as the permanent log has it. One that merges has two parents. */
export interface LogStep {
  uid: string
  parents: string[]
  /** The id of an author; empty if none is known. */
  author: string
  /** An ISO 8601 time. */
  time: string
  label: string
}

/** What one step did to one row. Making a row that never was leaves no entry, only its identity. */
export interface LogEntry {
  step: string
  table: string
  key: string
  units: string[]
  /** The row as it was: null if it was absent, and undefined if a copy for sharing has left it out. */
  before: Row | null | undefined
}

/** The rows from `id` on are known to every copy by the step that made them, and their numbers there from `serial` on. */
export interface Identities {
  table: string
  step: string
  serial: number
  id: number
  count: number
}

/** A project's log. Parents come before their children, so the last step is the present one. */
export interface Log {
  steps: LogStep[]
  /** In the order of their steps. */
  entries: LogEntry[]
  /** A row that two people made alike has several. Where one is given twice, the later holds. */
  identities: Identities[]
}

/** All of a project that merges. */
export interface Copy extends Log {
  tables: Record<string, Row[]>
  /** Whether it descends from a copy that was saved without notes. */
  lacksNotes: boolean
}

/** Steps from before the log, which were read from a project's history, have ids that begin with this. */
export const olderStepMark = 'f'

/** These steps and all that led to them. */
export function ancestorsOf(steps: readonly LogStep[], of: Iterable<string>): Set<string> {
  const found = new Set(of)
  for (const { uid, parents } of steps.toReversed())
    if (found.has(uid)) for (const parent of parents) found.add(parent)
  return found
}

/** Stands for a text that a copy for sharing has left out. It differs from any other, so a merge changes nothing there. */
export const withheld = '(withheld)'

/** The tables as they were at a step, by taking back each later change, the last first. */
export function tablesAt({ tables, steps, entries, identities }: Copy, step: string): Copy['tables'] {
  const past = ancestorsOf(steps, [step])
  const rows = Object.fromEntries(
    Object.entries(tables).map(([table, all]) => [
      table,
      new Map(all.map((row) => [keyOf(table, row), row])),
    ]),
  )
  for (const { step, table, key, units, before } of entries.toReversed()) {
    const [present, row] = [rows[table], rows[table]?.get(key)]
    if (past.has(step) || !present) continue
    const columns = units.flatMap((unit) => columnsOf(table, unit))
    if (before === null) present.delete(key)
    else if (before) present.set(key, row ? { ...row, ...picked(before, columns) } : before)
    else if (row) {
      const texts = columns.filter((column) => typeof row[column] === 'string' && column !== 'extra')
      present.set(key, { ...row, ...Object.fromEntries(texts.map((column) => [column, withheld])) })
    }
  }
  const later = new Set(steps.flatMap(({ uid }) => (past.has(uid) ? [] : uid)))
  const { gone = [], there = [] } = Object.groupBy(identities, ({ step }) =>
    later.has(step) ? 'gone' : 'there',
  )
  const stays = Map.groupBy(
    there.filter(({ step }) => past.has(step)),
    ({ table }) => table,
  )
  for (const { table, id: first, count } of gone) {
    for (let id = first; id < first + count; id++)
      if (!stays.get(table)?.some((range) => range.id <= id && id < range.id + range.count))
        rows[table]?.delete(idKey(id))
  }
  // In the order of the tables, so that what hangs on a row goes with it.
  for (const [table, present] of Object.entries(rows)) {
    for (const [key, row] of present)
      if (referencesOf(table, row).some(([other, key]) => rows[other] && !rows[other].has(key)))
        present.delete(key)
  }
  return Object.fromEntries(
    Object.entries(rows).map(([table, present]) => [
      table,
      [...present.values()].sort((one, other) => Number(one.id) - Number(other.id)),
    ]),
  )
}
