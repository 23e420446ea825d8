import type { Effort, Options } from '../../../core/training/settings.ts'

export interface Schedule {
  steps: number
  batchSize: number
  learningRate: number
  /** Whether each tensor's rate is multiplied by its size. */
  relativeRate: boolean
  warmupSteps: number
  weightDecay: number
  dropout: number
  /** The steps between two checks on the dev sets. */
  checkEvery: number
  /** How many checks in a row may bring no gain. */
  patience: number
  /** The most dev sets that a check reads. */
  devSets: number
  devBeams: number
}

/** How many tokens a training reads in all, unless that would take more epochs than these. */
const budgets = {
  quick: { tokens: 200_000, epochs: 10, checks: 2, devSets: 200 },
  standard: { tokens: 1_400_000, epochs: 30, checks: 6, devSets: 600 },
  thorough: { tokens: 5_000_000, epochs: 60, checks: 12, devSets: 1000 },
} satisfies Record<Effort, object>

/** With fewer epochs than this, a model has no time to learn its examples by heart. */
const epochsForDropout = 12

export const defaults = { rank: 16, batchSize: 16, promptLength: 256, beams: 10 }

export function scheduleOf(
  data: { examples: number; tokens: number },
  effort: Effort,
  options: Options,
): Schedule {
  const budget = budgets[effort]
  const number = (name: string, otherwise: number): number => Number(options[name] ?? otherwise)
  const batchSize = Math.min(number('batchSize', defaults.batchSize), data.examples)
  const stepsInEpoch = Math.ceil(data.examples / batchSize)
  const epochs = number('epochs', Math.min(budget.epochs, budget.tokens / data.tokens))
  const steps = Math.ceil(epochs * stepsInEpoch)
  const relativeRate = options.plainRate !== true
  return {
    steps,
    batchSize,
    learningRate: number('learningRate', relativeRate ? 0.01 : 0.001),
    relativeRate,
    warmupSteps: number('warmupSteps', Math.ceil(steps / 20)),
    weightDecay: number('weightDecay', 0),
    dropout: number('dropout', epochs < epochsForDropout ? 0 : 0.1),
    checkEvery: options.epochs === undefined ? Math.ceil(steps / budget.checks) : stepsInEpoch,
    patience: number('patience', 3),
    devSets: options.allDevSets ? Infinity : budget.devSets,
    devBeams: number('devBeams', 1),
  }
}

/** The rate of a step, counted from 0. It rises evenly, then falls evenly: a polynomial schedule of power 1. */
export function rateAt(step: number, { steps, warmupSteps, learningRate }: Schedule): number {
  return (
    learningRate * (step < warmupSteps ? (step + 1) / warmupSteps : (steps - step) / (steps - warmupSteps))
  )
}
