import { isStanding, type ProtoformStatus } from '../lexicon/dataset.ts'
import type { MergedTables } from './merged-tables.ts'
import { cellsOf } from './rivals.ts'
import type { Side } from './side.ts'
import { differingUnits, idKey, type Row, wholeRow } from './tables.ts'
import { isLater, prevailing } from './three-way.ts'

type Tables = Pick<MergedTables, 'rows'>

function isPatternDraft({ rows }: Tables, { form_id, status }: Row): boolean {
  return status === 'draft' && rows.forms!.get(idKey(form_id))?.origin === 'pattern'
}

/** Tells the transcripts that Urform worked out and can make again: generated ones, and the drafts that patterns give. */
function derivedIn(tables: Tables): (key: string) => boolean {
  const drafts = new Set(
    tables.rows
      .memberships!.values()
      .filter((member) => isPatternDraft(tables, member))
      .map(({ form_id }) => form_id),
  )
  return (key) => {
    const row = tables.rows.transcripts!.get(key)
    return row !== undefined && (row.made_from !== null || drafts.has(row.form_id))
  }
}

/**
 * Tells, for each side, whether nobody has chosen what it has in a unit. Such a value gives way to the other side's,
 * and is not worth a question.
 */
export function unchosenIn({ sides }: MergedTables): (table: string, key: string, unit: string) => boolean[] {
  const derived = sides.map(derivedIn)
  return (table, key, unit) => {
    if (table === 'transcripts') return derived.map((isDerived) => isDerived(key))
    const asMade = (side: Side): boolean => {
      const { isNew, isEdited } = side.version(table, key, unit)
      return isNew && !isEdited
    }
    if (table === 'memberships' && unit === 'status')
      return sides.map((side) => isPatternDraft(side, side.rows[table]!.get(key)!) && asMade(side))
    return sides.map(() => table === 'sets' && unit === 'code' && sides.every(asMade))
  }
}

/** What Urform worked out on one side gives way to what a person typed or decided on the other. */
export function mergeDerived(merged: MergedTables): void {
  keepChosenTexts(merged)
  dropSpareDrafts(merged)
}

/** A draft that one side accepts thus stays as it was seen, though the other side's patterns have changed it. */
function keepChosenTexts(merged: MergedTables): void {
  const { sides } = merged
  const table = 'transcripts'
  const [derived, isStillDerived] = [sides.map(derivedIn), derivedIn(merged)]
  for (const key of merged.rows[table]!.keys()) {
    const rows = sides.map((side) => side.rows[table]!.get(key))
    if (rows.includes(undefined) || derived[0]!(key) === derived[1]!(key)) continue
    if (differingUnits(table, rows[0], rows[1]).length === 0) continue
    const chosen = derived[0]!(key) ? 1 : 0
    const versions = [sides[0].version(table, key, 'text'), sides[1].version(table, key, 'text')] as const
    const taken = prevailing(...versions)
    if (!taken || (taken !== versions[chosen] && !isStillDerived(key)))
      merged.repair(table, key, rows[chosen])
  }
}

/** A set gets a draft only while it has no protoform. One side's new draft goes if the other has added any, or deleted the set. */
function dropSpareDrafts(merged: MergedTables): void {
  const { rows, sides } = merged
  const addedBy = (side: Side, other: Side, members: readonly Row[]): Row[] =>
    members.filter(
      ({ form_id, status }) =>
        isStanding({ status: status as ProtoformStatus }) &&
        !other.rows.forms!.has(idKey(form_id)) &&
        side.version('forms', idKey(form_id), wholeRow).isNew,
    )
  const homes = Map.groupBy(rows.memberships!.values(), ({ form_id }) => form_id)
  function isPlainDraft(member: Row): boolean {
    if (!isPatternDraft(merged, member) || member.doubtful || member.exception !== null) return false
    const form = rows.forms!.get(idKey(member.form_id))!
    const isAnnotated = ['note', 'source', 'gloss', 'concept', 'loan', 'extra'].some((column) => form[column])
    return !isAnnotated && !member.judgement_source && homes.get(member.form_id)!.length === 1
  }
  const spare = [...cellsOf(merged).values()].flatMap((members) => {
    if (!members.some(isPlainDraft)) return []
    const added = [addedBy(sides[0], sides[1], members), addedBy(sides[1], sides[0], members)]
    const drafts = added.flat().filter(isPlainDraft)
    if (!rows.sets!.has(idKey(members[0]!.set_id))) return drafts
    if (added.some(({ length }) => length === 0)) return []
    if (drafts.length < added.flat().length) return drafts
    const [one, other] = sides.map(
      (side, at) => side.version('forms', idKey(added[at]![0]!.form_id), wholeRow).step,
    )
    return added[Number(isLater(one!, other!))]!
  })
  const [members, forms] = [new Set(spare.map(({ id }) => id)), new Set(spare.map(({ form_id }) => form_id))]
  for (const [table, column, ids] of [
    ['alignments', 'membership_id', members],
    ['memberships', 'id', members],
    ['transcripts', 'form_id', forms],
    ['forms', 'id', forms],
  ] as const) {
    for (const [key, row] of rows[table]!) if (ids.has(row[column])) merged.repair(table, key, undefined)
  }
}
