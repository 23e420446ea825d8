import { maxWordLength } from '../../../core/training/word-length.ts'
import { type Memory, memoryInputs, memoryOutputs } from '../../graph/attention.ts'
import { pick } from '../../graph/cross-entropy.ts'
import { gridFeeds } from '../../graph/grid.ts'
import { fixed, logSoftmax } from '../../graph/operations.ts'
import { Session, vector, type Device, type Feeds } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { beamSearch, type Advance, type Hypothesis } from '../common/beam-search.ts'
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
    const sessions = {
      score: await Session.open({ likelihoods }, device),
      encode: await Session.open(memoryOutputs('source', source), device),
      advance: await Session.open({ next: logSoftmax(logits), ...memoryOutputs('written', written) }, device),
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
   * and never moved: a slot's mask picks out its own ancestors.
   */
  private async startDecoding(prompts: readonly Prompt[], searches: number, width: number): Promise<Advance> {
    const [rows, slots] = [prompts.length, searches * width]
    const sources = layOut(prompts.map(({ source }) => [{ source, targets: [] }])).feeds
    const crossMask = mask(rows, slots, sources.sourceMask!.shape[3]!)
    const layout = prompts.map((_, row) => Array.from({ length: slots }, (_, slot) => row * slots + slot))
    const languages = new Int32Array(rows * slots)
    prompts.forEach((prompt, row) => {
      for (let slot = 0; slot < slots; slot++) {
        reveal(crossMask, row * slots + slot, 0, sourceSize(prompt.source))
        languages[row * slots + slot] = prompt.languages[Math.floor(slot / width)] ?? 0
      }
    })

    const states: Feeds[] = []
    for (const member of this.members) {
      const weights = vector(member)
      const encoded = await this.sessions.encode.run({ ...sources, weights })
      states.push({
        weights,
        crossMask,
        ...gridFeeds('target', layout, slots, rows * slots),
        ...gridFeeds('cross', layout, slots, rows * slots),
        targetLanguages: vector(languages),
        ...encoded,
        ...this.emptyPast(rows),
      })
    }

    let targetMask = mask(rows, slots, 1)
    let position = 0
    return async (tokens, parents) => {
      const [earlier, known] = [targetMask.data, 1 + position * slots]
      targetMask = mask(rows, slots, known + slots)
      parents.forEach((parent, slot) => {
        targetMask.data.set(earlier.subarray(parent * known, (parent + 1) * known), slot * (known + slots))
        reveal(targetMask, slot, known + (slot % slots), known + (slot % slots) + 1)
      })
      const targetPositions = vector(new Int32Array(tokens.length).fill(position++))
      const answers: Float32Array[] = []
      for (const [member, state] of states.entries()) {
        const { next, ...written } = await this.sessions.advance.run({
          ...state,
          targetTokens: vector(tokens),
          targetPositions,
          targetMask,
        })
        const past = Object.entries(written).map(([name, values]) => [
          name.replace('written', 'past'),
          values,
        ])
        states[member] = { ...state, ...Object.fromEntries(past) }
        answers.push(next?.data as Float32Array)
      }
      const next = meanProbability(answers)
      for (let index = unknownToken; index < next.length; index += next.length / tokens.length)
        next[index] = -Infinity
      return next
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
