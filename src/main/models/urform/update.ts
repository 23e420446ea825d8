import { Random } from '../../../core/math/random.ts'
import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import type { Model, Monitor } from '../types.ts'
import { updateShare } from './efforts.ts'
import { type EncodedSet, encodeSets } from './sampling.ts'
import { planFor } from './plan.ts'
import { fromBytes } from './saved.ts'
import { trainEnsemble, type EnsembleRun } from './members.ts'
import { Transformer } from './transformer.ts'
import { vocabularyOf } from './tokens.ts'

/** Of the learning rate of a first training. */
const rateShare = 0.5
const fewestSteps = 100

/** A model that trained on its own guesses first takes in what is new, and then guesses again. */
const selfTrainingRounds = [
  { share: 0.5, guesses: 0 },
  { share: 0.5, guesses: 1 },
]

/** New sets are repeated until they are this share of all, but no more than so many times. */
const [freshShare, mostRepeats] = [0.3, 6]

/**
 * Goes on from a trained model, briefly, with today's sets. Those that are new or changed come round more often, and
 * the rest keep the networks from forgetting. The counting model is made anew.
 */
export async function update(
  saved: Uint8Array,
  data: TrainingData,
  { seed, device }: TrainingSettings,
  monitor: Monitor,
): Promise<Model> {
  return trainEnsemble(updateRun(saved, data, seed), device, monitor)
}

export function updateRun(saved: Uint8Array, data: TrainingData, seed: number): EnsembleRun {
  const { architecture, ...old } = fromBytes(saved)
  const vocabulary = vocabularyOf(data.train, old.vocabulary)
  const before = new Transformer(architecture, old.vocabulary).parameters
  const after = new Transformer(architecture, vocabulary).parameters
  const random = new Random(seed)
  const starts = old.members.map((weights) => after.grownFrom(before, weights, random))

  const all = encodeSets(data.train, vocabulary)
  const usual = planFor(all, 'quick')
  const plan = {
    ...usual,
    architecture,
    members: starts.length,
    steps: Math.max(fewestSteps, Math.round(updateShare(starts.length) * usual.steps)),
    rounds: old.selfTaught ? selfTrainingRounds : usual.rounds,
    learningRate: rateShare * usual.learningRate,
  }
  return {
    encoded: withFreshRepeated(all, encodeSets(old.counted, vocabulary)),
    vocabulary,
    plan,
    seed,
    starts,
    sets: data.train,
    subgroups: data.subgroups,
    dev: [],
  }
}

function withFreshRepeated(encoded: readonly EncodedSet[], learned: readonly EncodedSet[]): EncodedSet[] {
  const known = new Set(learned.map((set) => JSON.stringify(set)))
  const fresh = encoded.filter((set) => !known.has(JSON.stringify(set)))
  const wanted = (freshShare / (1 - freshShare)) * (encoded.length - fresh.length)
  const times = Math.min(mostRepeats, Math.round(wanted / (fresh.length || 1)))
  return [...encoded, ...Array.from({ length: times - 1 }, () => fresh).flat()]
}
