import type { LogStep } from './log.ts'
import { changeTo, type MergedTables } from './merged-tables.ts'
import { idKey, referencesOf, type Row, tableRules, wholeRow } from './tables.ts'
import type { Deletion } from './units.ts'

const isIncidental = (table: string, row: Row): boolean => tableRules[table]!.isIncidental?.(row) ?? false

/**
 * A deletion holds unless the other side has changed the row, or has made something that needs it. Then the row stays,
 * with all that was deleted along with it, and the two wait as one disagreement.
 */
export function contestDeletions(merged: MergedTables, deletions: readonly Deletion[]): void {
  const waiting = new Map(deletions.map((deletion) => [deletion.table + deletion.key, deletion]))
  const dependents = Map.groupBy(
    deletions.flatMap((deletion) =>
      referencesOf(deletion.table, deletion.row).map((on) => ({ on: on.join(''), deletion })),
    ),
    ({ on }) => on,
  )

  function keep(first: Deletion | undefined, by: () => LogStep): void {
    if (!first || !waiting.delete(first.table + first.key)) return
    const kept = [first]
    // Another step's deletion, or a second set, is a question of its own: nobody must delete it unseen.
    const apart: Deletion[] = []
    let hasSet = first.table === 'sets'
    for (const { table, key, row, step } of kept) {
      merged.repair(table, key, row)
      const needed = isIncidental(table, row)
        ? []
        : referencesOf(table, row).map((on) => waiting.get(on.join('')))
      const along = (dependents.get(table + key) ?? []).flatMap(({ deletion }) =>
        deletion.step === step ? deletion : [],
      )
      for (const next of [...needed, ...along]) {
        if (!next || !waiting.has(next.table + next.key)) continue
        if (next.step !== step || (next.table === 'sets' && hasSet)) apart.push(next)
        else {
          waiting.delete(next.table + next.key)
          kept.push(next)
          hasSet ||= next.table === 'sets'
        }
      }
    }
    const order = Object.keys(tableRules)
    const named = kept.map((each) => ({ ...each, name: merged.matching.nameOf(each.table, each.key) }))
    named.sort(
      (one, other) =>
        order.indexOf(one.table) - order.indexOf(other.table) || (one.name < other.name ? -1 : 1),
    )
    const [{ table, key, row, step }] = named as [Deletion & { name: string }]
    const changes = named.map(({ table, key }) => changeTo(table, key, wholeRow, undefined))
    const into = table === 'sets' ? heirOf(merged, row, step) : undefined
    if (into !== undefined) changes[0]!.into = into
    merged.disagree(
      'deletion',
      [table, key, wholeRow],
      [
        { step: by(), changes: [] },
        { step, changes },
      ],
    )
    for (const next of apart) keep(next, () => next.contestedBy ?? by())
  }

  for (const deletion of deletions) {
    const { table, row, contestedBy } = deletion
    // Two people who settle one disagreement need not be asked about that.
    if (contestedBy && table !== 'disagreements' && !isIncidental(table, row))
      keep(deletion, () => contestedBy)
  }
  for (const [table, key, row] of waiting.size > 0 ? everyRow(merged) : []) {
    for (const on of isIncidental(table, row) ? [] : referencesOf(table, row)) {
      const holder = merged.sides.find(({ rows }) => rows[on[0]]!.has(on[1]))
      keep(waiting.get(on.join('')), () => holder!.version(table, key, wholeRow).step)
    }
  }
  // A form needs a text, and a project a transcription, though each side may have deleted another.
  const written = new Set(
    merged.rows
      .transcripts!.values()
      .filter((row) => !isOrphan(merged, 'transcripts', row))
      .map(({ form_id }) => idKey(form_id)),
  )
  for (const deletion of deletions) {
    const { table, row, step } = deletion
    const isLastText =
      table === 'transcripts' &&
      merged.rows.forms!.has(idKey(row.form_id)) &&
      !written.has(idKey(row.form_id))
    if (isLastText) keep(waiting.get(`transcriptions${idKey(row.transcription_id)}`), () => step)
    if (isLastText || (table === 'transcriptions' && merged.rows.transcriptions!.size === 0))
      keep(deletion, () => step)
  }
  // Of what goes with its row, only a correction is worth a question.
  for (const deletion of deletions) {
    const { table, row, contestedBy } = deletion
    if (contestedBy && table !== 'disagreements' && table !== 'alignments' && !isOrphan(merged, table, row))
      keep(deletion, () => contestedBy)
  }
  for (const [table, key, row] of everyRow(merged))
    if (isOrphan(merged, table, row)) merged.repair(table, key, undefined)
}

/** The set that took a deleted set's members in the same step, if there is just one. The two were then merged. */
function heirOf({ sides }: MergedTables, { id }: Row, step: LogStep): number | undefined {
  const [holder, deleter] = sides[0].rows.sets!.has(idKey(id)) ? sides : [sides[1], sides[0]]
  const heirs = new Set(
    deleter.entries.flatMap((entry) =>
      entry.step === step.uid &&
      entry.table === 'memberships' &&
      entry.units.includes('set_id') &&
      holder.rows.memberships!.get(entry.key)?.set_id === id &&
      deleter.version(entry.table, entry.key, 'set_id').step === step
        ? (deleter.rows.memberships!.get(entry.key)?.set_id ?? [])
        : [],
    ),
  )
  return heirs.size === 1 ? Number([...heirs][0]) : undefined
}

function* everyRow({ rows }: MergedTables): Generator<[table: string, key: string, row: Row]> {
  for (const table in rows) for (const [key, row] of rows[table]!) yield [table, key, row]
}

function isOrphan({ rows }: MergedTables, table: string, row: Row): boolean {
  return isIncidental(table, row) && referencesOf(table, row).some(([other, key]) => !rows[other]!.has(key))
}
