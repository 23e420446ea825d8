import { clamp, sum } from '../../../core/math/numbers.ts'
import { candidatesForConfidence, fewestToCalibrate } from '../../../core/review/confidence.ts'
import type { TestBasis } from '../../../core/training/scorable.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { deal } from '../../../core/training/splits.ts'
import { canUpdate, learnsInSeconds, tunesOnDev } from '../../workers/systems.ts'
import { Trainer } from '../../workers/trainer.ts'
import type { JobContext } from '../workspace/job.ts'
import { type CorpusSet, countScorable, isScorable, without } from './corpus.ts'
import { durationsOf } from './durations.ts'
import { type Proposals, type RunPlan, type RunResult, trainAndPropose, trainingData } from './run.ts'

/** A model that has learned from all training sets, and proposals that were made without knowing the answer. */
export interface TestedRun extends RunResult {
  tested: Proposals
}

/** With fewer protoforms than this, a model that lacks some of them says little about one that has them all. */
export const fewestToHoldOut = 2 * fewestToCalibrate
const heldOutShare = 0.15
const mostHeldOut = 300
const mostToCalibrate = 1000

/** Cross-validation stops once it has tested this many sets. */
const enoughTested = 200
const folds = 5

/**
 * Trains on every training set, and proposes. The `testers`, which never teach, test the model if there are enough. Otherwise some training
 * sets are held out of a first run, which is tested on them, and the model then learns those too.
 */
export async function trainAndTest(
  { testers, postulates, ...plan }: RunPlan & { testers: readonly CorpusSet[] },
  settings: TrainingSettings,
  job: JobContext,
): Promise<TestedRun> {
  const dev = testers.filter(isScorable)
  const scorable = inContentOrder(plan.train.filter(isScorable))
  const final = async (more: Partial<RunPlan>, context: JobContext): Promise<TestedRun> => {
    const run = await trainAndPropose(
      {
        ...plan,
        ...(dev.length === 0 && { postulates }),
        asked: [...new Set([...plan.asked, ...dev])],
        ...more,
      },
      settings,
      context,
    )
    return { ...run, tested: new Map(dev.map((set) => [set, run.proposals.get(set) ?? []])) }
  }
  if (plan.from || dev.length >= fewestToCalibrate || scorable.length < fewestToCalibrate)
    return final({}, job)
  if (learnsInSeconds(settings)) {
    const [run, tested] = await Promise.all([final({}, job), crossValidate(plan, scorable, settings, job)])
    return { ...run, tested: new Map([...run.tested, ...tested]) }
  }

  const held = holdOut(scorable, settings.seed, fewestToCalibrate)
  if (held.length === 0) return final({}, job)
  // An update is far shorter than a training, and as good unless much is new.
  const updates = canUpdate(settings) && held.length <= scorable.length / 4
  const trialPlan = {
    ...plan,
    train: without(plan.train, held),
    // They draw the held-out curves, but may choose nothing in a model that they then score.
    dev: tunesOnDev(settings) ? plan.dev : [...plan.dev, ...held],
    asked: held,
    top: candidatesForConfidence,
    predictFor: 0,
  }
  const first = sum(Object.values(durationsOf(trialPlan, settings, job.pool)))
  const second = sum(Object.values(durationsOf(plan, settings, job.pool, updates ? 'update' : 'training')))
  const share = first / (first + second)
  const trial = await trainAndPropose(trialPlan, settings, {
    ...job,
    progress: (stage, done) => job.progress(stage === 'Training' ? stage : 'Testing', share * done),
  })
  const run = await final(updates ? { from: trial.weights } : {}, {
    ...job,
    curve: undefined,
    progress: (stage, done) =>
      job.progress(
        stage.startsWith('Proposing') ? stage : 'Learning the held-out sets too',
        share + (1 - share) * done,
      ),
  })
  return { ...run, curve: trial.curve, tested: new Map([...run.tested, ...trial.proposals]) }
}

/** What `trainAndTest` has to go by where too few dev sets can test the model. */
export function testBasis(train: readonly CorpusSet[], settings: TrainingSettings): TestBasis {
  return { ...countScorable(train), needed: learnsInSeconds(settings) ? fewestToCalibrate : fewestToHoldOut }
}

/** A seeded share of these sets, and at least `fewest`. None if they are too few to spare any. */
export function holdOut(scorable: readonly CorpusSet[], seed: number, fewest = 0): CorpusSet[] {
  if (scorable.length < fewestToHoldOut) return []
  const count = clamp(heldOutShare * scorable.length, fewest, mostHeldOut)
  return deal(scorable, [count, scorable.length - count], seed)[0]!
}

/** No more of the dev sets than it takes to learn a model's confidence, where its score is not asked for. */
export function enoughToCalibrate(dev: readonly CorpusSet[], seed: number): readonly CorpusSet[] {
  const scorable = dev.filter(isScorable)
  if (scorable.length <= mostToCalibrate) return dev
  return deal(inContentOrder(scorable), [mostToCalibrate, scorable.length - mostToCalibrate], seed)[0]!
}

function crossValidate(
  plan: RunPlan,
  scorable: readonly CorpusSet[],
  settings: TrainingSettings,
  job: JobContext,
): Promise<Proposals> {
  return Trainer.with(job, async (trainer) => {
    const tested: Proposals = new Map()
    const parts = Math.max(folds, Math.floor(scorable.length / enoughTested))
    for (const sets of deal(scorable, Array<number>(parts).fill(1), settings.seed)) {
      if (tested.size >= enoughTested) break
      // One etymon may fill most of a small project, and leave too little to learn from.
      if (sets.length > scorable.length / 2) continue
      await trainer.train({ data: trainingData(plan, without(plan.train, sets)), settings })
      const evidence = sets.map((set) => set.evidence)
      const ranked = await trainer.propose({
        sets: evidence,
        top: candidatesForConfidence,
        predictFor: 0,
      })
      sets.forEach((set, index) => tested.set(set, ranked[index] ?? []))
    }
    return tested
  })
}

/** So that the same sets are held out whatever the order of the rows and columns. */
function inContentOrder(sets: readonly CorpusSet[]): CorpusSet[] {
  const keyOf = ({ protoform, gloss, reflexes }: CorpusSet): string =>
    JSON.stringify([
      protoform,
      gloss,
      [...new Set(reflexes.map(({ segments }) => segments.join(' ')))].sort(),
    ])
  return sets
    .map((set) => ({ set, key: keyOf(set) }))
    .sort((one, other) => (one.key < other.key ? -1 : Number(one.key > other.key)))
    .map(({ set }) => set)
}
