import { fold } from '../../../core/folding.ts'
import type { LexiconQuery } from '../../../shared/lexicon.ts'
import type { Sql } from '../sql.ts'
import { memberOrder } from './sets.ts'

const withProtoform = `(SELECT set_id FROM forms JOIN memberships ON form_id = forms.id
  WHERE language_id = (SELECT target_id FROM project) AND status <> 'rejected')`

const filters: Record<LexiconQuery['show'], string> = {
  all: '1',
  withProtoform: `id IN ${withProtoform}`,
  withoutProtoform: `id NOT IN ${withProtoform}`,
}

/** The ids of the matching sets, in order. */
export function queryLexicon(sql: Sql, { search, show, sort }: LexiconQuery): number[] {
  const shown = sql.column<number>(`SELECT id FROM sets WHERE ${filters[show]} ORDER BY id`)
  const ids = searchSets(sql, shown, search)
  if (!sort) return ids
  const rows =
    typeof sort.column === 'string'
      ? sql.all<{ set_id: number; text: string }>(`SELECT id AS set_id, ${sort.column} AS text FROM sets`)
      : sql.all<{ set_id: number; text: string }>(
          `SELECT set_id, text FROM members WHERE language_id = ? AND status <> 'rejected' ORDER BY ${memberOrder}`,
          sort.column,
        )
  const keys = new Map(rows.reverse().map((row) => [row.set_id, row.text.replace(/^\*/, '')]))
  const { compare } = new Intl.Collator('und', { numeric: true })
  const filled = ids.filter((id) => keys.get(id))
  filled.sort(
    (left, right) => (sort.descending ? -1 : 1) * compare(keys.get(left) ?? '', keys.get(right) ?? ''),
  )
  return [...filled, ...ids.filter((id) => !keys.get(id))]
}

/** Those of `ids` with the text in a form, gloss, note or code, whatever its case and diacritics. */
export function searchSets(sql: Sql, ids: number[], search: string): number[] {
  const wanted = fold(search)
  if (wanted === '') return ids
  const rows = sql.all<{ id: number; text: string }>(
    `SELECT id, concat_ws('|', code, gloss, note,
       (SELECT group_concat(text || '|' || gloss, '|') FROM members WHERE set_id = sets.id)) AS text FROM sets`,
  )
  const found = new Set(rows.filter(({ text }) => fold(text).includes(wanted)).map(({ id }) => id))
  return ids.filter((id) => found.has(id))
}
