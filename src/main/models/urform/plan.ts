import { Random } from '../../../core/random.ts'
import type { Effort } from '../../../core/training.ts'
import { exampleSize } from './examples.ts'
import { drawExamples, type Curriculum, type Lesson } from './lessons.ts'
import type { Architecture } from './transformer.ts'

/** The size of a model and the course of its training. */
export interface Plan {
  architecture: Architecture
  curriculum: Curriculum
  /** How many Transformers are trained, each from its own random start. */
  members: number
  /** For each member. */
  steps: number
  /** The places, of sources and targets together, in one step. */
  batchSize: number
  learningRate: number
  weightDecay: number
  dropout: number
  labelSmoothing: number
  /** The weight in the loss of a reflex's token, beside 1 for a protoform's. */
  reflexWeight: number
}

/** How many Transformers each effort trains, and for how long beside the shortest training that learns well. */
const exertion: Readonly<Record<Effort, { members: number; length: number }>> = {
  quick: { members: 1, length: 1 },
  standard: { members: 3, length: 1.2 },
  thorough: { members: 6, length: 2.4 },
}

/** Plans from the amount of data alone: the more there is, the wider and longer, and the less dropout. */
export function planFor(lessons: readonly Lesson[], effort: Effort): Plan {
  const curriculum = curriculumFor(lessons)
  const random = new Random(0)
  const examples = lessons.flatMap((lesson) => drawExamples(lesson, curriculum, random))
  const epochSize = examples.reduce((total, example) => total + exampleSize(example), 0)
  const large = lessons.length > 1500
  const { members, length } = exertion[effort]
  return {
    architecture: { width: large ? 96 : 64, heads: 4, layers: 2 },
    curriculum,
    members,
    steps: Math.round(length * clamp(Math.min(epochSize / 4, 150 * epochSize ** 0.26), 150, 3400)),
    batchSize: Math.round(clamp(20 * epochSize ** 0.36, 200, 1500)),
    learningRate: large ? 3e-3 : 5e-3,
    weightDecay: large ? 0.1 : 0.3,
    dropout: large ? 0.15 : 0.25,
    labelSmoothing: 0.1,
    reflexWeight: 0.5,
  }
}

/** With many languages, more are predicted from each set, so that each still gets its turns. */
function curriculumFor(lessons: readonly Lesson[]): Curriculum {
  const reflexesInSet = lessons.reduce((total, { reflexes }) => total + reflexes.length, 0) / lessons.length
  return {
    wholeShare: 0.3,
    withheldShare: 0.3,
    cognates: Math.round(clamp(reflexesInSet / 8, 2, 6)),
    reflexes: Math.round(clamp(reflexesInSet / 3, 3, 16)),
    unknownShare: 0.01,
  }
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value))
}
