import { deflateSync, inflateSync } from 'node:zlib'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { RunResult } from '../../../core/lab/results.ts'
import type { RunOrder, RunRecord, RunView } from '../../../shared/lab/contract.ts'
import { inList, type Sql } from '../sql.ts'

export type StoredRun = Omit<RunView, 'label'>

export type Ending = { status: 'done'; result: RunResult } | { status: 'failed' | 'stopped'; reason: string }

/** A plan from before the tree names no node, and is for the project's own proto-language. */
export const planWithNode = `json_insert(plan, '$.node', (SELECT ifnull(target_id, 0) FROM project)) AS plan`

/** Those of all nodes. Oldest first, which is the order of the queue. */
export function listRuns(sql: Sql): StoredRun[] {
  return sql
    .all<Pick<StoredRun, 'id' | 'status' | 'search' | 'reason'> & { plan: string; record: string | null }>(
      `SELECT id, status, search_id AS search, reason, ${planWithNode}, record FROM runs ORDER BY id`,
    )
    .map(({ plan, record, ...run }) => ({
      ...run,
      ...(JSON.parse(plan) as RunOrder),
      record: JSON.parse(record ?? 'null') as RunRecord | null,
    }))
}

export function runsAt(sql: Sql, { proto }: ProtoNode): StoredRun[] {
  return listRuns(sql).filter(({ node }) => node === proto)
}

/** Those of all nodes, or `only` of one. */
export function waitingRuns(sql: Sql, only?: ProtoNode): StoredRun[] {
  return (only ? runsAt(sql, only) : listRuns(sql)).filter(({ status }) => status === 'waiting')
}

/** Puts a run at the end of the queue, and answers with its id. */
export function addRun(sql: Sql, order: RunOrder, search: number | null = null): number {
  return sql.insert('INSERT INTO runs (search_id, plan) VALUES (?, ?)', search, JSON.stringify(order))
}

export function saveRecord(sql: Sql, run: number, record: RunRecord): void {
  sql.run('UPDATE runs SET record = ? WHERE id = ?', JSON.stringify(record), run)
}

/** Takes a run off the queue, and drops its checkpoints. */
export function endRun(sql: Sql, run: number, ending: Ending): void {
  const reason = ending.status === 'done' ? null : ending.reason
  sql.run('UPDATE runs SET status = ?, reason = ? WHERE id = ?', ending.status, reason, run)
  dropCheckpoints(sql, run)
  if (ending.status !== 'done') return
  sql.run(
    'INSERT INTO results (run_id, data) SELECT id, ? FROM runs WHERE id = ?',
    deflateSync(JSON.stringify(ending.result)),
    run,
  )
}

export function resultOf(sql: Sql, run: number): RunResult | undefined {
  const data = sql.value<Uint8Array>('SELECT data FROM results WHERE run_id = ?', run)
  return data && (JSON.parse(inflateSync(data).toString()) as RunResult)
}

export function deleteRuns(sql: Sql, runs: readonly number[]): void {
  sql.run(`DELETE FROM runs WHERE id IN ${inList}`, JSON.stringify(runs))
}

export function checkpointsOf(sql: Sql, run: number): Map<string, Uint8Array> {
  const rows = sql.all<{ name: string; state: Uint8Array }>(
    'SELECT name, state FROM checkpoints WHERE run_id = ?',
    run,
  )
  return new Map(rows.map(({ name, state }) => [name, state]))
}

export function saveCheckpoint(sql: Sql, run: number, name: string, state: Uint8Array): void {
  sql.run(
    'INSERT OR REPLACE INTO checkpoints (run_id, name, state) SELECT id, ?, ? FROM runs WHERE id = ?',
    name,
    state,
    run,
  )
}

export function dropCheckpoints(sql: Sql, run: number): void {
  sql.run('DELETE FROM checkpoints WHERE run_id = ?', run)
}
