import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { isGrounded, reachOf } from '../../../core/family/reach.ts'
import type { Standing } from '../../../shared/review/contract.ts'
import type { Sql } from '../sql.ts'
import { deferredAt, standing } from './order.ts'
import { familyOf } from './summary.ts'

/** By set, the languages of its inherited members. */
const languagesBySet = cached(
  (sql: Sql) => {
    const rows = sql.all<{ id: number; languages: string }>(
      `SELECT set_id AS id, json_group_array(DISTINCT language_id) AS languages FROM members
       WHERE NOT loan AND exception IS NULL AND status = 'accepted' GROUP BY set_id`,
    )
    return new Map(rows.map(({ id, languages }) => [id, JSON.parse(languages) as number[]]))
  },
  (sql) => [sql.revisions.of('project', 'memberships', 'forms', 'transcripts')],
)

/** Tells whether a set has a cognate anywhere in the family. Without one, nothing can confirm a proposal for it. */
export function cognateTest(sql: Sql): (set: number) => boolean {
  const [family, languages] = [familyOf(sql), languagesBySet(sql)]
  return (set) => reachOf(family, languages.get(set) ?? []).hasCognates
}

/** Where every set stands in review, in the order of the lexicon. */
export function standingsOf(sql: Sql, node: ProtoNode): { id: number; standing: Standing }[] {
  const rows = sql.all<{ id: number; standing: Standing }>(
    `SELECT id, CASE WHEN ${deferredAt(node)} THEN 'deferred' WHEN level = 3 THEN 'decided' WHEN level = 2 THEN 'imported'
                     WHEN level = 1 THEN 'draft' ELSE 'open' END AS standing
     FROM sets LEFT JOIN (
       SELECT set_id AS decided, max(CASE WHEN status = 'draft' THEN 1 WHEN origin = 'imported' AND NOT preferred THEN 2 ELSE 3 END) AS level
       FROM members WHERE language_id = ? AND ${standing} GROUP BY set_id
     ) ON decided = id ORDER BY id`,
    node.proto,
  )
  const [family, languages] = [familyOf(sql), languagesBySet(sql)]
  // Most sets have the same few combinations of languages.
  const known = new Map<string, boolean>()
  return rows.map((row) => {
    if (row.standing !== 'open') return row
    const attesting = languages.get(row.id) ?? []
    const key = attesting.join()
    if (!known.has(key)) known.set(key, isGrounded(family, node, attesting))
    return known.get(key) ? row : { ...row, standing: 'ungrounded' }
  })
}
