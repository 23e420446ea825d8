import type { Queue, QueueQuery, Standing } from '../../../shared/review.ts'
import type { Sql } from '../sql.ts'
import { searchSets } from './lexicon.ts'

export function reviewQueue(sql: Sql, { standing, search }: QueueQuery): Queue {
  const rows = sql.all<{ id: number; standing: Standing }>(`
    SELECT id, CASE WHEN deferred THEN 'deferred' WHEN decided THEN 'decided'
                    WHEN decided IS NULL THEN 'open' ELSE 'imported' END AS standing
    FROM sets LEFT JOIN (
      SELECT set_id, max(origin <> 'imported' OR preferred) AS decided
      FROM forms JOIN memberships ON form_id = forms.id
      WHERE language_id = (SELECT target_id FROM project) AND status = 'accepted' GROUP BY set_id
    ) ON set_id = id ORDER BY id`)
  const counts = { open: 0, deferred: 0, decided: 0, imported: 0 }
  for (const row of rows) counts[row.standing]++
  const ids = rows.filter((row) => standing === 'all' || row.standing === standing).map(({ id }) => id)
  return { sets: searchSets(sql, ids, search), counts }
}
