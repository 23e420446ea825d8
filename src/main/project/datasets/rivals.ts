import { type DatasetMember, isStanding } from '../../../core/lexicon/dataset.ts'
import { orderMembers } from '../edits/forms.ts'
import { memberOrder } from '../queries/order.ts'
import { inList, type Sql } from '../sql.ts'
import type { Placed } from './baselines.ts'
import type { Merge } from './merge.ts'

/** Takes over the order in which an export has the forms of one language in a set. */
export async function planRivals(merge: Merge, sql: Sql, base: Placed): Promise<void> {
  const { fresh, links, project, source } = merge.input
  const { forms, sets } = fresh.dataset
  const isByRows = source.shape === 'long'
  if (isByRows && wasSorted(merge, base)) return
  const idsIn = (placed: Placed, members: readonly DatasetMember[]): number[] =>
    members.filter(isStanding).map(({ form }) => placed.forms[form]!)
  await sql.each(sets, (set, index) => {
    const link = links.sets[index]
    const now = link && project.setById.get(link.id)
    if (!link?.before || !now) return
    // A wordlist has a form's row with the first of its sets, and EDICTOR groups the rows by concept.
    const cells = Map.groupBy(
      set.members.filter(
        (member) => isStanding(member) && !(isByRows && fresh.setsOf[member.form]!.length > 1),
      ),
      ({ form }) => `${forms[form]!.language} ${isByRows ? forms[form]!.gloss : ''}`,
    )
    for (const cell of cells.values()) {
      if (cell.length < 2) continue
      const [had, has] = [idsIn(base, link.before.members), idsIn(project, now.members)]
      const listed = [...new Set(cell.map(({ form }) => links.forms[form]?.id ?? -1 - form))]
      const was = [...new Set(had)].filter((id) => listed.includes(id))
      if (was.every((id, at) => listed[at] === id)) continue
      const first = forms[cell[0]!.form]!
      const text = cell.map(({ form }) => forms[form]!.text).join('; ')
      const label = `order in ${fresh.dataset.languages[first.language]!.name}`
      merge.edits.set(`sets ${link.id} ${label}`, text)
      const own = [...new Set(has)].filter((id) => listed.includes(id))
      const wanted = listed.filter((id) => id < 0 || own.includes(id))
      if (own.every((id, at) => wanted[at] === id)) continue
      const isOwn = `${own.filter((id) => was.includes(id))}` !== `${was.filter((id) => own.includes(id))}`
      const present = own.map((id) => project.formById.get(id)!.text).join('; ')
      merge.ledger.note(isOwn ? 'conflict' : 'changed', merge.setSubject(link.id, set), present, text, label)
      const write = (sql: Sql, ids: readonly number[]): void =>
        putFirst(
          sql,
          link.id,
          cell.map(({ form }) => ids[form]!),
        )
      ;(isOwn ? merge.waiting : merge.lastSteps).push(write)
    }
  })
}

/** Rows that have been sorted say nothing of which form is preferred. */
function wasSorted({ input: { fresh, links } }: Merge, base: Placed): boolean {
  const positions = new Map(base.sets.map((id, index) => [id, index]))
  const homes = fresh.setsOf.flatMap(
    (sets) => (sets.length === 1 && positions.get(links.sets[sets[0]!]?.id ?? 0)) || [],
  )
  const backward = homes.filter((home, row) => home < (homes[row - 1] ?? 0))
  return backward.length > homes.length / 10
}

/** Puts these forms of one language before its others in a set. */
function putFirst(sql: Sql, set: number, forms: readonly number[]): void {
  const rivals = sql.all<{ id: number; form: number }>(
    `SELECT id, form_id AS form FROM all_members
     WHERE set_id = ? AND language_id IN (SELECT language_id FROM forms WHERE id IN ${inList}) ORDER BY ${memberOrder}`,
    set,
    JSON.stringify(forms),
  )
  const rank = (form: number): number => (forms.includes(form) ? forms.indexOf(form) : forms.length)
  const members = rivals.sort((one, other) => rank(one.form) - rank(other.form)).map(({ id }) => id)
  if (members.length > 1) orderMembers(sql, members)
}
