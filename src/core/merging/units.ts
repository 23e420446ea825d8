import { unchosenIn } from './derived.ts'
import type { LogStep } from './log.ts'
import { changeTo, type MergedTables } from './merged-tables.ts'
import {
  columnsOf,
  differingUnits,
  keyOf,
  optionsOf,
  picked,
  type Row,
  tableRules,
  wholeRow,
} from './tables.ts'
import { isLater, prevailing, type Version } from './three-way.ts'
import { placing } from './tree.ts'

/** A row that one side has deleted and the other still has. */
export interface Deletion {
  table: string
  key: string
  row: Row
  step: LogStep
  /** The other side's step, if that has changed the row meanwhile. */
  contestedBy: LogStep | null
}

/** The units that both sides have decided on, when each settled the same disagreement. */
function settledByBoth({ sides: [one, other] }: MergedTables): Set<string> {
  const settled = one.entries.flatMap(({ table, key }) => {
    const [own, rival] = table === 'disagreements' ? [one.deleted(table, key), other.deleted(table, key)] : []
    const row = own && rival && (own.before ?? rival.before)
    return row && (row.kind === 'value' || row.kind === 'deletion') ? optionsOf(row)[1].changes : []
  })
  return new Set(
    settled.flatMap(({ table, row, remove }) =>
      (remove
        ? [wholeRow]
        : Object.keys(tableRules[table]!.units).filter((unit) => columnsOf(table, unit)[0]! in row)
      ).map((unit) => table + keyOf(table, row) + unit),
    ),
  )
}

/** Merges every row, unit by unit, and answers with those that a side has deleted. They are left out for now. */
export function mergeUnits(merged: MergedTables): Deletion[] {
  const { sides } = merged
  const settled = settledByBoth(merged)
  const unchosenAt = unchosenIn(merged)
  const deletions: Deletion[] = []
  for (const [table, rule] of Object.entries(tableRules)) {
    const [first, second] = [sides[0].rows[table]!, sides[1].rows[table]!]
    for (const key of new Set([...first.keys(), ...second.keys()])) {
      const rows = [first.get(key), second.get(key)]
      let row = rows[0] ?? rows[1]
      for (const unit of differingUnits(table, rows[0], rows[1])) {
        const versions = [sides[0].version(table, key, unit), sides[1].version(table, key, unit)] as const
        const taken = settled.has(table + key + unit)
          ? null
          : (prevailing(...versions) ?? (unit === 'parent_id' ? placing(merged, versions) : null))
        if (unit === wholeRow) {
          const isUnchosen = unchosenAt(table, key, unit).includes(true)
          const [present, absent] = rows[0] ? versions : [versions[1], versions[0]]
          if (taken === present) continue
          deletions.push({
            table,
            key,
            row: row!,
            step: absent.step,
            contestedBy: taken || isUnchosen ? null : present.step,
          })
          row = undefined
          continue
        }
        const unchosen = taken ? [] : unchosenAt(table, key, unit)
        const index = taken ? versions.indexOf(taken) : inForce(versions, unchosen)
        row = { ...row, ...picked(rows[index]!, columnsOf(table, unit)) }
        // A copy for sharing trims patterns and hypotheses, and alignments are compared set by set.
        const isTrimmed =
          ['patterns', 'hypotheses'].includes(table) &&
          versions.every(({ isEdited, isNew }) => !isEdited && !isNew)
        if (taken || isTrimmed || rule.minor?.includes(unit) || table === 'alignments') continue
        if (unchosen.includes(true)) continue
        merged.disagree(
          'value',
          [table, key, unit],
          [
            { step: versions[index]!.step, changes: [] },
            { step: versions[1 - index]!.step, changes: [changeTo(table, key, unit, rows[1 - index])] },
          ],
        )
      }
      if (row) merged.rows[table]!.set(key, row)
    }
  }
  return deletions
}

/** Which of two versions stands while they are in dispute: the one that was chosen, the later, or else the fuller. */
function inForce([one, other]: readonly [Version, Version], unchosen: readonly boolean[]): number {
  if (unchosen[0] !== unchosen[1]) return unchosen.indexOf(false)
  if (one.step.uid !== other.step.uid) return Number(isLater(other.step, one.step))
  const [first, second] = [one.value!, other.value!]
  return Number(second.length === first.length ? second > first : second.length > first.length)
}
