import { clamp } from '../../../core/math/numbers.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import type { Advance, Hypothesis } from '../common/beam-search.ts'
import type { Vocabulary } from '../common/vocabulary.ts'
import { sourceSize, type Example, type Prompt } from './examples.ts'
import type { Runner } from './network.ts'
import { marks } from './tokens.ts'

/** A way to decode, with the contract of `beamSearch`. */
export type Search = (
  advance: Advance,
  maxLengths: readonly number[],
  width: number,
) => Promise<Hypothesis[][]>

/** The places, of all slots together, that a network is given at once. */
const chunkSize = 4000

/** Takes the likeliest token at every step, in one slot for each search. No word is empty. */
export const greedySearch: Search = async (advance, maxLengths) => {
  const words = maxLengths.map((maxLength) => ({
    maxLength,
    tokens: [] as number[],
    logProbability: 0,
    open: true,
  }))
  const last = new Int32Array(words.length).fill(marks.end)
  const parents = Int32Array.from(last.keys())
  while (words.some(({ open }) => open)) {
    const next = await advance(last, parents)
    const tokenCount = next.length / words.length
    words.forEach((word, slot) => {
      if (!word.open) return
      const scores = next.subarray(slot * tokenCount, (slot + 1) * tokenCount)
      let best = word.tokens.length > 0 ? marks.end : marks.end + 1
      for (let token = best + 1; token < tokenCount && word.tokens.length < word.maxLength; token++)
        if ((scores[token] as number) > (scores[best] as number)) best = token
      word.logProbability += scores[best] as number
      word.open = best !== marks.end
      if (word.open) word.tokens.push(best)
      last[slot] = best
    })
  }
  return words.map(({ tokens, logProbability }) => [{ tokens, logProbability }])
}

/** A word may be as long as the longest in training, or this much longer than those that it is written from. */
const maxGrowth = 4

export function lengthLimit(longestLearned: number): (prompt: Prompt) => number {
  return ({ source }) =>
    clamp(Math.max(...source.map(({ tokens }) => tokens.length)) + maxGrowth, longestLearned, maxWordLength)
}

/** A network with its weights. It takes any number of queries, and answers in their order. */
export class Decoder {
  readonly vocabulary: Vocabulary
  private readonly runner: Runner
  private readonly weights: Float32Array
  private readonly maxLength: (prompt: Prompt) => number

  constructor(
    runner: Runner,
    model: { vocabulary: Vocabulary; weights: Float32Array; maxLength: (prompt: Prompt) => number },
  ) {
    this.runner = runner
    this.vocabulary = model.vocabulary
    this.weights = model.weights
    this.maxLength = model.maxLength
  }

  /** The log-probability of each target. */
  score(examples: readonly Example[]): Promise<number[]> {
    return inChunks(examples, chunkSize, (chunk) => this.runner.score(this.weights, chunk))
  }

  /** Words for each prompt, made of segments only. */
  write(prompts: readonly Prompt[], search = greedySearch, width = 1): Promise<Hypothesis[][]> {
    const { tokenCount, firstSegment } = this.vocabulary
    return inChunks(prompts, chunkSize / width, async (chunk) => {
      const step = await this.runner.start(this.weights, chunk, width)
      let started = false
      const advance: Advance = async (tokens, parents) => {
        const next = await step(started ? tokens : tokens.map(() => marks.start), parents)
        started = true
        for (let offset = 0; offset < next.length; offset += tokenCount)
          next.fill(-Infinity, offset + marks.end + 1, offset + firstSegment)
        return next
      }
      const maxLengths = chunk.map(this.maxLength)
      return search(advance, maxLengths, width)
    })
  }
}

/** Answers the longest prompts first, in chunks that take at most `budget` places once padded. */
async function inChunks<Query extends Prompt, Answer>(
  queries: readonly Query[],
  budget: number,
  answer: (chunk: Query[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const sorted = queries
    .map((query, index) => ({ query, index, size: sourceSize(query) }))
    .sort((left, right) => right.size - left.size)
  const answers = new Array<Answer>(queries.length)
  for (let start = 0; start < sorted.length;) {
    const chunk = sorted.slice(start, start + Math.ceil(budget / (sorted[start]?.size ?? 1)))
    const found = await answer(chunk.map(({ query }) => query))
    chunk.forEach(({ index }, place) => (answers[index] = found[place] as Answer))
    start += chunk.length
  }
  return answers
}
