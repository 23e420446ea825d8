import type { RowMatching } from './identities.ts'
import type { LogStep } from './log.ts'
import type { Side } from './side.ts'
import { columnsOf, keyOf, type Option, optionsOf, picked, type Row, rowOfKey, tableRules } from './tables.ts'
import { isLater } from './three-way.ts'

/** What a disagreement is about. */
export type DisagreementKind = 'value' | 'deletion' | 'alignment' | 'rivals'

/** An option, with the step that stands behind it. */
export type Stance = { step: LogStep; changes: Option['changes'] }

/** The merged tables while they are being worked out. */
export class MergedTables {
  /** The side whose last step is the earlier comes first, so that both directions work alike. */
  readonly sides: readonly [Side, Side]
  readonly rows: Record<string, Map<string, Row>> = {}
  /** The rows that the merge has written itself, and not taken from a side. */
  readonly repaired: [table: string, key: string][] = []
  readonly #raised: Row[] = []
  readonly matching: RowMatching

  constructor(mine: Side, theirs: Side, matching: RowMatching) {
    this.sides = isLater(mine.head, theirs.head) ? [theirs, mine] : [mine, theirs]
    this.matching = matching
    for (const table in tableRules) this.rows[table] = new Map()
  }

  repair(table: string, key: string, row: Row | undefined): void {
    this.repaired.push([table, key])
    if (row) this.rows[table]!.set(key, row)
    else this.rows[table]!.delete(key)
  }

  /** Queues a disagreement on a unit of a row. The first stance is in force while it waits. */
  disagree(
    kind: DisagreementKind,
    [table, key, unit]: readonly [string, string, string],
    stances: [Stance, Stance],
  ): void {
    const name = `${stances[1].step.uid} ${this.matching.nameOf(table, key)} ${unit}`
    const options = stances.map(({ step: { uid, author, time }, changes }): Option => ({
      step: uid,
      author,
      time,
      changes,
    }))
    const row = { name, kind, options: JSON.stringify(options) }
    this.#raised.push(row)
  }

  /** Adds the disagreements that were found, but for those that wait already. */
  queueDisagreements(): void {
    const asked = (row: Row): string => JSON.stringify(optionsOf(row)[1].changes)
    for (const row of this.#raised) {
      const namesake = (): Row | undefined => this.rows.disagreements!.get(keyOf('disagreements', row))
      while (namesake() && asked(namesake()!) !== asked(row)) row.name += '+'
      if (!namesake()) this.repair('disagreements', keyOf('disagreements', row), row)
    }
  }
}

/** The change that gives a unit the value that it has in `row`, or removes the row if there is none. */
export function changeTo(
  table: string,
  key: string,
  unit: string,
  row: Row | undefined,
): Option['changes'][number] {
  const keyed = rowOfKey(table, key)
  return row
    ? { table, row: { ...keyed, ...picked(row, columnsOf(table, unit)) } }
    : { table, row: keyed, remove: true }
}
