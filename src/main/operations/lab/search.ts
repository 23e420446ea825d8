import { UserError } from '../../../core/errors.ts'
import { searchable, shouldStopSearch, shouldStopTrial, suggest } from '../../../core/lab/search.ts'
import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import { mean } from '../../../core/math/numbers.ts'
import type { CurvePoint, Knob, TrainingSettings } from '../../../core/training/settings.ts'
import type { NewSearch, SearchView } from '../../../shared/lab/contract.ts'
import { addRun, listRuns, type StoredRun } from '../../project/lab/runs.ts'
import { addSearch, endSearch, listSearches, type StoredSearch } from '../../project/lab/searches.ts'
import type { Project } from '../../project/project.ts'
import { currentNamed } from '../../project/queries/transcriptions.ts'
import type { Sql } from '../../project/sql.ts'
import { checkSettings, describeRecipe } from '../../workers/systems.ts'
import { labelOf } from './labels.ts'
import { splitFor } from './splits.ts'

/** Queues the first trial of a search on the dev sets, and answers with the search's id. */
export async function startSearch(
  project: Project,
  node: ProtoNode,
  { split, ...order }: NewSearch,
): Promise<number> {
  checkSettings(order.settings)
  if (freeKnobs(order.settings).length === 0) {
    throw new UserError(
      `The system ${order.settings.system} has no hyperparameter left to search. Choose another, such as gru.`,
    )
  }
  const { id, name } = await splitFor(project, node, 'dev', split)
  return project.store((sql) => {
    const search = addSearch(sql, {
      ...order,
      node: protoOf(node),
      split: { id, name },
      transcription: currentNamed(sql),
    })
    advanceSearch(sql, search)
    return search
  })
}

/** Queues a search's next trial, or ends it. All that it goes by is in the project, so a restart changes nothing. */
export function advanceSearch(sql: Sql, id: number): void {
  const search = searchWithId(sql, id)
  const { node, settings, split, transcription, preparation, budget, stopEarly, ended } = search
  if (ended !== null) return
  const runs = listRuns(sql)
  const { trials } = searchView(search, runs)
  if (trials.length >= budget) return endSearch(sql, id, `It has used its ${budget} trials.`)
  const history = trials
    .filter(({ status, accuracy }) => status !== 'done' || accuracy !== null)
    .map(({ options, accuracy }) => ({ options, score: accuracy ?? NaN }))
  if (stopEarly && shouldStopSearch(history, budget))
    return endSearch(sql, id, 'It stopped early, because its last trials found nothing better.')
  const options = { ...suggest(freeKnobs(settings), history, settings.seed), ...settings.options }
  addRun(
    sql,
    { node, settings: { ...settings, options }, split, transcription, preparation, on: 'dev', fold: null },
    id,
  )
}

export function searchWithId(sql: Sql, wanted: number): StoredSearch {
  const search = listSearches(sql).find(({ id }) => id === wanted)
  if (!search) throw new UserError(`There is no search ${wanted}.`)
  return search
}

/** Trials from before a change to the data cannot be ranked against later ones, so they lose their accuracy. */
export function searchView(search: StoredSearch, runs: readonly StoredRun[]): SearchView {
  const own = runs.filter((run) => run.search === search.id)
  const hash = own.findLast(({ status }) => status === 'done')?.record?.dataHash
  const accuracyOf = ({ record }: StoredRun): number | null =>
    record?.dataHash === hash ? (record?.scores?.acc ?? null) : null
  const [best] = own
    .flatMap((run) => {
      const accuracy = accuracyOf(run)
      return accuracy === null
        ? []
        : { run: run.id, settings: run.settings, accuracy, edits: run.record?.scores?.ted ?? 0 }
    })
    .sort((one, other) => other.accuracy - one.accuracy || one.edits - other.edits)
  const fixed = search.settings.options ?? {}
  return {
    ...search,
    label: labelOf(search.settings),
    trials: own.map((run) => ({
      run: run.id,
      status: run.status,
      options: Object.fromEntries(
        Object.entries(run.settings.options ?? {}).filter(([name]) => !(name in fixed)),
      ),
      accuracy: accuracyOf(run),
    })),
    best: best ? { run: best.run, settings: best.settings, accuracy: best.accuracy } : null,
  }
}

/**
 * Tells when to give up a trial: it has stopped learning, and has never reached what the finished trials reached on
 * average on the tuning sets. One that has merely converged runs to its end, and so does any run that is no trial.
 */
export function trialJudge(
  sql: Sql,
  { search }: StoredRun,
): (curve: readonly CurvePoint[], peak?: number) => boolean {
  if (search === null || !searchWithId(sql, search).stopEarly) return () => false
  const peaks = listRuns(sql)
    .filter((run) => run.search === search && run.status === 'done')
    .flatMap(({ record }) => record?.peak ?? [])
  return (curve, peak = 0) => peaks.length > 0 && peak < mean(peaks) && shouldStopTrial(curve)
}

function freeKnobs(settings: TrainingSettings): Knob[] {
  return searchable(describeRecipe(settings).knobs).filter(({ name }) => !(name in (settings.options ?? {})))
}
