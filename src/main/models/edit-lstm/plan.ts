import type { Effort, Knob, Options } from '../../../core/training/settings.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'

/** No family has more different segments; a table that does is not split into sounds. */
export const maxSegments = 2000

/** A radius that takes in any word with its boundaries. */
export const wholeWord = maxWordLength + 1

export const maxWidth = 256
export const maxCandidates = 2000
const everySet = 1_000_000

export interface Plan {
  /** Of embeddings and states. */
  width: number
  radius: number
  /** Without any, the model is the count-table start. */
  rounds: number
  firstSteps: number
  steps: number
  learningRate: number
  weightDecay: number
  candidates: number
  sets: number
}

export const knobs: readonly (Knob & { name: keyof Plan })[] = [
  {
    name: 'width',
    label: 'Width of embeddings and states',
    kind: 'integer',
    least: 2,
    most: maxWidth,
    search: { least: 16, most: 96, step: 16 },
  },
  {
    name: 'radius',
    label: 'Context radius, in segments',
    kind: 'integer',
    least: 0,
    most: wholeWord,
    search: { least: 0, most: 10 },
  },
  { name: 'rounds', label: 'Rounds (0 for count tables alone)', kind: 'integer', least: 0, most: 100 },
  { name: 'firstSteps', label: 'Steps in the first round', kind: 'integer', least: 1, most: 500 },
  {
    name: 'steps',
    label: 'Steps in each later round',
    kind: 'integer',
    least: 1,
    most: 500,
    search: { least: 2, most: 30 },
  },
  { name: 'learningRate', label: 'Learning rate', kind: 'number', least: 0.00001, most: 0.1 },
  { name: 'weightDecay', label: 'Weight decay', kind: 'number', least: 0, most: 1 },
  { name: 'candidates', label: 'Candidates for each draw', kind: 'integer', least: 10, most: maxCandidates },
  { name: 'sets', label: 'Most sets to learn from', kind: 'integer', least: 10, most: everySet },
]

const he: Plan = {
  width: 50,
  radius: wholeWord,
  rounds: 10,
  firstSteps: 8,
  steps: 5,
  learningRate: 0.01,
  weightDecay: 0,
  candidates: 500,
  sets: everySet,
}

export const presets: Readonly<Record<string, Options>> = {
  he: { ...he },
  dinu: { ...he, width: 64, radius: 10, rounds: 8, firstSteps: 30, steps: 30, weightDecay: 0.01 },
}

/** With He et al.'s few steps, the networks did worse on dev sets than the count tables that they start from. */
const longerRounds = { firstSteps: 40, steps: 10 }

const byEffort: Record<Effort, Partial<Plan>> = {
  quick: { width: 32, rounds: 4, candidates: 60, sets: 700 },
  standard: { rounds: 6, candidates: 150, sets: 1500 },
  thorough: { sets: 5000 },
}

/** The options have been checked against the knobs. */
export function planOf(effort: Effort, options: Options = {}): Plan {
  return { ...he, ...longerRounds, ...byEffort[effort], ...options }
}
