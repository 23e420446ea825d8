import type { Branch } from './identities.ts'
import { ancestorsOf, type LogEntry, type LogStep } from './log.ts'
import {
  columnsOf,
  idKey,
  type IdMap,
  keyOf,
  referencesOf,
  renumbered,
  type Row,
  rowOfKey,
  tableRules,
  wholeRow,
} from './tables.ts'
import { isLater, type Version } from './three-way.ts'

/** One copy in a merge, with my ids, and with what it has done since the two parted. */
export class Side {
  readonly head: LogStep
  readonly lacksNotes: boolean
  readonly rows: Record<string, Map<string, Row>> = {}
  readonly entries: readonly LogEntry[]
  readonly #own: ReadonlySet<string>
  readonly #steps: Map<string, LogStep>
  readonly #byRow: Map<string, LogEntry[]>
  /** The step that made a row, if the other side has not seen it. */
  readonly #made = new Map<string, string>()

  constructor({ copy, own }: Branch, idOf?: IdMap) {
    this.head = copy.steps.at(-1)!
    this.lacksNotes = copy.lacksNotes
    this.#own = own
    this.#steps = new Map(copy.steps.map((step) => [step.uid, step]))
    const mine = (table: string, row: Row): Row => (idOf ? renumbered(table, row, idOf) : row)
    for (const table in tableRules)
      this.rows[table] = new Map(
        copy.tables[table]!.map((row) => mine(table, row)).map((row) => [keyOf(table, row), row]),
      )
    this.entries = copy.entries.map((entry) => {
      const { table, key, before } = entry
      return idOf
        ? {
            ...entry,
            key: keyOf(table, mine(table, rowOfKey(table, key))),
            before: before && mine(table, before),
          }
        : entry
    })
    this.#byRow = Map.groupBy(this.entries, ({ table, key }) => table + key)
    for (const { table, step, id, count } of copy.identities) {
      for (let at = 0; own.has(step) && at < count; at++)
        this.#made.set(table + idKey(idOf?.(table, id + at) ?? id + at), step)
    }
  }

  /** What it holds in one unit of a row, and how that came about. */
  version(table: string, key: string, unit: string): Version {
    const row = this.rows[table]!.get(key)
    const entries = (this.#byRow.get(table + key) ?? []).filter(
      ({ units }) => unit === wholeRow || units.includes(unit) || units.includes(wholeRow),
    )
    const { own = [], common = [] } = Object.groupBy(entries, ({ step }) =>
      this.#own.has(step) ? 'own' : 'common',
    )
    // A form's text is made with the form.
    const owner = tableRules[table]!.key
      ? referencesOf(table, rowOfKey(table, key))[0]?.join('')
      : table + key
    const made = row && this.#made.get(owner ?? '')
    const [first] = own
    const columns = columnsOf(table, unit)
    return {
      value: valueIn(row, columns),
      withoutNotes: valueIn(row && { ...row, ...tableRules[table]!.withoutNotes?.(row) }, columns),
      lacksNotes: this.lacksNotes,
      isEdited: own.length > 0,
      isNew: made !== undefined,
      step:
        this.#latest(own) ??
        this.#steps.get(made ?? '') ??
        this.#latest(common) ??
        this.#steps.values().next().value!,
      startedFrom: (value) =>
        first?.before !== undefined &&
        valueIn(first.before ?? undefined, columns) === value &&
        this.#steps.get(first.step)!.parents.length < 2 &&
        (common.length === 0 || this.#hadSeen(first.step, common)),
    }
  }

  /** The row as it was before this side last deleted it, if it has done so since the two parted. */
  deleted(table: string, key: string): LogEntry | undefined {
    const last = this.#byRow.get(table + key)?.at(-1)
    return last && this.#own.has(last.step) && !this.rows[table]!.has(key) ? last : undefined
  }

  /** Of two steps that did not see each other, the later one's value is in force. A merge's own repairs count last. */
  #latest(entries: readonly LogEntry[]): LogStep | undefined {
    const all = entries.map(({ step }) => this.#steps.get(step)!)
    const edits = all.filter(({ parents }) => parents.length < 2)
    return (edits.length > 0 ? edits : all).reduce<LogStep | undefined>(
      (last, step) => (last && isLater(last, step) ? last : step),
      undefined,
    )
  }

  #hadSeen(step: string, entries: readonly LogEntry[]): boolean {
    const seen = ancestorsOf([...this.#steps.values()], [step])
    return entries.every((entry) => seen.has(entry.step))
  }
}

function valueIn(row: Row | undefined, columns: readonly string[]): string | null {
  return row ? JSON.stringify(columns.map((column) => row[column] ?? null)) : null
}
