import type { ProtoNode } from '../../../core/family/node.ts'
import { candidatesForConfidence } from '../../../core/review/confidence.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { deal } from '../../../core/training/splits.ts'
import type { Exposed } from '../../project/exposures.ts'
import { type NewModel, saveModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { evidenceHash } from '../../project/queries/sets.ts'
import { describeRecipe, tunesOnDev } from '../../workers/systems.ts'
import { fingerprintOf } from '../sharing/fingerprint.ts'
import type { JobContext } from '../workspace/job.ts'
import { type Corpus, corpusOf, type CorpusSet, storedParts, without } from './corpus.ts'
import type { RunPlan } from './run.ts'
import { calibrateOn, score } from './scores.ts'
import { testBasis, trainAndTest } from './tested-run.ts'

/** `top` is how many candidates Review shows for a set. */
export type ModelSettings = TrainingSettings & { top?: number | undefined }

/**
 * Trains a model on the project, and stores it with its proposals for the sets that it learned no protoform of.
 * Nothing is written until the end, and the linguist's data is never touched. Answers with the model's id.
 */
export async function trainModel(
  project: Project,
  node: ProtoNode,
  settings: ModelSettings,
  job: JobContext,
): Promise<number> {
  const model = await buildModel(await corpusOf(project, node), {}, settings, job)
  return project.store(saveModel, model)
}

export function teachesProtoform({ protoform, reflexes }: CorpusSet): boolean {
  return protoform !== null && reflexes.length > 0
}

/** How many candidates a project keeps for a set. Confidence needs some that may not be shown. */
export function keptCandidates(top: number | null = null): number {
  return Math.max(top ?? 0, candidatesForConfidence)
}

/** Trains, tests and proposes, and answers with all that a project keeps of a model. */
export async function buildModel(
  { node, target, transcription, sets, languages, postulates }: Corpus,
  plan: Partial<Pick<RunPlan, 'asked' | 'from'>>,
  { top, ...settings }: ModelSettings,
  job: JobContext,
): Promise<NewModel> {
  const started = performance.now()
  job.training?.(settings)
  const { train, dev } = storedParts(sets)
  const learned = new Set(train.filter(teachesProtoform))
  const asked = plan.asked ?? without(sets, [...learned])
  // A set that has chosen an epoch or a weight would flatter the score.
  const [tuners = [], testers = []] = tunesOnDev(settings) ? deal(dev, [1, 1], settings.seed) : [dev, dev]
  const run = await trainAndTest(
    {
      node,
      languages,
      postulates,
      train,
      dev: tuners,
      testers,
      asked,
      from: plan.from,
      top: keptCandidates(top),
      predictFor: 0,
    },
    settings,
    job,
  )
  const { beamAcc, ...heldOut } = score(run.tested)
  const exposures = new Map(
    sets.flatMap((set): [number, Exposed][] =>
      learned.has(set)
        ? [[set.id, set]]
        : set.protoform && set.part && set.part !== 'train'
          ? [[set.id, 'heldOut']]
          : [],
    ),
  )
  return {
    target,
    transcription,
    weights: run.weights,
    report: {
      settings: { ...settings, predictor: describeRecipe(settings).predictor ?? undefined },
      top,
      device: run.device,
      seconds: (performance.now() - started) / 1000,
      sets: train.filter(({ reflexes }) => reflexes.length > 0).length,
      protoforms: learned.size,
      curve: run.curve,
      heldOut: heldOut.count > 0 ? heldOut : null,
      beamAccuracy: heldOut.count > 0 ? beamAcc : null,
      testBasis: testBasis(train, settings),
      calibration: calibrateOn(run.tested, run.proposals, settings),
      fingerprint: fingerprintOf({ sets, languages }, exposures),
    },
    exposures,
    proposals: new Map(
      [...run.proposals].map(([set, candidates]) => [
        set.id,
        { evidence: evidenceHash(set.evidence), candidates },
      ]),
    ),
  }
}
