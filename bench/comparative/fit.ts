import { ColumnMaker } from '../../src/core/comparative/columns.ts'
import type { Constants } from '../../src/core/comparative/constants.ts'
import { Estimator } from '../../src/core/comparative/estimator.ts'
import { Family } from '../../src/core/comparative/family.ts'
import { mean, sum } from '../../src/core/math/numbers.ts'
import { type KnownSet, scoreOf, withKnown } from './tables.ts'

/** Where the search starts, and the factor of its first steps. A constant without one is set by hand. */
const start: Record<keyof Constants, [value: number, step?: number]> = {
  change: [2, 1.4],
  distance: [1, 1.4],
  vowelChange: [2, 1.4],
  vowelDistance: [1, 1.4],
  backwards: [5, 1.5],
  nasalising: [2],
  backing: [3, 1.5],
  colouring: [0.8, 1.4],
  loss: [0.1, 3],
  glideLoss: [0.25, 3],
  glottalLoss: [1, 2],
  finalVowelLoss: [0.4, 2],
  expectation: [30, 2],
  finalExpectation: [10],
  frequency: [1.5, 1.4],
  vowelFrequency: [1, 1.4],
  commonConsonant: [1, 1.5],
  commonVowel: [2, 1.5],
  corners: [2, 2],
  exemption: [4, 2],
  prefix: [0.3, 2],
  suffix: [0.3, 2],
  longer: [0.5, 2],
  insertion: [0.01, 2],
  crowd: [1],
  glideInsertion: [10, 3],
  glottalInsertion: [1, 3],
  markedOff: [3, 3],
  contrast: [0.01],
  affixed: [0.5, 2],
  unseenVowel: [1, 2],
  harmony: [0.3],
  kinship: [2, 1.4],
  evidence: [2, 1.2],
  growth: [0.5, 1.3],
  lone: [0.5, 1.4],
  leap: [0.02],
  length: [8],
  mark: [3],
  known: [10],
  novelty: [2],
}

const mostSets = 225
/** A step is taken only if it gains so much. */
const leastGain = 0.0005

/** A sample of a family, aligned once. */
export interface Sample {
  family: Family
  sets: KnownSet[]
  losses: Map<string, number>
}

export function sampleOf(all: readonly KnownSet[]): Sample {
  const maker = new ColumnMaker(withKnown(all, 0))
  const sets = all.filter((_, row) => row % Math.ceil(all.length / mostSets) === 0)
  return {
    sets,
    family: new Family(sets.map(({ reflexes }) => maker.columnsOf(reflexes))),
    losses: new Map(),
  }
}

/** The distance less 0.3 for an exact match. The runners-up count a little, so that a small gain shows. */
function lossOf({ family, sets, losses }: Sample, given: Constants): number {
  const key = JSON.stringify(given)
  if (losses.has(key)) return losses.get(key)!
  const estimator = new Estimator(family, [], given)
  const loss = mean(
    sets.map(({ protoform }, row) => {
      const candidates = estimator.read(family.grids[row]!).candidates(3)
      const weights = candidates.map(({ logProbability }) => Math.exp(2 * logProbability))
      const scores = candidates.map(({ segments }) => scoreOf(segments, protoform))
      return (
        sum(scores.map(({ exact, distance }, at) => weights[at]! * (distance - 0.3 * exact))) /
          sum(weights) || 0
      )
    }),
  )
  losses.set(key, loss)
  return loss
}

/** Coordinate descent. A step must help the mean of the families even without the one that it helps most. */
export function fitConstants(samples: readonly Sample[]): Constants {
  const names = Object.keys(start) as (keyof Constants)[]
  let best = Object.fromEntries(names.map((name) => [name, start[name][0]])) as Constants
  const helps = (tried: Constants): boolean => {
    const gains = samples.map((sample) => lossOf(sample, best) - lossOf(sample, tried))
    return mean(gains) > leastGain && sum(gains) - Math.max(...gains) > -leastGain
  }
  for (const name of names) {
    const step = start[name][1]
    if (!step) continue
    const by = (factor: number): Constants => ({
      ...best,
      [name]: Number((best[name] * factor).toPrecision(2)),
    })
    const factor = [step, step ** -1].find((one) => helps(by(one)))
    while (factor && helps(by(factor))) best = by(factor)
  }
  return best
}
