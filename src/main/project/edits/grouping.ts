import type { Span } from '../../../core/cognates/wordlist.ts'
import { UserError } from '../../../core/errors.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { conceptKey } from '../../../core/lexicon/dataset.ts'
import { type Extent, extentOf, sameExtent, spansOf } from '../../../core/lexicon/extent.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { addMembers, addSets } from '../datasets/add.ts'
import { meaningOfEntry } from '../queries/wordlist.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { dropOverruled, refusePairs } from './refusals.ts'
import { joined, mergeSets } from './regrouping.ts'
import { nextCode, removeSet } from './sets.ts'
import { changeLoan } from '../loans/details.ts'

type Grouping = EditOf<'groupForms'>
type Group = Grouping['groups'][number]

/** A membership that a form has. */
interface Home extends Required<Extent> {
  id: number
  set: number
  form: number
  doubtful: number
}

/** One that it is to have. */
type Wanted = Group['members'][number] & { set: number }

interface Named {
  text: string
  segments: Word
  meaning: string
  homes: Home[]
}

async function formsNamed(sql: Sql, ids: readonly number[]): Promise<Map<number, Named>> {
  const forms = new Map<number, Named>()
  for (let start = 0; start < ids.length; start += 2000, await sql.pause()) {
    const list = JSON.stringify(ids.slice(start, start + 2000))
    for (const { id, segments, ...form } of sql.all<
      { id: number } & Record<'text' | 'segments' | 'meaning', string>
    >(
      `SELECT id, text, segments, ${meaningOfEntry} AS meaning FROM all_entries AS entries WHERE id IN ${inList}`,
      list,
    ))
      forms.set(id, { ...form, segments: unpacked(segments), homes: [] })
    for (const home of sql.all<Home>(
      `SELECT id, set_id AS "set", form_id AS form, morpheme, spans, doubtful FROM memberships WHERE form_id IN ${inList} ORDER BY id`,
      list,
    ))
      forms.get(home.form)!.homes.push(home)
  }
  if (forms.size < ids.length) throw new UserError('Some of those forms no longer exist.')
  return forms
}

/** The set of each group. One without a set gets that which has just its forms already, else a new one. */
async function setsFor(sql: Sql, groups: readonly Group[], forms: Map<number, Named>): Promise<number[]> {
  const taken = new Set(groups.flatMap(({ set }) => set ?? []))
  if (sql.value(`SELECT count(*) FROM sets WHERE id IN ${inList}`, JSON.stringify([...taken])) !== taken.size)
    throw new UserError('Some of those sets no longer exist.')
  const sets = groups.map(({ set, members }) => {
    if (set !== null) return set
    const same = forms.get(members[0]!.form)!.homes.find(
      ({ set }) =>
        !taken.has(set) &&
        members.every(({ form, spans }) => {
          const named = forms.get(form)!
          return named.homes.some((home) => home.set === set && overlap(spansOf(named.segments, home), spans))
        }) &&
        sql.value('SELECT count(*) FROM memberships WHERE set_id = ?', set) === members.length,
    )
    if (same) taken.add(same.set)
    return same?.set
  })
  const first = Number(nextCode(sql))
  const made = await addSets(
    sql,
    groups
      .filter((_, at) => sets[at] === undefined)
      .map(({ members }, at) => {
        const meanings = Map.groupBy(
          members.map(({ form }) => forms.get(form)!.meaning),
          conceptKey,
        )
        const gloss = joined(
          [...meanings.values()].map(([spelled]) => spelled!),
          '; ',
        )
        return { code: String(first + at), gloss, members: [] }
      }),
  )
  let next = 0
  return sets.map((set) => set ?? made[next++]!)
}

function overlap(one: readonly Span[] | null, other: readonly Span[] | null): boolean {
  if (!one?.length || !other?.length) return true
  return one.some(([start, end]) => other.some(([from, to]) => start < to && from < end))
}

/** The membership that each wanted one is or replaces, and those that none leaves room for. */
function paired(
  { segments, homes }: Named,
  wanted: readonly Wanted[],
): { heirs: (Home | undefined)[]; spare: Home[] } {
  const open = new Set(homes)
  const heirs: (Home | undefined)[] = []
  const overlaps = (home: Home, { spans }: Wanted): boolean => overlap(spansOf(segments, home), spans)
  const isThere = (home: Home, { set }: Wanted): boolean => home.set === set
  for (const tests of [[isThere, overlaps], [isThere], [overlaps]]) {
    for (const [at, each] of wanted.entries()) {
      heirs[at] ??= open.values().find((home) => tests.every((test) => test(home, each)))
      if (heirs[at]) open.delete(heirs[at])
    }
  }
  return { heirs, spare: [...open].filter((home) => wanted.some((each) => overlaps(home, each))) }
}

/** Spans that only restate a membership's part leave it as it is stored, for the sake of the other transcriptions. */
function extentFor({ text, segments }: Named, { spans }: Wanted, home: Home | undefined): Required<Extent> {
  const extent = extentOf(segments, spans)
  const present = home && extentOf(segments, spansOf(segments, home))
  if (home && (extent && present ? sameExtent(extent, present) : extent === present)) return home
  if (!extent) throw new UserError(`${text} has changed, so the grouping was not stored.`)
  return extent
}

export async function groupForms(sql: Sql, edit: Grouping): Promise<void> {
  const { origin, loans = [], refusals = [] } = edit
  const groups = edit.groups.filter(({ members }) => members.length > 0)
  const ids = [...new Set(groups.flatMap(({ members }) => members.map(({ form }) => form)))]
  const forms = await formsNamed(sql, ids)
  const sets = await setsFor(sql, groups, forms)
  const wanted = groups.flatMap(({ members }, at) => members.map((member) => ({ ...member, set: sets[at]! })))

  const added: Parameters<typeof addMembers>[1][number][] = []
  const changed: unknown[][] = []
  const [kept, moved, removed]: [Home[], Home[], Home[]] = [[], [], []]
  await sql.each(
    Map.groupBy(wanted, ({ form }) => form),
    ([form, all]) => {
      const named = forms.get(form)!
      const own =
        all.length === 1 ? all : [...new Map(all.map((each) => [`${each.set} ${each.spans}`, each])).values()]
      const { heirs, spare } = paired(named, own)
      removed.push(...spare)
      for (const [at, each] of own.entries()) {
        const [{ set, doubtful }, home] = [each, heirs[at]]
        const { morpheme, spans } = extentFor(named, each, home)
        if (!home) {
          const member = {
            form,
            morpheme: morpheme ?? undefined,
            spans: spans ?? undefined,
            doubtful,
            origin,
          }
          added.push({ set, form, member })
          continue
        }
        ;(home.set === set ? kept : moved).push(home)
        if (home.set !== set || !sameExtent(home, { morpheme, spans }) || home.doubtful !== Number(doubtful))
          changed.push([home.id, set, morpheme, spans, Number(doubtful)])
      }
    },
  )

  const idsOf = (homes: readonly Home[]): string => JSON.stringify(homes.map(({ id }) => id))
  sql.run(`DELETE FROM alignments WHERE membership_id IN ${inList}`, idsOf([...moved, ...removed]))
  sql.run(`DELETE FROM memberships WHERE id IN ${inList}`, idsOf(removed))
  // Whoever said that a form belongs to one set has said nothing of another.
  sql.run(
    `UPDATE memberships SET preferred = 0, judgement_source = NULL, judgement_origin = ? WHERE id IN ${inList}`,
    origin,
    idsOf(moved),
  )
  if (origin !== 'bulk')
    sql.run(
      `UPDATE memberships SET judgement_origin = ? WHERE judgement_origin = 'bulk' AND id IN ${inList}`,
      origin,
      idsOf(kept),
    )
  for (let start = 0; start < changed.length; start += 2000, await sql.pause())
    sql.run(
      `UPDATE memberships SET (set_id, morpheme, spans, doubtful) = (value ->> 1, value ->> 2, value ->> 3, value ->> 4),
         stripped = iif(morpheme IS value ->> 2 AND spans IS value ->> 3, stripped, NULL)
       FROM json_each(?) WHERE memberships.id = value ->> 0`,
      JSON.stringify(changed.slice(start, start + 2000)),
    )
  await addMembers(sql, added)
  await keepMeanings(
    sql,
    [...moved, ...removed].map(({ form }) => form),
    forms,
  )
  await sql.each(loans, ({ form, loan }) => changeLoan(sql, form, { loan }))
  refusePairs(sql, { pairs: refusals, refused: true })
  for (const [at, { merged = [] }] of groups.entries()) {
    const others = merged.filter((set) => !sets.includes(set))
    if (others.length > 0) await mergeSets(sql, { kind: 'mergeSets', into: sets[at]!, sets: others })
  }

  const emptied = sql.column<number>(
    `SELECT id FROM sets WHERE id IN ${inList} AND note = '' AND commentary IS NULL AND extra IS NULL
     AND NOT EXISTS (SELECT 1 FROM memberships WHERE set_id = sets.id)`,
    JSON.stringify([...moved, ...removed].map(({ set }) => set)),
  )
  await sql.each(emptied, (set) => removeSet(sql, set))
  dropOverruled(sql, ids)
}

/** A form that went by the gloss of a set that it has left takes that gloss along, unless its new set has it too. */
async function keepMeanings(sql: Sql, ids: readonly number[], forms: Map<number, Named>): Promise<void> {
  const now = sql.all<{ id: number; meaning: string }>(
    `SELECT id, ${meaningOfEntry} AS meaning FROM forms AS entries WHERE id IN ${inList}`,
    JSON.stringify(ids),
  )
  await sql.each(now, ({ id, meaning }) => {
    const before = forms.get(id)!.meaning
    if (conceptKey(meaning) !== conceptKey(before))
      sql.run('UPDATE forms SET gloss = ? WHERE id = ?', before, id)
  })
}
