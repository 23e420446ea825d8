import { deviceNames } from '../../../shared/training/devices.ts'
import { Random } from '../../../core/math/random.ts'
import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { deviceFor } from '../../graph/devices.ts'
import { requireProtoforms } from '../labelled.ts'
import type { Model, Monitor } from '../types.ts'
import { trialOf } from './fit.ts'
import { type Lesson, lessonsFrom } from './lessons.ts'
import { planFor } from './plan.ts'
import { fromBytes } from './saved.ts'
import { school, type Schooling } from './schooling.ts'
import { Transformer } from './transformer.ts'
import { Vocabulary } from './vocabulary.ts'

/** Each two members, which train side by side, take this share of the steps of a quick training, at this share of its rate. */
const [stepShare, rateShare] = [0.45, 0.5]
const fewestSteps = 100

/** A model that taught itself first takes in what is new, and then guesses again. */
const selfTaughtRounds = [
  { share: 0.5, guesses: 0 },
  { share: 0.5, guesses: 1 },
]

/** New lessons are repeated until they are this share of all, but no more than so many times. */
const [freshShare, mostRepeats] = [0.3, 6]

/**
 * Goes on from a trained model, briefly, with today's sets. Those that are new or changed come round more often, and
 * the rest keep the networks from forgetting. The counting model is made anew.
 */
export async function update(
  saved: Uint8Array,
  data: TrainingData,
  { seed, device: choice }: TrainingSettings,
  monitor: Monitor,
): Promise<Model> {
  const schooling = refresher(saved, data, seed)
  const device = await deviceFor(choice, trialOf(schooling), monitor.touches)
  monitor.note(`Updating on ${deviceNames[device]}.`)
  return school(schooling, device, monitor)
}

export function refresher(saved: Uint8Array, data: TrainingData, seed: number): Schooling {
  const { architecture, ...old } = fromBytes(saved)
  const today = Vocabulary.of(data.train)
  const vocabulary = new Vocabulary(
    [...new Set([...old.vocabulary.segments, ...today.segments])],
    [...new Set([...old.vocabulary.languages, ...today.languages])],
  )
  const before = new Transformer(architecture, old.vocabulary).parameters
  const after = new Transformer(architecture, vocabulary).parameters
  const random = new Random(seed)
  const starts = old.members.map((weights) => after.grownFrom(before, weights, random))

  const all = lessonsFrom(data.train, vocabulary)
  requireProtoforms(all.filter(({ protoform }) => protoform).length)
  const usual = planFor(all, 'quick')
  const plan = {
    ...usual,
    architecture,
    members: starts.length,
    steps: Math.max(fewestSteps, Math.round((stepShare * usual.steps) / Math.ceil(starts.length / 2))),
    rounds: old.selfTaught ? selfTaughtRounds : usual.rounds,
    learningRate: rateShare * usual.learningRate,
  }
  return {
    lessons: withFreshRepeated(all, lessonsFrom(old.counted, vocabulary)),
    vocabulary,
    plan,
    seed,
    starts,
    sets: data.train,
    dev: [],
  }
}

function withFreshRepeated(lessons: readonly Lesson[], learned: readonly Lesson[]): Lesson[] {
  const known = new Set(learned.map((lesson) => JSON.stringify(lesson)))
  const fresh = lessons.filter((lesson) => !known.has(JSON.stringify(lesson)))
  const wanted = (freshShare / (1 - freshShare)) * (lessons.length - fresh.length)
  const times = Math.min(mostRepeats, Math.round(wanted / (fresh.length || 1)))
  return [...lessons, ...Array.from({ length: times - 1 }, () => fresh).flat()]
}
