import { UserError } from '../../core/errors.ts'
import {
  type DeviceChoice,
  fewestForNetworks,
  type Knob,
  type Options,
  type TrainingData,
  type TrainingSettings,
} from '../../core/training/settings.ts'
import { augmented } from './common/augmentation.ts'
import { loadPair, predictorPrefix, rerankingKnobs, trainPair } from './pairing/pair.ts'
import { rerankingPresets } from './pairing/presets.ts'
import { aside, once, stageOf } from './common/stages.ts'
import { findPredictor, findSystem } from './registry.ts'
import type { Learner, Model, Monitor, ReflexPredictor, System } from './types.ts'
import { hasTooFew } from './urform/stand-in.ts'
import { urform } from './urform/system.ts'
import { inCanonicalOrder } from './witnesses/witnesses.ts'

type Choice = Pick<TrainingSettings, 'system' | 'predictor'>

/** What a choice of system and reflex predictor comes to. */
export interface Recipe {
  system: System
  /** Null where the system ranks its candidates in its own way. */
  predictor: Learner<ReflexPredictor> | null
  knobs: Knob[]
  presets: Map<string, Options>
}

export function recipeOf(choice: Choice): Recipe {
  const system = findSystem(choice.system)
  const name = choice.predictor ?? system.predictor
  const predictor = name === undefined ? null : findPredictor(name)
  const presets = new Map(Object.entries(system.presets ?? {}))
  for (const [preset, options] of Object.entries(predictor?.presets ?? {})) {
    const prefixed = Object.entries(options).map(([knob, value]) => [predictorPrefix + knob, value] as const)
    const reranking = predictor && rerankingPresets[predictor.name]?.[preset]
    presets.set(preset, { ...presets.get(preset), ...Object.fromEntries(prefixed), ...reranking })
  }
  const predictorKnobs = (predictor?.knobs ?? []).map((knob) => ({
    ...knob,
    name: predictorPrefix + knob.name,
  }))
  const knobs = [...(system.knobs ?? []), ...(predictor ? rerankingKnobs : []), ...predictorKnobs]
  return { system, predictor, knobs, presets }
}

/** The preset's options, replaced by those that were set. Throws a `UserError` for one that does not fit. */
export function optionsOf({ knobs, presets }: Recipe, { preset, options = {} }: TrainingSettings): Options {
  const listed = (kind: string, names: string[]): string =>
    names.length > 0 ? `Its ${kind}s are: ${names.join(', ')}.` : `It has no ${kind}s.`
  if (preset !== undefined && !presets.has(preset)) {
    throw new UserError(`This system has no preset "${preset}". ${listed('preset', [...presets.keys()])}`)
  }
  for (const [name, value] of Object.entries(options)) {
    const knob = knobs.find((each) => each.name === name)
    if (!knob)
      throw new UserError(
        `This system has no option "${name}". ${listed(
          'option',
          knobs.map((each) => each.name),
        )}`,
      )
    checkValue(knob, value)
  }
  return { ...(preset === undefined ? {} : presets.get(preset)), ...options }
}

export async function trainSystem(
  given: TrainingData,
  settings: TrainingSettings,
  whole: Monitor,
): Promise<Model> {
  const recipe = recipeOf(settings)
  const resolved = { ...settings, options: optionsOf(recipe, settings) }
  const data = await prepared(
    recipe.system,
    settings.augment
      ? await augment(inCanonicalOrder(given), settings, aside(stageOf(whole, 'augment', 0, 0.2)))
      : given,
  )
  const monitor = settings.augment ? stageOf(whole, 'augmented', 0.2, 1) : whole
  return recipe.predictor
    ? trainPair(recipe.system, recipe.predictor, data, resolved, monitor)
    : recipe.system.train(data, resolved, monitor)
}

export async function updateSystem(
  saved: Uint8Array,
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
): Promise<Model> {
  const system = findSystem(settings.system)
  if (!system.update) throw new UserError(`A model of the system ${system.name} cannot be updated.`)
  return system.update(saved, await prepared(system, data), settings, monitor)
}

/** One of the `parts` of a system that has them, trained anew or updated `from` a saved model. */
export async function trainSystemPart(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  part: number,
  from?: Uint8Array,
): Promise<Uint8Array> {
  const recipe = recipeOf(settings)
  const resolved = { ...settings, options: optionsOf(recipe, settings) }
  return recipe.system.parts!.train(await prepared(recipe.system, data), resolved, monitor, part, from)
}

export function loadSystem(choice: Choice, saved: Uint8Array, device: DeviceChoice): Promise<Model> {
  const { system, predictor } = recipeOf(choice)
  return predictor ? loadPair(system, predictor, saved, device) : system.load(saved, device)
}

async function prepared(system: System, given: TrainingData): Promise<TrainingData> {
  const data = inCanonicalOrder(given)
  if (!system.weighsSubgroups || !data.subgroups?.length) return { ...data, subgroups: [] }
  return { ...data, subgroups: (await import('./correspondence/weighting.ts')).helpfulSubgroups(data) }
}

/** A quick run of the default system, on the training sets alone, predicts their missing reflexes. */
async function augment(
  data: TrainingData,
  { seed, device }: TrainingSettings,
  monitor: Monitor,
): Promise<TrainingData> {
  if (hasTooFew(data))
    throw new UserError(`Filling in the missing reflexes takes ${fewestForNetworks} protoforms or more.`)
  const { cognates } = await once(
    monitor,
    () =>
      urform.train(
        { train: data.train, dev: [] },
        { system: urform.name, effort: 'quick', seed, device },
        monitor,
      ),
    (saved) => urform.load(saved, device),
  )
  if (!cognates) throw new Error('The default system does not predict cognates.')
  return { ...data, train: await augmented(data.train, cognates) }
}

function checkValue(knob: Knob, value: number | boolean): void {
  if (knob.kind === 'switch') {
    if (typeof value !== 'boolean') throw new UserError(`The option ${knob.name} must be true or false.`)
    return
  }
  const whole = knob.kind === 'integer'
  if (
    typeof value !== 'number' ||
    !(value >= knob.least && value <= knob.most) ||
    (whole && !Number.isInteger(value))
  ) {
    throw new UserError(
      `The option ${knob.name} must be a ${whole ? 'whole ' : ''}number from ${knob.least} to ${knob.most}.`,
    )
  }
}
