import type { Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { Daughter } from './daughter.ts'
import { Features } from './features.ts'
import { exampleOf } from './labels.ts'
import { minimise } from './lbfgs.ts'
import { objectiveOf } from './likelihood.ts'
import type { Plan } from './plan.ts'

export interface Pair {
  reflex: Word
  protoform: Word
}

/** A choice of window by fewer dev forms than this is mostly chance. */
const leastDevForms = 30
const maxDevForms = 1000

/** A CRF in training, which can stop and go on. */
export class Fit {
  readonly #features: Features
  readonly #weights: Float64Array
  readonly #steps: Generator<number, void>

  constructor(features: Features, l2: number) {
    this.#features = features
    this.#weights = new Float64Array(features.size)
    this.#steps = minimise(objectiveOf(features, l2), this.#weights)
  }

  /** Calls `stepped` that many times, even if it converges sooner. The weights are rounded as saving rounds them. */
  advance(iterations: number, stepped?: () => void): Daughter {
    for (let step = 0; step < iterations; step++) {
      this.#steps.next()
      stepped?.()
    }
    return new Daughter(this.#features, this.#weights.map(Math.fround))
  }
}

/** Whether there is a window to choose, and enough to choose it by. */
export function searches(plan: Plan, dev: readonly Pair[]): boolean {
  return plan.windows.length > 1 && dev.length >= leastDevForms
}

/** Trains each window for a while, and the best on the dev forms to the end. Of equals, the narrowest wins. */
export function fitDaughter(
  train: readonly Pair[],
  dev: readonly Pair[],
  plan: Plan,
  progress: (fraction: number) => void,
): Daughter {
  const examples = train.map(({ reflex, protoform }) => exampleOf(reflex, protoform))
  const searched = searches(plan, dev)
  const steps = plan.iterations + (searched ? (plan.windows.length - 1) * plan.trialIterations : 0)
  let done = 0
  const stepped = (): void => progress(++done / steps)
  const start = (window: number): Fit => new Fit(new Features(examples, window), plan.l2)
  if (!searched) return start(plan.usualWindow).advance(plan.iterations, stepped)

  let best: { fit: Fit; score: number } | undefined
  for (const window of plan.windows) {
    const fit = start(window)
    const score = reciprocalRanks(
      fit.advance(plan.trialIterations, stepped),
      dev.slice(0, maxDevForms),
      plan.listLength,
    )
    if (!best || score > best.score) best = { fit, score }
  }
  return best!.fit.advance(plan.iterations - plan.trialIterations, stepped)
}

/** The summed reciprocal rank of the right protoforms. Unlike accuracy, it values the whole list, as fusion does. */
function reciprocalRanks(daughter: Daughter, dev: readonly Pair[], listLength: number): number {
  return dev.reduce((total, { reflex, protoform }) => {
    const place = daughter
      .predict([reflex], listLength)
      .list.findIndex(({ segments }) => sameWord(segments, protoform))
    return place < 0 ? total : total + 1 / (place + 1)
  }, 0)
}
