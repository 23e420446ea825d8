import type { Span } from '../../../core/cognates/wordlist.ts'
import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { type Extent, extentOf, spansOf } from '../../../core/lexicon/extent.ts'
import {
  type Affix,
  affixKey,
  type ListedAffix,
  readAffix,
  spellAffix,
} from '../../../core/morphology/affixes.ts'
import { givenBack, leftoversOf, rootIn } from '../../../core/morphology/leftovers.ts'
import { type SoundRow, soundRowOf } from '../../../core/morphology/words.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { affixesOf } from '../queries/affixes.ts'
import { packed, type Sql, unpacked } from '../sql.ts'
import { segmenterOf } from './forms.ts'
import { languageName } from './languages.ts'

interface Entry extends Extent {
  id: number
  language: number
  text: string
  segments: string
  stripped: string | null
}
const entries = 'SELECT id, language_id AS language, text, segments, morpheme, spans, stripped FROM members'
const rowOf = ({ text, segments }: Entry): SoundRow => soundRowOf({ text, segments: unpacked(segments) })

function storePart(sql: Sql, entry: Entry, spans: readonly Span[] | null, stripped: readonly string[]): void {
  const extent = extentOf(unpacked(entry.segments), spans)
  if (!extent) throw new UserError(`The cognate part needs at least one sound of ${entry.text}.`)
  sql.run(
    'UPDATE memberships SET morpheme = ?, spans = ?, stripped = ? WHERE id = ?',
    extent.morpheme,
    extent.spans,
    spans && stripped.length > 0 ? JSON.stringify([...new Set(stripped)]) : null,
    entry.id,
  )
}

/** Answers whether it is new to the list. */
function list(sql: Sql, language: number, { kind, segments }: Affix, gloss = '', note = ''): boolean {
  languageName(sql, language)
  if ((kind === 'reduplication') !== (segments.length === 0)) throw new UserError('An affix needs a sound.')
  return (
    sql.run(
      `INSERT INTO affixes (language_id, transcription_id, kind, segments, gloss, note)
       VALUES (?, (SELECT transcription_id FROM project), ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
      ...[language, kind, packed(segments), gloss, note],
    ) > 0
  )
}

export async function acceptParts(sql: Sql, { parts, affixes }: EditOf<'acceptParts'>): Promise<void> {
  for (const affix of affixes) list(sql, affix.language, affix)
  const listed = new Set(affixesOf(sql).map((affix) => `${affix.language} ${affixKey(affix)}`))
  await sql.each(parts, ({ member, segments, spans }) => {
    const entry = sql.get<Entry>(`${entries} WHERE id = ?`, member)
    if (!entry || !sameWord(unpacked(entry.segments), segments))
      throw new UserError('Some of those forms have changed, so no cognate part was stored.')
    const row = rowOf(entry)
    const leftovers = leftoversOf(row, rootIn(row, spans ?? []), (key) =>
      listed.has(`${entry.language} ${key}`),
    )
    storePart(sql, entry, spans, leftovers.map(affixKey))
  })
}

export function affixWithId(sql: Sql, id: number): ListedAffix {
  const affix = affixesOf(sql).find((each) => each.id === id)
  if (!affix) throw new UserError('That affix is no longer in the list.')
  return affix
}

function typedAffix(sql: Sql, language: number, typed: string): Affix {
  const read = readAffix(typed)
  if (!read)
    throw new UserError(
      'Write a prefix as faka-, a suffix as -ki, an infix as <um>, or write “reduplication”.',
    )
  const segments = read.text === '' ? [] : segmenterOf(sql, language)(read.text)
  return { kind: read.kind, segments: segments.filter((token) => !isBoundary(token)) }
}

function listNew(sql: Sql, language: number, affix: Affix, gloss?: string, note?: string): void {
  if (!list(sql, language, affix, gloss, note))
    throw new UserError(`${languageName(sql, language)} already has ${spellAffix(affix)}.`)
}

export function addAffix(sql: Sql, { language, text }: EditOf<'addAffix'>): void {
  listNew(sql, language, typedAffix(sql, language, text))
}

export async function changeAffix(
  sql: Sql,
  { affix: id, text, ...said }: EditOf<'changeAffix'>,
): Promise<void> {
  const old = affixWithId(sql, id)
  const [gloss, note] = [said.gloss?.trim() ?? old.gloss, said.note?.trim() ?? old.note]
  const affix =
    text === undefined || text.trim() === spellAffix(old) ? old : typedAffix(sql, old.language, text)
  if (affixKey(affix) === affixKey(old)) {
    sql.run('UPDATE affixes SET gloss = ?, note = ? WHERE id = ?', gloss, note, id)
    return
  }
  listNew(sql, old.language, affix, gloss, note)
  await removeAffix(sql, id)
}

/** A part that was imported or chosen by hand was stripped of nothing, and stays. */
export async function removeAffix(sql: Sql, id: number): Promise<void> {
  const affix = affixWithId(sql, id)
  const key = affixKey(affix)
  sql.run('DELETE FROM affixes WHERE id = ?', id)
  const affected = sql.all<Entry>(
    `${entries} WHERE language_id = ? AND ? IN (SELECT value FROM json_each(stripped))`,
    affix.language,
    key,
  )
  await sql.each(affected, (entry) => {
    const row = rowOf(entry)
    const stripped = JSON.parse(entry.stripped!) as string[]
    const stay = stripped.filter((other) => other !== key)
    storePart(sql, entry, givenBack(row, spansOf(row.segments, entry) ?? [], stripped, stay), stay)
  })
}
