import { deal } from '../../core/splits.ts'
import type { TrainingSettings } from '../../core/training.ts'
import { describeRecipe } from '../jobs/systems.ts'
import { type NewModel, saveModel } from '../project/models.ts'
import type { Project } from '../project/project.ts'
import { evidenceHash } from '../project/queries/sets.ts'
import type { JobContext } from './job.ts'
import { type RunPlan, trainAndPropose } from './run.ts'
import { calibrateOn, score } from './scores.ts'
import { isScorable, lessons, storedParts, type Study, type StudySet, studyOf, without } from './study.ts'

/** How many candidates a project keeps for a set. */
export const keptCandidates = 10

/** With fewer protoforms than this, every one is needed for learning, and a score would mean little. */
const fewestToHoldOut = 40
const heldOutShare = 0.15
const mostHeldOut = 300

/**
 * Trains a model on the project, and stores it with its proposals for the sets that it learned no protoform of.
 * Nothing is written until the end, and the linguist's data is never touched. Answers with the model's id.
 */
export async function trainModel(
  project: Project,
  settings: TrainingSettings,
  job: JobContext,
): Promise<number> {
  const study = await studyOf(project)
  const { train, dev } = holdOut(study.sets, settings.seed)
  const model = await buildModel(
    study,
    { train, dev, asked: without(study.sets, train.filter(teachesProtoform)) },
    settings,
    job,
  )
  return project.store((sql) => saveModel(sql, model))
}

export function teachesProtoform({ protoform, reflexes }: StudySet): boolean {
  return protoform !== null && reflexes.length > 0
}

/** Trains and proposes, and answers with all that a project keeps of a model. It is scored on the dev sets asked. */
export async function buildModel(
  { target, sets, languages }: Study,
  { train, dev, asked, from }: Pick<RunPlan, 'train' | 'dev' | 'asked' | 'from'>,
  settings: TrainingSettings,
  job: JobContext,
): Promise<NewModel> {
  const started = performance.now()
  const run = await trainAndPropose(
    { languages, train, dev, asked, from, top: keptCandidates, predictFor: 0 },
    settings,
    job,
  )
  const learned = new Set(train.filter(teachesProtoform))
  const { beamAcc, ...heldOut } = score(
    dev.filter(isScorable).map((set) => [set, run.proposals.get(set) ?? []]),
  )
  return {
    target,
    weights: run.weights,
    report: {
      settings: { ...settings, predictor: describeRecipe(settings).predictor ?? undefined },
      device: run.device,
      seconds: (performance.now() - started) / 1000,
      sets: lessons(train).length,
      protoforms: learned.size,
      curve: run.curve,
      heldOut: heldOut.count > 0 ? heldOut : null,
      beamAccuracy: heldOut.count > 0 ? beamAcc : null,
      calibration: calibrateOn(dev, run.proposals),
    },
    exposures: new Map(
      sets
        .filter(({ protoform, evidence }) => protoform && evidence.reflexes.length > 0)
        .map((set) => [set.id, learned.has(set) ? 'trained' : 'heldOut']),
    ),
    proposals: new Map(
      [...run.proposals].map(([set, candidates]) => [
        set.id,
        { evidence: evidenceHash(set.evidence), candidates },
      ]),
    ),
  }
}

/** The stored dev sets if there are any, else a seeded share of those that can be scored. Never a test set. */
export function holdOut(sets: readonly StudySet[], seed: number): { train: StudySet[]; dev: StudySet[] } {
  const { train, dev } = storedParts(sets)
  const scorable = train.filter(isScorable)
  if (dev.some(isScorable) || scorable.length < fewestToHoldOut) return { train, dev }
  const share = Math.min(heldOutShare, mostHeldOut / scorable.length)
  const [held = []] = deal(scorable, [share, 1 - share], seed)
  return { train: without(train, held), dev: [...dev, ...held] }
}
