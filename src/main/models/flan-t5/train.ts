import { z } from 'zod'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { deviceNames } from '../../../shared/training/devices.ts'
import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { DeviceChoice, TrainingData } from '../../../core/training/settings.ts'
import { chooseDevice, deviceFor } from '../../graph/devices.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import type { Device } from '../../graph/session.ts'
import { folderOf } from '../../pretrained/store.ts'
import { openTokenizer, unwritable, type Tokenizer } from '../../pretrained/tokenizer.ts'
import { labelled, requireProtoforms } from '../common/labelled.ts'
import { damaged } from '../common/saving.ts'
import { once, stageOf } from '../common/stages.ts'
import type { LearnerSettings, Monitor, Reconstructor, TrainedPart } from '../types.ts'
import { fit, trial, type FineTuningRun } from './fit.ts'
import { sizeOf, type Example } from './layout.ts'
import { maxTokens } from './network.ts'
import { pack, unpack } from './storage.ts'
import { defaults, scheduleOf } from './plan.ts'
import { marks, openPretrained, type Config } from './pretrained.ts'
import { lengthMargin, reconstructorOf } from './reconstructor.ts'
import { Text } from './text.ts'
import { Tuning } from './tuning.ts'
import { Decoder } from './decoder.ts'

const tokens = z.array(z.int().min(0)).min(1)

/** All that a saved model holds beside its tuned weights. */
const factsSchema = z.object({
  format: z.literal(1),
  pretrained: z.enum(['flan-t5-small', 'flan-t5-base']),
  rank: z.int().min(0),
  inputs: tokens,
  outputs: tokens,
  maxLength: z
    .int()
    .min(1)
    .max(maxTokens + lengthMargin),
  subwords: z.boolean(),
  promptLength: z.int().min(1).max(maxTokens),
  names: z.array(z.tuple([z.number(), z.string()])),
  inventory: z.array(z.tuple([z.string(), z.int().min(1)])),
})

type Facts = z.infer<typeof factsSchema>

/** A model, but for its tuned weights. */
interface Setting {
  facts: Facts
  config: Config
  tuning: Tuning
  text: Text
  device: Device
}

export function train(
  data: TrainingData,
  settings: LearnerSettings,
  whole: Monitor,
): Promise<TrainedPart<Reconstructor>> {
  const monitor = stageOf(whole, 'flan-t5', 0, 1)
  return once(
    monitor,
    () => tune(data, settings, monitor),
    (bytes) => load(bytes, settings.device),
  )
}

export async function load(bytes: Uint8Array, choice: DeviceChoice): Promise<TrainedPart<Reconstructor>> {
  const { facts, tensors } = unpackModel(bytes)
  const folder = folderOf(facts.pretrained)
  const pretrained = openPretrained(folder)
  const { config } = pretrained
  const tuning = new Tuning(pretrained, facts)
  if (
    !tuning.fits(tensors) ||
    [...facts.inputs, ...facts.outputs].some((token) => token >= config.vocab_size)
  )
    throw damaged()
  const text = new Text(openTokenizer(folder), facts)
  return partOf({ facts, config, tuning, text, device: await chooseDevice(choice) }, tensors)
}

async function tune(
  data: TrainingData,
  settings: LearnerSettings,
  monitor: Monitor,
): Promise<TrainedPart<Reconstructor>> {
  const { effort, seed, options } = settings
  const name = options.base ? 'flan-t5-base' : 'flan-t5-small'
  const folder = folderOf(name)
  const sets = labelled(data.train)
  requireProtoforms(sets.length)
  const [pretrained, tokenizer] = [openPretrained(folder), openTokenizer(folder)]
  const { config } = pretrained
  noteUnwritable(tokenizer, [...data.train, ...data.dev], monitor)

  const segments = sets.flatMap(({ protoform }) => protoform ?? [])
  const conventions = {
    subwords: options.subwords === true,
    promptLength: Number(options.promptLength ?? defaults.promptLength),
    names: [...(data.names ?? [])],
    inventory: [...Map.groupBy(segments, (segment) => segment)].map(
      ([segment, { length }]): [string, number] => [segment, length],
    ),
  }
  const text = new Text(tokenizer, conventions)
  const examples = sets.map((set) => exampleOf(set, text))
  const targets = examples.flatMap((example) => example.targets)
  const written = options.wholeVocabulary
    ? Array(config.vocab_size).keys()
    : [...targets.flat(), ...text.letters(segments)]
  const facts: Facts = {
    ...conventions,
    format: 1,
    pretrained: name,
    rank: options.full ? 0 : Number(options.rank ?? defaults.rank),
    inputs: [...new Set([marks.start, ...targets.flat(), ...examples.flatMap(({ source }) => source)])],
    outputs: [...new Set([marks.end, marks.unknown, ...written])],
    maxLength: targets.reduce((most, { length }) => Math.max(most, length), 0) + lengthMargin,
  }
  const size = { examples: examples.length, tokens: examples.reduce((sum, each) => sum + sizeOf(each), 0) }
  const schedule = scheduleOf(size, effort, options)
  const tuning = new Tuning(pretrained, facts)
  const timed = (device: Device): AsyncIterable<unknown> =>
    trial({ tuning, schedule, examples, seed, device })
  const device = await deviceFor(settings.device, timed, monitor.touches)
  const way = facts.rank > 0 ? 'with low-rank adapters' : 'in full'
  monitor.note(`Tuning ${name} ${way} on ${deviceNames[device]}, for at most ${schedule.steps} steps.`)

  const setting = { facts, config, tuning, text, device }
  const dev = labelled(data.dev).slice(0, schedule.devSets)
  const check = dev.length > 0 ? checkOn(dev, schedule.devBeams, setting) : undefined
  const run = { tuning, schedule, examples, seed, device, check }
  return partOf(setting, await fit({ ...run, identity: { facts, dev }, outside: facts.rank === 0 }, monitor))
}

function exampleOf(set: CognateSet, text: Text): Example {
  return { source: text.prompt(set), targets: [text.word(set.protoform ?? []).slice(0, maxTokens - 1)] }
}

/** Cov1 and the loss for each token. With one beam, one pass over the right answers gives both. */
function checkOn(dev: readonly CognateSet[], beams: number, setting: Setting): FineTuningRun['check'] {
  const { facts, text } = setting
  const examples = dev.map((set) => exampleOf(set, text))
  const answers = examples.reduce((sum, example) => sum + sizeOf(example) - example.source.length, 0)
  return async (tuned) => {
    const decoder = await decoderOf(setting, tuned)
    try {
      const readings = await decoder.read(examples)
      const found = beams > 1 && (await reconstructorOf(decoder, text, facts, beams).reconstruct(dev, 1))
      const right = dev.filter(({ protoform }, at) =>
        found ? sameWord(found[at]?.[0]?.segments ?? [], protoform ?? []) : readings[at]?.isGreedy,
      )
      const devLoss = -readings.reduce((sum, { logProbability }) => sum + logProbability, 0) / answers
      return { devAccuracy: right.length / dev.length, devLoss }
    } finally {
      await decoder.close()
    }
  }
}

async function decoderOf({ facts, config, tuning, device }: Setting, tuned: NamedValues): Promise<Decoder> {
  return Decoder.open(config, await tuning.merge(tuned), facts.outputs, device)
}

async function partOf(setting: Setting, tuned: NamedValues): Promise<TrainedPart<Reconstructor>> {
  const { facts, text, device } = setting
  return {
    part: reconstructorOf(await decoderOf(setting, tuned), text, facts, defaults.beams),
    device,
    save: () => pack(facts, tuned, facts.rank === 0).bytes,
  }
}

function noteUnwritable(tokenizer: Tokenizer, sets: readonly CognateSet[], monitor: Monitor): void {
  const words = sets.flatMap(({ protoform, reflexes }) => [
    protoform ?? [],
    ...reflexes.map(({ segments }) => segments),
  ])
  const lost = unwritable(tokenizer, new Set(words.flat()))
  if (lost.length === 0) return
  const shown = lost.map((character) => character.replace(/^\p{M}/u, '◌$&')).join(' ')
  monitor.note(
    `Flan-T5’s tokenizer cannot write these characters, so the model will confuse them with others: ${shown}`,
  )
}

function unpackModel(bytes: Uint8Array): { facts: Facts; tensors: NamedValues } {
  try {
    return unpack(factsSchema, bytes)
  } catch (cause) {
    throw cause instanceof UserError ? cause : damaged(cause)
  }
}
