// The forms of one language, as a dictionary is searched.
import { cached } from '../../../core/cache.ts'
import { unpackedSenses } from '../../../core/entries/senses.ts'
import { fold } from '../../../core/lexicon/folding.ts'
import { isBlank } from '../../../core/lexicon/searching.ts'
import type { EntryQuery, EntryView, FoundEntries } from '../../../shared/entries/contract.ts'
import { standing } from '../queries/order.ts'
import { WordIndex } from '../queries/word-index.ts'
import { meaningOfEntry } from '../queries/wordlist.ts'
import { inList, type Sql, unpacked } from '../sql.ts'

interface Indexed {
  id: number
  text: string
  /** Folded, and without the hyphens of affixes. */
  form: string
  /** As `wordsOf` gives them. */
  meanings: string
  segments: string
}

const formKey = (text: string): string => fold(text).replace(/[-=]/g, '')

/** Plain words between spaces, with a bar between meanings: ` | to cut | knife | `. */
function wordsOf(text: string): string {
  const plain = text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '')
  return plain.replace(/[^\p{L}\p{N};,|]+/gu, ' ').replace(/ ?[;,|] ?/g, ' | ')
}

const collator = new Intl.Collator('en')

const indexOf = cached(
  async (sql: Sql, language: number): Promise<Indexed[]> => {
    const rows = sql.all<Pick<Indexed, 'id' | 'text' | 'segments' | 'meanings'>>(
      `SELECT id, text, segments, concat_ws('|', '', gloss, iif(senses IS NULL, ${meaningOfEntry}, concept),
         (SELECT group_concat(value ->> 'definition', '|') FROM json_each(senses)), '') AS meanings
       FROM all_entries AS entries WHERE language_id = ?`,
      language,
    )
    const index: Indexed[] = []
    await sql.each(
      rows,
      (row) => void index.push({ ...row, form: formKey(row.text), meanings: wordsOf(row.meanings) }),
    )
    return index.sort((one, other) => collator.compare(one.form, other.form) || one.id - other.id)
  },
  (sql, language) => [language, sql.revisions.of('project', 'forms', 'transcripts', 'sets')],
)

const soundsOf = cached(
  (index: Indexed[]) => new WordIndex([...new Set(index.map(({ segments }) => segments))]),
)

/** A form is found by any of its letters, and a meaning by the beginning of a word, unless its script has no spaces. */
function foundByText(index: readonly Indexed[], { search, within }: EntryQuery): Indexed[] {
  const letters = within === 'gloss' ? '' : formKey(search)
  const words = within === 'form' ? '' : wordsOf(search).trim()
  const start =
    /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(words)
      ? words
      : ` ${words}`
  // Folding leaves nothing of a lone diacritic or hyphen.
  const sign = within !== 'gloss' && letters === '' && search.trim().normalize('NFD')
  const [whole, word] = [`| ${words} |`, ` ${words} `]
  function rankOf({ text, form, meanings }: Indexed): number {
    if (sign) return text.normalize('NFD').includes(sign) ? 0 : -1
    const [inForm, inMeaning] = [
      letters !== '' && form.includes(letters),
      words !== '' && meanings.includes(start),
    ]
    if (!inForm && !inMeaning) return -1
    if ((inForm && form === letters) || (inMeaning && meanings.includes(whole))) return 0
    return (inForm && form.startsWith(letters)) || (inMeaning && meanings.includes(word)) ? 1 : 2
  }
  const ranked: Indexed[][] = [[], [], []]
  for (const entry of index) ranked[rankOf(entry)]?.push(entry)
  return ranked.flat()
}

export async function findEntries(sql: Sql, query: EntryQuery): Promise<FoundEntries> {
  const { language, search, within, show } = query
  const index = await indexOf(sql, language)
  let [found, problem]: [Indexed[], string | null] = [index, null]
  if (!isBlank(search) && within === 'segments') {
    const findings = soundsOf(index).find(search)
    const words = new Set(findings.words)
    found = index.filter(({ segments }) => words.has(segments))
    problem = findings.problem
  } else if (!isBlank(search)) found = foundByText(index, query)
  if (show !== 'all') {
    const placed = new Set(
      sql.column<number>(`SELECT form_id FROM all_members WHERE language_id = ? AND ${standing}`, language),
    )
    found = found.filter(({ id }) => placed.has(id) === (show === 'inSets'))
  }
  return { ids: Uint32Array.from(found, ({ id }) => id), total: index.length, problem }
}

export function entryViews(sql: Sql, ids: number[]): EntryView[] {
  type Row = Omit<EntryView, 'segments' | 'senses' | 'extra' | 'sets'> &
    Record<'segments' | 'senses' | 'extra' | 'sets', string>
  return sql
    .all<Row>(
      `SELECT id, text, segments, gloss, coalesce(concept, '') AS concept, note, source, senses, coalesce(extra, '{}') AS extra,
         (SELECT json_group_array(json_object('id', id, 'code', code, 'gloss', gloss)) FROM sets
          WHERE id IN (SELECT set_id FROM memberships WHERE form_id = entries.id AND ${standing})) AS sets
       FROM all_entries AS entries WHERE id IN ${inList}`,
      JSON.stringify(ids),
    )
    .map((row) => ({
      ...row,
      segments: unpacked(row.segments),
      senses: unpackedSenses(row.senses) ?? null,
      extra: JSON.parse(row.extra),
      sets: JSON.parse(row.sets),
    }))
}

export function dictionariesOf(sql: Sql): { language: number; entries: number }[] {
  return sql.all(
    'SELECT language_id AS language, count(*) AS entries FROM forms WHERE senses IS NOT NULL GROUP BY 1',
  )
}
