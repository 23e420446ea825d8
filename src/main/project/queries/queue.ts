import type { ProtoNode } from '../../../core/lexicon/node.ts'
import type { Standing } from '../../../shared/review/contract.ts'
import type { Sql } from '../sql.ts'
import { standing } from './order.ts'

/** Where every set stands in review, in the order of the lexicon. */
export function standingsOf(sql: Sql, { proto }: ProtoNode): { id: number; standing: Standing }[] {
  return sql.all(
    `
    SELECT id, CASE WHEN deferred THEN 'deferred' WHEN level = 3 THEN 'decided' WHEN level = 2 THEN 'imported'
                    WHEN level = 1 THEN 'draft' ELSE 'open' END AS standing
    FROM sets LEFT JOIN (
      SELECT set_id, max(CASE WHEN status = 'draft' THEN 1 WHEN origin = 'imported' AND NOT preferred THEN 2 ELSE 3 END) AS level
      FROM members WHERE language_id = ? AND ${standing} GROUP BY set_id
    ) ON set_id = id ORDER BY id`,
    proto,
  )
}
