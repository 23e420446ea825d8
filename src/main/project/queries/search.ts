import { fold } from '../../../core/folding.ts'
import { readTyped } from '../../../core/segments.ts'
import type { LexiconQuery } from '../../../shared/lexicon.ts'
import { inList, type Sql } from '../sql.ts'

type Search = Pick<LexiconQuery, 'search' | 'match' | 'language'>

/** A noncharacter, which folding leaves alone. */
const separator = '\uFFFF'

/** Finds the texts that match among many, which come joined by the separator. Answers with their indexes. */
type Matcher = (texts: string) => number[]

function indexesOf(texts: string, matches: (text: string) => boolean): number[] {
  const found: number[] = []
  texts.split(separator).forEach((text, index) => matches(text) && found.push(index))
  return found
}

/** `ts` finds both the affricate and the cluster. A `source/sound` token counts as its sound. */
function segmentMatcher(search: string): Matcher | null {
  const [, start, body = '', end] = /^(#?)\s*(.*?)\s*(#?)$/s.exec(search.trim().normalize()) ?? []
  if (body === '') return null
  const escaped = (token: string): string => `(?:[^ /]+/)?${token.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`
  const readings = [readTyped(body, true), body.includes(' ') ? [] : readTyped(body, false)].filter(
    ({ length }) => length > 0,
  )
  const run = readings.map((tokens) => tokens.map(escaped).join(' ')).join('|')
  const pattern = new RegExp(`(?:^|${start ? '[_#] ' : ' '})(?:${run})(?:$|${end ? ' [_#]' : ' '})`)
  return (texts) => indexesOf(texts.normalize(), (text) => pattern.test(text))
}

/** Null if the search asks for nothing. */
function matcherOf({ search, match }: Search): Matcher | null {
  if (match === 'segments') return segmentMatcher(search)
  // Someone who types only a diacritic means just that.
  const form = /^\p{M}/u.test(search.trim()) ? 'NFD' : 'NFC'
  const exactly = (text: string): string => text.toLowerCase().normalize(form)
  const reduce = match === 'loose' && fold(search) !== '' ? fold : exactly
  const wanted = reduce(search.trim().replace(/^\*/, ''))
  return wanted === '' ? null : (texts) => indexesOf(reduce(texts), (text) => text.includes(wanted))
}

/** The ids of the rows whose text matches. The texts cross from SQLite as one string, which is many times quicker. */
function scan(sql: Sql, matcher: Matcher, rows: string, ...parameters: unknown[]): number[] {
  const found = sql.get<{ ids: string; texts: string | null }>(
    `SELECT json_group_array(id) AS ids, group_concat(replace(text, '${separator}', ''), '${separator}') AS texts FROM (${rows})`,
    ...parameters,
  )
  if (!found?.texts) return []
  const ids = JSON.parse(found.ids) as number[]
  return matcher(found.texts).map((index) => ids[index] as number)
}

/** The ids of the matching forms, some perhaps twice; null if the search asks for nothing. */
function searchForms(sql: Sql, search: Search): number[] | null {
  const matcher = matcherOf(search)
  if (!matcher) return null
  const { match, language } = search
  const only = language === undefined ? [] : [language]
  const written = scan(
    sql,
    matcher,
    `SELECT form_id AS id, ${match === 'segments' ? 'segments' : 'text'} AS text FROM transcripts
     WHERE transcription_id = (SELECT transcription_id FROM project)
     ${language === undefined ? '' : 'AND form_id IN (SELECT id FROM forms WHERE language_id = ?)'}`,
    ...only,
  )
  if (match === 'segments' || language !== undefined) return written
  const described = `SELECT id, concat_ws('|', gloss, note, source) AS text FROM forms WHERE gloss <> '' OR note <> '' OR source <> ''`
  return written.concat(scan(sql, matcher, described))
}

/** Those of `ids` that match, in their order. */
export function matchingSets(sql: Sql, ids: number[], search: Search): number[] {
  const [matcher, forms] = [matcherOf(search), searchForms(sql, search)]
  if (!matcher || !forms) return ids
  const found = new Set(
    idsOf(sql, `SELECT set_id AS id FROM memberships WHERE form_id IN ${inList}`, JSON.stringify(forms)),
  )
  if (search.match !== 'segments' && search.language === undefined) {
    for (const id of scan(sql, matcher, `SELECT id, concat_ws('|', code, gloss, note) AS text FROM sets`))
      found.add(id)
  }
  return ids.filter((id) => found.has(id))
}

/** The `id` column of a query's rows. */
export function idsOf(sql: Sql, rows: string, ...parameters: unknown[]): number[] {
  return JSON.parse(
    sql.value<string>(`SELECT json_group_array(id) FROM (${rows})`, ...parameters) ?? '[]',
  ) as number[]
}
