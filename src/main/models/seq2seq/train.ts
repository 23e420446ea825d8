import { deviceNames } from '../../../shared/training/devices.ts'
import type { DeviceChoice, TrainingData } from '../../../core/training/settings.ts'
import { chooseDevice, deviceFor } from '../../graph/devices.ts'
import { labelled, requireProtoforms } from '../common/labelled.ts'
import type { LearnerSettings, Monitor, TrainedPart } from '../types.ts'
import { examplesOf, sourceSize } from './examples.ts'
import { fit, trial } from './fit.ts'
import type { NetworkRecipe } from './network.ts'
import { kindOf, modelFromBytes, modelToBytes } from './saved.ts'
import { vocabularyOf } from './tokens.ts'
import { lengthLimit, Decoder } from './decoder.ts'

/** Puts a trained network behind an interface, as `reconstructorOf` and `predictorOf` do. */
export type Wrap<Shape, Part> = (decoder: Decoder, shape: Shape) => Part

const maxDevSets = 1000

/** A network may write words of this length, or as long as the longest that it learnt from. */
const leastMaxLength = 15

export async function trainPart<Shape, Part>(
  recipe: NetworkRecipe<Shape>,
  wrap: Wrap<Shape, Part>,
  data: TrainingData,
  { effort, seed, options, device: choice }: LearnerSettings,
  monitor: Monitor,
): Promise<TrainedPart<Part>> {
  const sets = labelled(data.train)
  requireProtoforms(sets.length)
  const vocabulary = vocabularyOf(sets)
  const examples = examplesOf(recipe.task, sets, vocabulary)
  const size = {
    sets: sets.length,
    examples: examples.length,
    sourcePlaces: examples.reduce((total, example) => total + sourceSize(example), 0),
    targetPlaces: examples.reduce((total, { target }) => total + target.length + 1, 0),
    tokenCount: vocabulary.tokenCount,
  }
  const { shape, schedule } = recipe.plan(size, effort, options)
  const network = recipe.build(shape, vocabulary)
  const dev = examplesOf(recipe.task, labelled(data.dev).slice(0, maxDevSets), vocabulary)
  const run = { name: kindOf(recipe), network, shape, schedule, examples, sets: sets.length, dev, seed }
  const device = await deviceFor(choice, (each) => trial({ ...run, device: each }), monitor.touches)
  monitor.note(`Training on ${deviceNames[device]}.`)

  const runner = await network.open(device)
  const maxLength = examples.reduce((most, { target }) => Math.max(most, target.length), leastMaxLength)
  const decoderOf = (weights: Float32Array): Decoder =>
    new Decoder(runner, { vocabulary, weights, maxLength: lengthLimit(maxLength) })
  const weights = await fit({ ...run, device }, decoderOf, monitor)
  return {
    part: wrap(decoderOf(weights), shape),
    device,
    save: () => modelToBytes(recipe, { shape, vocabulary, maxLength, weights }),
  }
}

export async function loadPart<Shape, Part>(
  recipe: NetworkRecipe<Shape>,
  wrap: Wrap<Shape, Part>,
  bytes: Uint8Array,
  choice: DeviceChoice,
): Promise<TrainedPart<Part>> {
  const { saved, network } = modelFromBytes(recipe, bytes)
  const device = await chooseDevice(choice)
  const decoder = new Decoder(await network.open(device), {
    ...saved,
    maxLength: lengthLimit(saved.maxLength),
  })
  return { part: wrap(decoder, saved.shape), device, save: () => modelToBytes(recipe, saved) }
}
