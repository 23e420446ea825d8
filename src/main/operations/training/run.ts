import type { Report } from '../../../shared/training/reports.ts'
import { subgroupsAt } from '../../../core/family/node.ts'
import type { RankedCandidate } from '../../../core/lexicon/cognates.ts'
import type { CurvePoint, TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { overlongReason, overlongReflex } from '../../../core/training/word-length.ts'
import { checkSettings } from '../../workers/systems.ts'
import { Trainer } from '../../workers/trainer.ts'
import type { JobContext } from '../workspace/job.ts'
import { type Corpus, type CorpusSet, examplesOf } from './corpus.ts'
import { trainingShare, type Workload } from './durations.ts'

export interface RunPlan extends Pick<Corpus, 'node' | 'languages'>, Workload {
  /** Never for a model that is tested, since they may have been drawn from the very protoforms that test it. */
  postulates?: Corpus['postulates']
  dev: readonly CorpusSet[]
  /** The weights of a model to update, in place of training a new one. */
  from?: Uint8Array | undefined
  top: number
}

export type Proposals = Map<CorpusSet, RankedCandidate[]>

export interface RunResult {
  weights: Uint8Array
  device: string
  curve: CurvePoint[]
  proposals: Proposals
}

export function namesOf({ languages }: Pick<Corpus, 'languages'>): Map<number, string> {
  return new Map(languages.map(({ id, name }) => [id, name]))
}

/** All that a worker is given to learn from. */
export function trainingData(
  corpus: Pick<Corpus, 'node' | 'languages'>,
  train: readonly CorpusSet[],
  dev: readonly CorpusSet[] = [],
  postulates: Corpus['postulates'] = [],
): Required<TrainingData> {
  return {
    train: examplesOf(train),
    dev: examplesOf(dev),
    names: namesOf(corpus),
    subgroups: subgroupsAt(corpus.node),
    groundwork: { subgroups: subgroupsAt(corpus.node), postulates },
  }
}

/** Trains a model in a child process, and has it propose. */
export function trainAndPropose(
  plan: RunPlan,
  settings: TrainingSettings,
  job: JobContext,
): Promise<RunResult> {
  checkSettings(settings)
  const data = trainingData(plan, plan.train, plan.dev, plan.postulates)
  const training = trainingShare(plan, settings, job.pool, plan.from ? 'update' : 'training')
  noteOverlong(plan.asked, data.names, job)
  const curve: CurvePoint[] = []
  const follow = (stage: string, start: number, end: number) => (report: Report) => {
    if (report.kind === 'progress') job.progress(stage, start + (end - start) * report.fraction)
    else if (report.kind === 'note') job.note(report.message)
    else if (report.kind === 'curve') {
      curve.push(report.point)
      job.curve?.(report.point)
    }
  }
  return Trainer.with(job, async (trainer) => {
    const trained = await trainer.train(
      { data, settings, from: plan.from },
      follow(plan.from ? 'Updating' : 'Training', 0, training),
      plan.asked.length,
    )
    job.progress('Proposing protoforms', training)
    const ranked = await trainer.propose(
      { sets: plan.asked.map(({ evidence }) => evidence), top: plan.top, predictFor: plan.predictFor },
      follow('Proposing protoforms', training, 1),
    )
    return {
      ...trained,
      curve,
      proposals: new Map(plan.asked.map((set, index) => [set, ranked[index] ?? []])),
    }
  })
}

const mostNamed = 10

function noteOverlong(
  asked: readonly CorpusSet[],
  names: ReadonlyMap<number, string>,
  job: JobContext,
): void {
  const sets = asked.filter(({ evidence }) => overlongReflex(evidence))
  for (const { code, evidence } of sets.slice(0, mostNamed))
    job.note(`Set ${code} gets no proposal. ${overlongReason(evidence, (id) => names.get(id))}`)
  if (sets.length > mostNamed) job.note(`The same goes for ${sets.length - mostNamed} more sets.`)
}
