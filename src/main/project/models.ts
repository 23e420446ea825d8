import { UserError } from '../../core/errors.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import type { RankedCandidate } from '../../core/lexicon/cognates.ts'
import type { Calibration } from '../../core/review/confidence.ts'
import type { TestBasis } from '../../core/training/scorable.ts'
import type { ModelReport, ModelView } from '../../shared/training/contract.ts'
import { type Exposed, saveExposures } from './exposures.ts'
import { familyOf } from './queries/summary.ts'
import type { Sql } from './sql.ts'

/** Its checks against each reflex are left out, because the model can repeat them. */
export type StoredCandidate = Omit<RankedCandidate, 'reflexes'>

export interface CurrentModel {
  id: number
  name: string
  /** When it was last fitted. */
  created: string
  /** For the live model, the hash of the data that it was fitted to; otherwise null. */
  fittedTo: string | null
  /** The reflex predictor that reranks by exact matches, if there is one. */
  predictor: string | null
  /** How many candidates to show, if that was set. */
  top: number | null
  /** How many protoforms it has learned. */
  protoforms: number
}

export interface StoredProposal {
  /** The hash of the reflexes that the candidates were proposed for. */
  evidence: string
  candidates: StoredCandidate[]
}

export interface NewModel {
  target: number
  transcription: number
  report: ModelReport
  weights: Uint8Array
  exposures: ReadonlyMap<number, Exposed>
  proposals: ReadonlyMap<number, StoredProposal>
}

/** Stores a model with its proposals, and makes it the current one. Answers with its id. */
export async function saveModel(sql: Sql, model: NewModel): Promise<number> {
  const id = sql.insert(
    `INSERT INTO models (name, created, target_id, transcription_id, chosen, report)
     VALUES ('', ?, ?, ?, 0, ?)`,
    new Date().toISOString(),
    model.target,
    model.transcription,
    JSON.stringify(model.report),
  )
  const { system, predictor, effort, preset } = model.report.settings
  const parts = predictor ? `${system} + ${predictor}` : system
  const name = `Model ${id} (${parts}, ${model.report.updates ? 'updated' : (preset ?? effort)})`
  sql.run('UPDATE models SET name = ? WHERE id = ?', name, id)
  await saveContents(sql, id, model)
  chooseModel(sql, id)
  return id
}

/**
 * Stores the live model in place of its node's last. It is current only if chosen, or if there is no other.
 * Its id is negative, so that the models that the linguist trains are numbered from 1.
 */
export async function saveLiveModel(sql: Sql, model: NewModel, fittedTo: string): Promise<void> {
  const last = sql.get<{ id: number; chosen: number }>(
    'SELECT id, chosen FROM models WHERE target_id = ? AND transcription_id = ? AND fitted_to IS NOT NULL',
    model.target,
    model.transcription,
  )
  if (last) removeModel(sql, last.id)
  const id = sql.insert(
    `INSERT INTO models (id, name, created, target_id, transcription_id, chosen, fitted_to, report)
     VALUES (coalesce(?, (SELECT min(id) - 1 FROM models WHERE id < 0), -1), 'Correspondence counts', ?, ?, ?, ?, ?, ?)`,
    last?.id ?? null,
    new Date().toISOString(),
    model.target,
    model.transcription,
    last?.chosen ?? 0,
    fittedTo,
    JSON.stringify(model.report),
  )
  await saveContents(sql, id, model)
}

async function saveContents(
  sql: Sql,
  id: number,
  { weights, exposures, proposals }: NewModel,
): Promise<void> {
  sql.run('INSERT INTO weights (model_id, data) VALUES (?, ?)', id, weights)
  await saveExposures(sql, id, exposures)
  await sql.each(proposals, ([set, proposal]) => saveProposal(sql, id, set, proposal))
}

export function chooseModel(sql: Sql, id: number): void {
  if (!sql.run('UPDATE models SET chosen = (SELECT max(chosen) + 1 FROM models) WHERE id = ?', id)) {
    throw new UserError('That model no longer exists.')
  }
}

export function removeModel(sql: Sql, id: number): void {
  sql.run('DELETE FROM models WHERE id = ?', id)
}

/** The model chosen last among those made for the node and today's transcription. */
export function currentModel(sql: Sql, { proto }: ProtoNode): CurrentModel | undefined {
  return sql.get(
    `SELECT models.id, name, created, fitted_to AS fittedTo,
      report ->> '$.settings.predictor' AS predictor, report ->> 'top' AS top, report ->> 'protoforms' AS protoforms
    FROM models JOIN project USING (transcription_id) WHERE models.target_id = ? ORDER BY chosen DESC LIMIT 1`,
    proto,
  )
}

/** A node's models. Those of a language that is no longer a node go with the project's own, where they can be removed. */
export function modelsAt(sql: Sql, { proto, scope }: ProtoNode): ModelView[] {
  const nodes = new Set(familyOf(sql).nodes.map(({ id }) => id))
  return listModels(sql).filter(
    ({ target, live }) => target === proto || (scope === 0 && !live && !nodes.has(target)),
  )
}

/** Those of all nodes. Newest first, and the live models last. */
export function listModels(sql: Sql): ModelView[] {
  return sql
    .all<Omit<ModelView, keyof ModelReport | 'live'> & { live: number; report: string }>(
      `SELECT id, name, created, target_id AS target, transcription_id AS transcription,
         fitted_to IS NOT NULL AS live, report
       FROM models WHERE NOT live OR transcription_id = (SELECT transcription_id FROM project) ORDER BY live, id DESC`,
    )
    .map(({ report, live, ...model }) => ({
      ...(JSON.parse(report) as ModelReport),
      ...model,
      live: live === 1,
    }))
}

export function calibrationOf(sql: Sql, model: number): Calibration | null {
  const stored = sql.value<string | null>(`SELECT report -> 'calibration' FROM models WHERE id = ?`, model)
  return JSON.parse(stored ?? 'null') as Calibration | null
}

export function testBasisOf(sql: Sql, model: number): TestBasis | undefined {
  const stored = sql.value<string | null>(`SELECT report -> 'testBasis' FROM models WHERE id = ?`, model)
  return stored ? (JSON.parse(stored) as TestBasis) : undefined
}

export function weightsOf(
  sql: Sql,
  model: number,
): { system: string; predictor?: string; weights: Uint8Array } {
  const found = sql.get<{ settings: string; weights: Uint8Array }>(
    `SELECT report -> 'settings' AS settings, data AS weights FROM models JOIN weights ON model_id = id WHERE id = ?`,
    model,
  )
  if (!found) throw new UserError('That model no longer exists.')
  const { system, predictor } = JSON.parse(found.settings) as ModelReport['settings']
  return { system, predictor, weights: found.weights }
}

export function storedProposal(sql: Sql, model: number, set: number): StoredProposal | undefined {
  const row = sql.get<{ evidence: string; candidates: string }>(
    'SELECT evidence, candidates FROM proposals WHERE model_id = ? AND set_id = ?',
    model,
    set,
  )
  return row && { evidence: row.evidence, candidates: JSON.parse(row.candidates) as StoredCandidate[] }
}

export function saveProposal(sql: Sql, model: number, set: number, proposal: StoredProposal): void {
  const compact = (key: string, value: unknown): unknown =>
    key === 'reflexes' ? undefined : typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value
  sql.run(
    'INSERT OR REPLACE INTO proposals (model_id, set_id, evidence, candidates) SELECT id, ?, ?, ? FROM models WHERE id = ?',
    set,
    proposal.evidence,
    JSON.stringify(proposal.candidates, compact),
    model,
  )
}
