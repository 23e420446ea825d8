import type { RankedCandidate } from '../../core/cognates.ts'
import { UserError } from '../../core/errors.ts'
import type { ReviewView } from '../../shared/review.ts'
import type { ModelReport, ModelView } from '../../shared/training.ts'
import type { Sql } from './sql.ts'

export type Exposure = NonNullable<ReviewView['exposure']>

export interface StoredProposal {
  /** The hash of the reflexes that the candidates were proposed for. */
  evidence: string
  candidates: RankedCandidate[]
}

export interface NewModel {
  target: number
  report: ModelReport
  weights: Uint8Array
  exposures: ReadonlyMap<number, Exposure>
  proposals: ReadonlyMap<number, StoredProposal>
}

/** Stores a model with its proposals, and makes it the current one. Answers with its id. */
export async function saveModel(sql: Sql, model: NewModel): Promise<number> {
  const id = sql.insert(
    `INSERT INTO models (name, created, target_id, transcription_id, chosen, report)
     SELECT '', ?, ?, transcription_id, 0, ? FROM project`,
    new Date().toISOString(),
    model.target,
    JSON.stringify(model.report),
  )
  const { system, effort } = model.report.settings
  sql.run('UPDATE models SET name = ? WHERE id = ?', `Model ${id} (${system}, ${effort})`, id)
  sql.run('INSERT INTO weights (model_id, data) VALUES (?, ?)', id, model.weights)
  await sql.each(model.exposures, ([set, exposure]) => {
    sql.run('INSERT INTO exposures (model_id, set_id, exposure) VALUES (?, ?, ?)', id, set, exposure)
  })
  await sql.each(model.proposals, ([set, proposal]) => saveProposal(sql, id, set, proposal))
  chooseModel(sql, id)
  return id
}

export function chooseModel(sql: Sql, id: number): void {
  if (!sql.run('UPDATE models SET chosen = (SELECT max(chosen) + 1 FROM models) WHERE id = ?', id)) {
    throw new UserError('That model no longer exists.')
  }
}

export function removeModel(sql: Sql, id: number): void {
  sql.run('DELETE FROM models WHERE id = ?', id)
}

/** The model chosen last among those made for today's target and transcription. */
export function currentModel(sql: Sql): { id: number; name: string } | undefined {
  return sql.get(
    'SELECT models.id, name FROM models JOIN project USING (target_id, transcription_id) ORDER BY chosen DESC LIMIT 1',
  )
}

/** Newest first. */
export function listModels(sql: Sql): ModelView[] {
  return sql
    .all<{ id: number; name: string; created: string; target: number; report: string }>(
      'SELECT id, name, created, target_id AS target, report FROM models ORDER BY id DESC',
    )
    .map(({ report, ...model }) => ({ ...(JSON.parse(report) as ModelReport), ...model }))
}

export function weightsOf(sql: Sql, model: number): { system: string; weights: Uint8Array } {
  const found = sql.get<{ system: string; weights: Uint8Array }>(
    `SELECT report ->> '$.settings.system' AS system, data AS weights
     FROM models JOIN weights ON model_id = id WHERE id = ?`,
    model,
  )
  if (!found) throw new UserError('That model no longer exists.')
  return found
}

export function exposureOf(sql: Sql, model: number, set: number): Exposure | null {
  return (
    sql.value<Exposure>('SELECT exposure FROM exposures WHERE model_id = ? AND set_id = ?', model, set) ??
    null
  )
}

export function storedProposal(sql: Sql, model: number, set: number): StoredProposal | undefined {
  const row = sql.get<{ evidence: string; candidates: string }>(
    'SELECT evidence, candidates FROM proposals WHERE model_id = ? AND set_id = ?',
    model,
    set,
  )
  return row && { evidence: row.evidence, candidates: JSON.parse(row.candidates) as RankedCandidate[] }
}

export function saveProposal(sql: Sql, model: number, set: number, proposal: StoredProposal): void {
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value
  sql.run(
    'INSERT OR REPLACE INTO proposals (model_id, set_id, evidence, candidates) SELECT id, ?, ?, ? FROM models WHERE id = ?',
    set,
    proposal.evidence,
    JSON.stringify(proposal.candidates, rounded),
    model,
  )
}
