import { UserError } from '../../../core/errors.ts'
import type { RankedCandidate } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import {
  type Calibration,
  calibrationError,
  candidatesForConfidence,
  chanceOf,
  type Outcome,
} from '../../../core/review/confidence.ts'
import type { Scores } from '../../../core/training/metrics.ts'
import { asTheyAre, languagesIn, type Preparation } from '../../../core/training/preparation.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { deal } from '../../../core/training/splits.ts'
import type { Project } from '../../project/project.ts'
import type { JobContext } from '../workspace/job.ts'
import {
  corpusOf,
  type CorpusSet,
  goldFor,
  isScorable,
  storedParts,
  tooFewToScore,
  without,
} from './corpus.ts'
import { expanded, filtered } from './prepare.ts'
import { type RunPlan, trainAndPropose } from './run.ts'
import { calibrateOn, score } from './scores.ts'

export interface EvaluationSettings extends TrainingSettings {
  top: number
  on: 'dev' | 'test'
  /** Cross-validates in place of scoring one part. */
  folds?: number
  /** The share of the training protoforms that the model may see. */
  labelledFraction: number
  preparation?: Preparation
}

export interface Evaluation extends Scores {
  /** The accuracy before reranking. */
  beamAcc: number
  /** The expected calibration error of the confidence; null where too few sets were held out to give one. */
  ece: number | null
  /** With folds, the scores are pooled over all of them. */
  on: 'dev' | 'test' | 'folds'
  foldAcc?: number[]
  /** The languages whose forms served as reflexes. */
  witnesses: string[]
  system: string
  effort: string
  seed: number
  device: string
  seconds: number
}

type Trial = Pick<RunPlan, 'train' | 'dev' | 'asked'>

/** Trains on some sets and scores the proposals for others. The project is left as it is. */
export async function evaluate(
  project: Project,
  node: ProtoNode,
  settings: EvaluationSettings,
  job: JobContext,
): Promise<Evaluation> {
  const started = performance.now()
  const { system, effort, seed, top } = settings
  const { sets, languages } = await corpusOf(project, node)
  const trials = planTrials(sets, settings)
  const results: Map<CorpusSet, RankedCandidate[]>[] = []
  let device = ''
  let calibration: Calibration | null = null
  for (const [index, trial] of trials.entries()) {
    const progress = (stage: string, fraction: number): void =>
      job.progress(
        trials.length > 1 ? `${stage}, fold ${index + 1}` : stage,
        (index + fraction) / trials.length,
      )
    const run = await trainAndPropose(
      {
        ...trial,
        node,
        languages,
        asked: [...trial.dev.filter(isScorable), ...trial.asked],
        top: Math.max(top, candidatesForConfidence),
        predictFor: 0,
      },
      settings,
      { ...job, progress },
    )
    results.push(new Map(trial.asked.map((set) => [set, run.proposals.get(set) ?? []])))
    const dev = new Set(trial.dev)
    calibration = calibrateOn(
      new Map([...run.proposals].filter(([set]) => dev.has(set))),
      run.proposals,
      settings,
    )
    device = run.device
  }
  const all = new Map(results.flatMap((proposals) => [...proposals]))
  const heard = languagesIn(
    trials.flatMap(({ train, dev, asked }) => [...train, ...dev, ...asked.map((set) => set.evidence)]),
  )
  const outcomes = outcomesOf(all, calibration, settings)
  return {
    ...score([...all].map(([set, ranked]) => [set, ranked.slice(0, top)])),
    beamAcc: score(all).beamAcc,
    ece: outcomes && calibrationError(outcomes),
    ...(settings.folds
      ? { on: 'folds', foldAcc: results.map((fold) => score(fold).acc) }
      : { on: settings.on }),
    witnesses: languages.flatMap(({ id, name }) => (heard.has(id) ? name : [])),
    ...{ system, effort, seed, device, seconds: Math.round(performance.now() - started) / 1000 },
  }
}

/** Confidence comes from the dev sets if there were enough, and else from the other scored sets in turn. */
function outcomesOf(
  proposals: Map<CorpusSet, RankedCandidate[]>,
  fromDev: Calibration | null,
  settings: TrainingSettings,
): Outcome[] | null {
  if (!fromDev) return calibrateOn(proposals, proposals, settings)?.outcomes ?? null
  return [...proposals].map(([set, ranked]) => ({
    confidence: chanceOf(fromDev, ranked),
    right: sameWord(ranked[0]?.segments ?? [], goldFor(set, ranked) ?? []),
  }))
}

/** What each run learns from and is scored on. A scored set is never shown to the model, not even as a dev set. */
export function planTrials(
  sets: readonly CorpusSet[],
  settings: Pick<EvaluationSettings, 'on' | 'folds' | 'labelledFraction' | 'seed' | 'preparation'>,
): Trial[] {
  const { on, folds, labelledFraction, seed, preparation = asTheyAre } = settings
  if (!sets.some(isScorable)) {
    throw tooFewToScore(
      'There is nothing to score against: no set has both a reflex and a protoform of yours.',
      sets,
    )
  }
  const trials = folds ? foldTrials(sets, folds, seed) : [splitTrial(sets, on, seed)]
  // The filter comes after the parts are dealt, so that a set has the same part under every filter.
  const kept = new Set(filtered(sets, preparation.sets))
  const narrowed = (part: readonly CorpusSet[]): CorpusSet[] => part.filter((set) => kept.has(set))
  if (trials.some(({ asked }) => narrowed(asked).length === 0))
    throw new UserError('There is nothing to score: none of the held-out sets passes the filter.')
  return trials.map(({ train, dev, asked }) => ({
    train: expanded(keepLabels(narrowed(train), labelledFraction, seed), preparation),
    dev: expanded(narrowed(dev), preparation),
    asked: expanded(narrowed(asked), preparation),
  }))
}

function splitTrial(sets: readonly CorpusSet[], on: 'dev' | 'test', seed: number): Trial {
  const parts = sets.some(({ part }) => part !== null) ? storedParts(sets) : seededParts(sets, seed)
  const asked = parts[on].filter(isScorable)
  if (asked.length === 0)
    throw tooFewToScore(
      `There is nothing to score: no ${on} set has a protoform of yours and a reflex.`,
      sets,
    )
  return { train: parts.train, dev: on === 'test' ? parts.dev : [], asked }
}

function seededParts(sets: readonly CorpusSet[], seed: number): ReturnType<typeof storedParts> {
  const [, dev = [], test = []] = deal(sets.filter(isScorable), [70, 10, 20], seed)
  return { train: without(sets, [...dev, ...test]), dev, test }
}

/** Stored test sets stay out of every fold. */
function foldTrials(sets: readonly CorpusSet[], count: number, seed: number): Trial[] {
  const pool = sets.filter(({ part }) => part !== 'test')
  const scorable = pool.filter(isScorable)
  const folds = count > scorable.length ? [[]] : deal(scorable, Array<number>(count).fill(1), seed)
  if (folds.some((fold) => fold.length === 0)) {
    throw tooFewToScore(`${scorable.length} sets with a protoform are too few for ${count} folds.`, pool)
  }
  return folds.map((asked) => ({ train: without(pool, asked), dev: [], asked }))
}

/** Hides all but a share of the protoforms. The sets that lose theirs still teach by their reflexes. */
function keepLabels(train: readonly CorpusSet[], share: number, seed: number): CorpusSet[] {
  const labelled = train.filter(({ protoform }) => protoform)
  const hidden = new Set(deal(labelled, [share, 1 - share], seed)[1])
  return train.map((set) => (hidden.has(set) ? { ...set, protoform: null, gold: null } : set))
}
