import type { SearchOrder, SearchView } from '../../../shared/lab/contract.ts'
import type { Sql } from '../sql.ts'
import { planWithNode } from './runs.ts'

export type StoredSearch = SearchOrder & Pick<SearchView, 'id' | 'ended'>

/** Those of all nodes, oldest first. */
export function listSearches(sql: Sql): StoredSearch[] {
  return sql
    .all<{ id: number; ended: string | null; plan: string }>(
      `SELECT id, ended, ${planWithNode} FROM searches ORDER BY id`,
    )
    .map(({ plan, ...search }) => ({ ...search, ...(JSON.parse(plan) as SearchOrder) }))
}

/** Answers with its id. */
export function addSearch(sql: Sql, order: SearchOrder): number {
  return sql.insert('INSERT INTO searches (plan) VALUES (?)', JSON.stringify(order))
}

/** Its finished trials stay, and one that is waiting goes. */
export function endSearch(sql: Sql, search: number, reason = 'You ended it.'): void {
  sql.run('UPDATE searches SET ended = ? WHERE id = ? AND ended IS NULL', reason, search)
  sql.run(`DELETE FROM runs WHERE search_id = ? AND status = 'waiting'`, search)
}

/** Its trials go with it. */
export function deleteSearch(sql: Sql, search: number): void {
  sql.run('DELETE FROM searches WHERE id = ?', search)
}
