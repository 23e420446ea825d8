import { hash } from 'node:crypto'
import { fold } from '../../../core/lexicon/folding.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { LexiconPage, LexiconQuery } from '../../../shared/lexicon/contract.ts'
import type { Sql } from '../sql.ts'
import { memberOrder, standing } from './order.ts'
import { idsOf, matchingSets } from './search.ts'
import { lexiconSets } from './sets.ts'
import { setsCiting } from '../sources/sources.ts'

const members = 'SELECT set_id FROM forms JOIN memberships ON form_id = forms.id'
const protoforms = `SELECT set_id FROM members WHERE language_id = @proto AND ${standing}`

const filters: Record<LexiconQuery['show'], string> = {
  all: '1',
  withProtoform: `id IN (${protoforms})`,
  withoutProtoform: `id NOT IN (${protoforms})`,
  withRivals: `id IN (${protoforms} GROUP BY set_id HAVING count(*) > 1)`,
  withComparison: `id IN (${members} WHERE language_id IN (SELECT value FROM json_each(@witnesses))
    GROUP BY set_id HAVING min(language_id) < max(language_id))`,
  withLoan: `id IN (${members} WHERE loan)`,
  withDoubt: 'id IN (SELECT set_id FROM memberships WHERE doubtful)',
  withException: 'id IN (SELECT set_id FROM memberships WHERE exception IS NOT NULL)',
  withPreform: 'id IN (SELECT set_id FROM memberships WHERE preform IS NOT NULL)',
  withNote: `note <> '' OR id IN (${members} WHERE note <> '')`,
  withGenerated: `id IN (SELECT set_id FROM members WHERE transcript <> 'own')`,
  withCorrected: `id IN (SELECT set_id FROM memberships JOIN transcripts USING (form_id) JOIN project USING (transcription_id)
    WHERE made_from IS NULL)`,
  withUntranscribed: `id IN (SELECT set_id FROM all_members WHERE transcript IN ('missing', 'outdated') AND ${standing})`,
}

/** The ids of the matching sets, in order. Empty cells sort last either way. */
export function queryLexicon(sql: Sql, { proto, witnesses }: ProtoNode, query: LexiconQuery): number[] {
  const { show, sort } = query
  const shown = idsOf(sql, `SELECT id FROM sets WHERE ${filters[show]} ORDER BY id`, {
    proto,
    witnesses: JSON.stringify(witnesses),
  })
  const cited = query.source === undefined ? null : setsCiting(sql, query.source, query.language)
  const ids = matchingSets(sql, cited ? shown.filter((id) => cited.has(id)) : shown, query)
  if (!sort) return ids
  const rows =
    typeof sort.column === 'string'
      ? sql.all<{ set_id: number; text: string }>(`SELECT id AS set_id, ${sort.column} AS text FROM sets`)
      : sql.all<{ set_id: number; text: string }>(
          `SELECT set_id, ltrim(text, '* ') AS text FROM all_members WHERE language_id = ? AND ${standing}
           ORDER BY ${memberOrder}`,
          sort.column,
        )
  const keys = new Map(rows.reverse().map((row) => [row.set_id, row.text]))
  const groups = Map.groupBy(ids, (id) => keys.get(id) ?? '')
  const order = [...groups.keys()]
    .filter((key) => key !== '')
    .sort(new Intl.Collator('und', { numeric: true }).compare)
  return [...(sort.descending ? order.reverse() : order), ''].flatMap((key) => groups.get(key) ?? [])
}

export function lexiconPage(
  sql: Sql,
  node: ProtoNode,
  { query, digest: known, first, count, kept }: Checked<'lexicon.page'>,
): LexiconPage {
  const ids = new Uint32Array(queryLexicon(sql, node, query))
  const digest = hash('sha1', ids)
  const start = Math.max(0, Math.min(first, ids.length - count))
  const sets = lexiconSets(sql, node, [...ids.subarray(start, start + count), ...(kept ? [kept] : [])])
  return digest === known ? { digest, sets } : { digest, ids, sets }
}

/** Those of `ids` with the text in a form, gloss, note or code, whatever its case and diacritics. */
export function searchSets(sql: Sql, ids: number[], search: string): number[] {
  return matchingSets(sql, ids, { search, match: 'loose' })
}

/** The sets with this text: first where it is the gloss, then the ID, then a sense or some words of the gloss. */
export function findSets(sql: Sql, search: string): number[] {
  const sets = sql.all<{ id: number; code: string; gloss: string }>(
    'SELECT id, code, gloss FROM sets ORDER BY id',
  )
  const found = new Set(
    searchSets(
      sql,
      sets.map(({ id }) => id),
      search,
    ),
  )
  const wordsOf = (text: string): string =>
    ` ${text
      .split(/[^\p{L}\p{M}\p{N}]+/u)
      .map(fold)
      .join(' ')
      .trim()} `
  const [typed, words] = [search.trim(), wordsOf(search)]
  const tests: ((set: { code: string; gloss: string }) => boolean)[] = [
    ({ gloss }) => gloss === typed,
    ({ gloss }) => wordsOf(gloss) === words,
    ({ code }) => code === typed,
    ({ gloss }) => gloss.split(/[;,/]/).some((sense) => wordsOf(sense) === words),
    ({ gloss }) => wordsOf(gloss).includes(words),
    () => true,
  ]
  return sets
    .filter(({ id }) => found.has(id))
    .map((set) => ({ id: set.id, rank: words.trim() === '' ? 0 : tests.findIndex((test) => test(set)) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ id }) => id)
}
