import type { MergedTables, Stance } from './merged-tables.ts'
import type { Side } from './side.ts'
import { idKey, type Row, wholeRow } from './tables.ts'
import { isLater } from './three-way.ts'

/** The members of each language in each set. */
export function cellsOf({ rows }: Pick<MergedTables, 'rows'>): Map<string, Row[]> {
  return Map.groupBy(
    rows.memberships!.values(),
    ({ set_id, form_id }) => `${set_id} ${rows.forms!.get(idKey(form_id))?.language_id}`,
  )
}

/**
 * Two people who accept different protoforms for one set, or type different words into one cell, have changed no row
 * in common and yet disagree. Both forms stay, and each side's option makes its own the first and ends the other's.
 */
export function findRivals(merged: MergedTables): void {
  const { rows, sides } = merged
  const proto = rows.project!.values().next().value?.target_id
  for (const members of cellsOf(merged).values()) {
    if (members.length < 2) continue
    const formOf = ({ form_id }: Row): Row => rows.forms!.get(idKey(form_id))!
    const language = formOf(members[0]!).language_id
    const isProto = language === proto || rows.languages!.get(idKey(language))?.reconstructed === 1
    const stands = (side: Side, { id, set_id }: Row): boolean => {
      const held = side.rows.memberships!.get(idKey(id))
      return held?.status === 'accepted' && held.set_id === set_id
    }
    const rank = (side: Side, { id }: Row): number => Number(side.rows.memberships!.get(idKey(id))?.preferred)
    const choices = [sides, [sides[1], sides[0]] as const].map(([side, other]) => {
      const standing = members.filter((member) => member.status === 'accepted' && stands(side, member))
      const added = standing.filter(
        (member) => !stands(other, member) && (isProto || formOf(member).origin === 'typed'),
      )
      const raised = standing.filter(
        (member) =>
          isProto && rank(side, member) > rank(other, member) && rank(side, member) === member.preferred,
      )
      const chosen = [...added, ...raised].sort((one, next) => rank(side, next) - rank(side, one))
      return {
        added,
        chosen,
        step: chosen[0] && side.version('memberships', idKey(chosen[0].id), wholeRow).step,
      }
    })
    const [first, second] = choices as [(typeof choices)[0], (typeof choices)[0]]
    if (!first.step || !second.step) continue
    const [later, earlier] = isLater(first.step, second.step) ? [first, second] : [second, first]
    const top = Math.max(...members.map(({ preferred }) => Number(preferred))) + 1
    const stance = (own: typeof first, other: typeof first, preferred: number): Stance => ({
      step: own.step!,
      changes: [
        ...own.chosen.map(({ id }, index) => ({
          table: 'memberships',
          row: { id: id!, status: 'accepted', ...(index === 0 && { preferred }) },
        })),
        ...other.added.map(({ id }): Stance['changes'][number] =>
          isProto
            ? { table: 'memberships', row: { id: id!, status: 'superseded' } }
            : { table: 'memberships', row: { id: id! }, remove: true as const },
        ),
      ],
    })
    const leader = later.chosen[0]!
    merged.repair('memberships', idKey(leader.id), { ...leader, preferred: top })
    merged.disagree(
      'rivals',
      ['memberships', idKey(earlier.chosen[0]!.id), 'rivals'],
      [stance(later, earlier, top), stance(earlier, later, top + 1)],
    )
  }
}
