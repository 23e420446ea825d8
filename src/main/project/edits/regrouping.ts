import type { Extra } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { memberOrder } from '../queries/order.ts'
import { inList, type Sql } from '../sql.ts'
import { entryOf, entryOfMember } from './annotations.ts'
import { addMember, discardMember, packedExtra, preferMember, removeMember } from './forms.ts'
import { addSet, checkSet, nextCode, removeSet } from './sets.ts'

interface SetRow {
  gloss: string
  note: string
  commentary: string | null
  extra: string | null
}

function rowOf(sql: Sql, set: number): SetRow {
  checkSet(sql, set)
  return sql.get<SetRow>('SELECT gloss, note, commentary, extra FROM sets WHERE id = ?', set) as SetRow
}

/** A text that has been joined in before is not repeated. */
export function joined(texts: string[], separator: string): string {
  const framed = (text: string): string => separator + text + separator
  return texts
    .filter((text) => text !== '')
    .reduce(
      (all, text) => (!all ? text : framed(all).includes(framed(text)) ? all : all + separator + text),
      '',
    )
}

/** Gives `heir` the other set's place in each split where it has none of its own. */
function inheritParts(sql: Sql, heir: number, set: number): void {
  sql.run(
    `INSERT INTO parts (set_id, split_id, part) SELECT @heir, split_id, part FROM parts
     WHERE set_id = @set AND split_id NOT IN (SELECT split_id FROM parts WHERE set_id = @heir)`,
    { heir, set },
  )
}

/** Whether the set has a member that says all that this one says: the same form, or its copy in every respect. */
function hasTwin(sql: Sql, set: number, member: number): boolean {
  const facts = (membership: string, form: string): string => `(
    ${membership}.morpheme, ${membership}.spans, ${membership}.doubtful, ${membership}.exception, ${membership}.status,
    ${form}.language_id, ${form}.text, ${form}.segments, ${form}.code, ${form}.gloss, ${form}.source, ${form}.note,
    ${form}.concept, ${membership}.judgement_source, ${membership}.preform, ${form}.loan, ${form}.origin, ${form}.extra,
    ${form}.donor, ${form}.source_form, ${form}.stratum, ${form}.senses)`
  const written = (form: string): string =>
    `SELECT transcription_id, text, segments FROM transcripts WHERE form_id = ${form}.id`
  const twin = sql.value(
    `SELECT 1 FROM memberships AS moved JOIN all_entries AS own ON own.id = moved.form_id
     JOIN memberships AS present ON present.set_id = ? JOIN all_entries AS other ON other.id = present.form_id
     WHERE moved.id = ? AND ${facts('moved', 'own')} IS ${facts('present', 'other')}
       AND (own.id = other.id OR (SELECT count(*) FROM memberships WHERE form_id = own.id) = 1)
       AND NOT EXISTS (${written('own')} AND made_from IS NULL EXCEPT ${written('other')})`,
    set,
    member,
  )
  return twin !== undefined
}

/** The form that led its language in the set still leads it afterwards. */
function moveMember(sql: Sql, member: number, set: number): void {
  const { language_id: language } = entryOfMember(sql, member)
  const leading = (): number | undefined =>
    sql.value(
      `SELECT id FROM all_members WHERE set_id = ? AND language_id = ? ORDER BY ${memberOrder}`,
      set,
      language,
    )
  if (sql.value('SELECT set_id FROM memberships WHERE id = ?', member) === set) return
  if (hasTwin(sql, set, member)) return discardMember(sql, member)
  const leader = leading()
  sql.run('UPDATE memberships SET set_id = ? WHERE id = ?', set, member)
  if (leader !== undefined && leading() !== leader) preferMember(sql, leader)
}

/** A form that went by the gloss of its only set takes that gloss along. */
function unassign(sql: Sql, member: number): void {
  sql.run(
    `UPDATE forms SET gloss = sets.gloss FROM memberships JOIN sets ON sets.id = set_id
     WHERE memberships.id = ? AND forms.id = form_id AND forms.gloss = ''
       AND (SELECT count(*) FROM memberships WHERE form_id = forms.id) = 1`,
    member,
  )
  removeMember(sql, member)
}

/** Columns made for one set mean nothing in another, so the newcomers are fitted in there. */
export function moveMembers(sql: Sql, members: number[], to: number | null): Promise<void> {
  if (to !== null) checkSet(sql, to)
  sql.run(
    `DELETE FROM alignments WHERE membership_id IN (SELECT id FROM memberships WHERE set_id IS NOT ? AND id IN ${inList})`,
    to,
    JSON.stringify(members),
  )
  if (to !== null)
    sql.run(
      `UPDATE memberships SET judgement_origin = 'typed' WHERE set_id <> ? AND id IN ${inList}`,
      to,
      JSON.stringify(members),
    )
  return transfer(sql, members, to)
}

/** In each transcription and at each node, leaves the columns of one of the sets: the first that has aligned several forms, if any. */
function keepOneAlignment(sql: Sql, sets: number[]): void {
  sql.run(
    `WITH kept AS (
       SELECT alignments.id, transcription_id, node_id, key AS place, count(*) OVER (PARTITION BY transcription_id, node_id, key) AS size
       FROM json_each(?) JOIN memberships ON set_id = value JOIN alignments ON membership_id = memberships.id),
     ranked AS (
       SELECT id, rank() OVER (PARTITION BY transcription_id, node_id ORDER BY size = 1, place) AS choice FROM kept)
     DELETE FROM alignments WHERE id IN (SELECT id FROM ranked WHERE choice > 1)`,
    JSON.stringify(sets),
  )
}

async function transfer(sql: Sql, members: number[], to: number | null): Promise<void> {
  const ordered = sql.column<number>(
    `SELECT id FROM memberships WHERE id IN ${inList} ORDER BY ${memberOrder}`,
    JSON.stringify(members),
  )
  await sql.each(ordered, (member) => (to === null ? unassign(sql, member) : moveMember(sql, member, to)))
}

/** Glosses, notes, commentaries and kept columns are joined. `into` keeps its code, its part, its preferred forms and its alignment. */
export async function mergeSets(sql: Sql, { into, sets }: EditOf<'mergeSets'>): Promise<void> {
  const others = [...new Set(sets)].filter((set) => set !== into)
  const rows = [into, ...others].map((set) => rowOf(sql, set))
  const extras = rows.map(({ extra }) => new Map(Object.entries(JSON.parse(extra ?? '{}') as Extra)))
  const headers = new Set(extras.flatMap((extra) => [...extra.keys()]))
  const extra = [...headers].map((header) => [
    header,
    joined(
      extras.map((kept) => kept.get(header) ?? ''),
      '; ',
    ),
  ])
  sql.run(
    'UPDATE sets SET gloss = ?, note = ?, commentary = ?, extra = ? WHERE id = ?',
    joined(
      rows.flatMap(({ gloss }) => gloss.split('; ')),
      '; ',
    ),
    joined(
      rows.map(({ note }) => note),
      '\n',
    ),
    joined(
      rows.map(({ commentary }) => commentary ?? ''),
      '\n',
    ) || null,
    packedExtra(Object.fromEntries(extra) as Extra),
    into,
  )
  keepOneAlignment(sql, [into, ...others])
  for (const set of others) {
    await transfer(sql, sql.column<number>('SELECT id FROM memberships WHERE set_id = ?', set), into)
    inheritParts(sql, into, set)
    removeSet(sql, set)
  }
}

/** Answers with the id of the new set. */
export function splitSet(sql: Sql, { set, members }: EditOf<'splitSet'>): number {
  const { gloss, note } = rowOf(sql, set)
  const created = addSet(sql, { code: nextCode(sql), gloss, note })
  inheritParts(sql, created, set)
  const moved = sql.run(
    `UPDATE memberships SET set_id = ? WHERE set_id = ? AND id IN ${inList}`,
    created,
    set,
    JSON.stringify(members),
  )
  if (moved === 0) throw new UserError('Those forms are no longer in the set.')
  return created
}

/** A new set is glossed with the concepts of its forms. Answers with its id. */
export function addMembers(sql: Sql, { forms, set }: EditOf<'addMembers'>): number | void {
  const glosses = forms.map((form) => entryOf(sql, form)).map(({ concept, gloss }) => concept ?? gloss)
  const home = set ?? addSet(sql, { code: nextCode(sql), gloss: joined(glosses, '; ') })
  checkSet(sql, home)
  for (const form of forms) {
    if (!sql.value('SELECT 1 FROM memberships WHERE set_id = ? AND form_id = ?', home, form))
      addMember(sql, home, { form, origin: 'typed' })
  }
  if (set === null) return home
}
