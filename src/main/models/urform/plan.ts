import type { Effort } from '../../../core/training.ts'
import type { Curriculum, Lesson } from './lessons.ts'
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

export function planFor(lessons: readonly Lesson[], effort: Effort): Plan {
  return {
    architecture: { width: lessons.length > 1000 ? 96 : 64, heads: 4, layers: 2 },
    curriculum: { wholeShare: 0.3, withheldShare: 0.3, cognates: 1, reflexes: 3, unknownShare: 0.01 },
    members: 1,
    steps: effort === 'quick' ? 1500 : 6000,
    batchSize: lessons.length > 1000 ? 1500 : 800,
    learningRate: 3e-3,
    weightDecay: 0.1,
    dropout: 0.15,
    labelSmoothing: 0.1,
    reflexWeight: 0.5,
  }
}
