import { maxWordLength } from '../../../core/training/word-length.ts'
import { type Memory, memoryInputs, memoryOutputs } from '../../graph/attention.ts'
import { pick } from '../../graph/cross-entropy.ts'
import { gridFeeds } from '../../graph/grid.ts'
import { fixed, logSoftmax } from '../../graph/operations.ts'
import { Session, vector, type Device, type Feeds } from '../../graph/session.ts'
import { input, type Tensor } from '../../graph/tensor.ts'
import { beamSearch, type AdvanceLive, type Hypothesis } from '../common/beam-search.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { Form, Vocabulary } from '../common/vocabulary.ts'
import { layOut, mask, reveal } from './layout.ts'
import { exampleSize, sourceSize, targetSize, type Example } from './examples.ts'
import { pack } from './packing.ts'
import { Transformer, type Architecture } from './transformer.ts'
import { unknownToken } from './tokens.ts'

/** A source, and the languages in which to write a word from it. */
export interface Prompt {
  source: readonly Form[]
  languages: readonly number[]
}

/** These bound the memory of one run: the places in it, the places of one example, and the slots of one row. */
const runSizes: Record<Device, number> = { cpu: 2048, cuda: 8192, webgpu: 8192 }
const targetsSize = 96
const rowSlots = 16

/** Finished rows are dropped, which takes a copy, when less than this share of the rows is left. */
const keptShare = 0.75

/** How much longer than the longest word of its source a written word may be. */
const maxGrowth = 10

/** One or more trained Transformers of one shape, which answer with the mean of their probabilities. */
export class Ensemble {
  private readonly architecture: Architecture
  private readonly sessions: { score: Session<'likelihoods'>; encode: Session; advance: Session }
  private readonly members: readonly Float32Array[]
  private readonly runSize: number

  private constructor(
    architecture: Architecture,
    sessions: Ensemble['sessions'],
    members: readonly Float32Array[],
    runSize: number,
  ) {
    this.architecture = architecture
    this.sessions = sessions
    this.members = members
    this.runSize = runSize
  }

  static async open(
    architecture: Architecture,
    vocabulary: Vocabulary,
    members: readonly Float32Array[],
    device: Device,
  ): Promise<Ensemble> {
    const transformer = new Transformer(architecture, vocabulary)
    const source = transformer.encode()
    const whole = transformer.decode(source)
    const likelihoods = pick(logSoftmax(whole.logits), input('expected', [null], 'int32'))
    const { logits, written } = transformer.decode(
      memoryInputs('source', shapesOf(source)),
      memoryInputs('past', shapesOf(whole.written)),
    )
    const open = <Name extends string>(outputs: Record<Name, Tensor>): Promise<Session<Name>> =>
      Session.open(outputs, device, { adapts: true })
    const sessions = {
      score: await open({ likelihoods }),
      encode: await open(memoryOutputs('source', source)),
      advance: await open<string>({ next: logSoftmax(logits), ...memoryOutputs('written', written) }),
    }
    return new Ensemble(architecture, sessions, members, runSizes[device])
  }

  /** The same compiled graphs with other weights. */
  with(members: readonly Float32Array[]): Ensemble {
    return new Ensemble(this.architecture, this.sessions, members, this.runSize)
  }

  /** The log-probability of each target of each example. */
  async score(examples: readonly Example[]): Promise<number[][]> {
    const pieces = examples.map(({ source, targets }) =>
      chunksWithin(targets, targetsSize, (form) => targetSize([form])).map((some) => ({
        source,
        targets: some,
      })),
    )
    const bySize = pieces.flat().sort((first, second) => exampleSize(first) - exampleSize(second))
    const scores = new Map<Example, number[]>()
    for (const run of chunksWithin(bySize, this.runSize, exampleSize)) {
      const { feeds, starts } = layOut(pack(run))
      const answers: Float32Array[] = []
      for (const weights of this.members) {
        answers.push((await this.sessions.score.run({ ...feeds, weights: vector(weights) })).likelihoods.data)
      }
      const likelihoods = meanProbability(answers)
      for (const [piece, places] of starts) {
        const spans = piece.targets.map((form, target) =>
          likelihoods.subarray(places[target]).subarray(0, targetSize([form])),
        )
        scores.set(
          piece,
          spans.map((span) => span.reduce((total, each) => total + each, 0)),
        )
      }
    }
    return pieces.map((parts) => parts.flatMap((piece) => scores.get(piece) ?? []))
  }

  /** For each language of each prompt, the `width` likeliest words that a beam search finds. */
  async write(prompts: readonly Prompt[], width: number): Promise<Hypothesis[][][]> {
    const pieces = prompts.map(({ source, languages }) =>
      chunksWithin(languages, rowSlots, () => width).map((some) => ({ source, languages: some })),
    )
    const cost = (prompt: Prompt): number =>
      sourceSize(prompt.source) + prompt.languages.length * width * maxLength(prompt)
    const byCost = pieces.flat().sort((first, second) => cost(first) - cost(second))
    const found = new Map<Prompt, Hypothesis[][]>()
    for (const run of chunksWithin(byCost, 4 * this.runSize, cost)) {
      const searches = Math.max(...run.map(({ languages }) => languages.length))
      const maxLengths = run.flatMap((prompt) =>
        Array.from({ length: searches }, (_, search) =>
          search < prompt.languages.length ? maxLength(prompt) : 0,
        ),
      )
      const words = await beamSearch(await this.startDecoding(run, searches, width), maxLengths, width)
      run.forEach((prompt, row) =>
        found.set(prompt, words.slice(row * searches, row * searches + prompt.languages.length)),
      )
    }
    return pieces.map((parts) => parts.flatMap((piece) => found.get(piece) ?? []))
  }

  /**
   * Encodes each prompt once, as a row. The keys and values of all that its slots write are appended to the row
   * and never moved: a slot's mask picks out its own ancestors. Only live slots are computed, and a row is dropped
   * once it has none.
   */
  private async startDecoding(
    prompts: readonly Prompt[],
    searches: number,
    width: number,
  ): Promise<AdvanceLive> {
    const slots = searches * width
    const sources = layOut(prompts.map(({ source }) => [{ source, targets: [] }])).feeds
    const sizes = prompts.map(({ source }) => sourceSize(source))
    let memories: Feeds[] = []
    for (const member of this.members) {
      const encoded = await this.sessions.encode.run({ ...sources, weights: vector(member) })
      memories.push({ ...encoded, ...this.emptyPast(prompts.length) })
    }

    let held = [...prompts.keys()]
    let ancestors = new Map<number, readonly number[]>()
    let [position, known] = [0, 1]
    let next: Float32Array | undefined
    return async (tokens, parents, live) => {
      const promptOf = (place: number): number => Math.floor(live[place]! / slots)
      const byPrompt = Map.groupBy(live.keys(), promptOf)
      if (byPrompt.size < keptShare * held.length) {
        const kept = [...byPrompt.keys()].map((prompt) => held.indexOf(prompt))
        memories = memories.map((memory) => withRows(memory, kept))
        held = [...byPrompt.keys()]
      }
      const layout = held.map((prompt) => byPrompt.get(prompt) ?? [])
      const columns = Math.max(...layout.map((places) => places.length))
      const targetMask = mask(held.length, columns, known + columns)
      const crossMask = mask(held.length, columns, sources.sourceMask!.shape[3]!)
      const earlier = ancestors
      ancestors = new Map()
      layout.forEach((places, row) =>
        places.forEach((place, column) => {
          const [slot, query] = [live[place]!, row * columns + column]
          const path = [...(earlier.get(parents[slot]!) ?? []), known + column]
          ancestors.set(slot, path)
          for (const key of path) targetMask.data[query * (known + columns) + key] = 0
          reveal(crossMask, query, 0, sizes[held[row]!]!)
        }),
      )
      known += columns
      const languageOf = (slot: number, place: number): number =>
        prompts[promptOf(place)]!.languages[Math.floor((slot % slots) / width)]!
      const feeds = {
        targetTokens: vector(Int32Array.from(live.map((slot) => tokens[slot]!))),
        targetLanguages: vector(Int32Array.from(live.map(languageOf))),
        targetPositions: vector(new Int32Array(live.length).fill(position++)),
        ...gridFeeds('target', layout, columns, live.length),
        ...gridFeeds('cross', layout, columns, live.length),
        targetMask,
        crossMask,
      }

      const answers: Float32Array[] = []
      for (const [member, memory] of memories.entries()) {
        const weights = vector(this.members[member]!)
        const { next, ...written } = await this.sessions.advance.run({ ...memory, ...feeds, weights })
        const past = Object.entries(written).map(([name, values]) => [
          name.replace('written', 'past'),
          values,
        ])
        memories[member] = { ...memory, ...Object.fromEntries(past) }
        answers.push(next!.data)
      }
      const found = meanProbability(answers)
      const tokenCount = found.length / live.length
      const bySlot = (next ??= new Float32Array(tokens.length * tokenCount))
      live.forEach((slot, place) => {
        bySlot.set(found.subarray(place * tokenCount, (place + 1) * tokenCount), slot * tokenCount)
        bySlot[slot * tokenCount + unknownToken] = -Infinity
      })
      return bySlot
    }
  }

  /** A past of one place, which stays hidden; not every device takes a tensor with none. */
  private emptyPast(rows: number): Feeds {
    const { width, heads, layers } = this.architecture
    const zeros = { data: new Float32Array(rows * width), shape: [rows, heads, 1, width / heads] }
    const names = [...Array(layers).keys()].flatMap((layer) => [`past.${layer}.keys`, `past.${layer}.values`])
    return Object.fromEntries(names.map((name) => [name, zeros]))
  }
}

function maxLength({ source }: Prompt): number {
  return Math.min(maxWordLength, Math.max(0, ...source.map(({ tokens }) => tokens.length)) + maxGrowth)
}

function withRows(feeds: Feeds, rows: readonly number[]): Feeds {
  const entries = Object.entries(feeds).map(([name, { data, shape }]) => {
    const size = data.length / shape[0]!
    const kept = new Float32Array(rows.length * size)
    rows.forEach((row, place) => kept.set(data.subarray(row * size, (row + 1) * size), place * size))
    return [name, { data: kept, shape: shape.with(0, rows.length) }]
  })
  return Object.fromEntries(entries)
}

function shapesOf(memories: readonly Memory[]): (number | null)[][] {
  return memories.map(({ keys }) => [null, fixed(keys.length(1)), null, fixed(keys.length(3))])
}

/** Averages the members' probabilities, which come and go as logarithms. */
function meanProbability(answers: readonly Float32Array[]): Float32Array {
  const first = answers[0] as Float32Array
  if (answers.length === 1) return first
  return first.map((_, index) => {
    let total = 0
    for (const answer of answers) total += Math.exp(answer[index] as number)
    return Math.log(total / answers.length)
  })
}
