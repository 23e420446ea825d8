import type { Logistic } from '../../core/math/logistic.ts'
import {
  fewestToTrain,
  type Knob,
  type Options,
  type TrainingData,
  type TrainingSettings,
} from '../../core/training/settings.ts'
import { optionsOf, recipeOf } from '../models/recipe.ts'
import { predictors, systems, usualCosts } from '../models/registry.ts'
import type { Costs } from '../models/types.ts'

type Described = { name: string; description: string; unsupervised?: boolean }
type Choice = Pick<TrainingSettings, 'system' | 'predictor'>

const describe = ({ name, description, unsupervised }: Described): Described => ({
  name,
  description,
  unsupervised,
})

export const describeSystems = (): Described[] => systems.map(describe)
export const describePredictors = (): Described[] => predictors.map(describe)

/** What a user can set for a choice of system, and the reflex predictor that it would rerank by. */
export function describeRecipe(choice: Choice): {
  predictor: string | null
  knobs: Knob[]
  presets: Record<string, Options>
} {
  const { predictor, knobs, presets } = recipeOf(choice)
  return { predictor: predictor?.name ?? null, knobs, presets: Object.fromEntries(presets) }
}

/** Refuses an unknown system, predictor, preset or option before a worker is started for it. */
export function checkSettings(settings: TrainingSettings): void {
  optionsOf(recipeOf(settings), settings)
}

/** Whether its predicted reflexes are its own work, and so fit to be scored under its name. */
export function predictsReflexes(choice: Choice): boolean {
  const { system, predictor } = recipeOf(choice)
  return predictor !== null || !system.borrowsReflexes
}

/** Whether it is small enough for each of several workers to load it and propose. */
export function proposesInParallel({ system, predictor }: Choice): boolean {
  return !predictor && systems.some((each) => each.name === system && (each.parts || each.learnsInSeconds))
}

/** Whether several workers may train it side by side. */
export function isDivisible({ system, predictor, augment }: TrainingSettings): boolean {
  return !predictor && !augment && systems.some(({ name, parts }) => name === system && parts)
}

/** A pair of models, or one that learned from filled-in sets, must be trained anew. */
export function canUpdate({ system, predictor, augment }: TrainingSettings): boolean {
  return !predictor && !augment && systems.some(({ name, update }) => name === system && update)
}

export function learnsInSeconds({ system, predictor, augment }: TrainingSettings): boolean {
  return !predictor && !augment && systems.some((each) => each.name === system && each.learnsInSeconds)
}

/** A system that is paired with another model takes longer than it knows. */
export function costsOf(settings: TrainingSettings, train: TrainingData['train']): Costs {
  const { system, predictor, augment, effort } = settings
  const own = predictor || augment ? undefined : systems.find(({ name }) => name === system)?.costs
  return (own ?? usualCosts)(train, effort)
}

export function protoformsNeeded(settings: TrainingSettings): number {
  const { system, predictor } = recipeOf(settings)
  return system.unsupervised && !predictor && !settings.augment ? 0 : fewestToTrain
}

export function tunesOnDev(choice: Choice): boolean {
  const { system, predictor } = recipeOf(choice)
  return predictor !== null || !system.untuned
}

/** A reflex predictor gives a system other scores than those that its fit was made for. */
export function generalFitOf(choice: Choice): Logistic | undefined {
  const { system, predictor } = recipeOf(choice)
  return predictor ? undefined : system.generalFit
}
