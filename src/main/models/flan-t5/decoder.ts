import { memoryInputs, memoryOutputs } from '../../graph/attention.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import { Session, type Device, type Feeds, type Values } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { beamSearch, boundary, type Advance, type Hypothesis } from '../common/beam-search.ts'
import { chunksWithin } from '../common/chunks.ts'
import { placesOf, sizeOf, sourceFeeds, targetFeeds, type Example, type Place } from './layout.ts'
import { T5 } from './network.ts'
import { marks, type Config } from './pretrained.ts'
import { outputRows } from './tuning.ts'

/** How many tokens, and how many beams, go through the network at once. */
const chunkTokens = 1024
const chunkBeams = 240

/** How a model takes a given word. */
export interface Reading {
  logProbability: number
  /** Whether each of its tokens was the likeliest, so that greedy decoding would write it. */
  isGreedy: boolean
}

/** Runs a whole T5, whose output layer keeps the tokens `outputs`. Its graphs hold no weights, and copy none. */
export class Decoder {
  private readonly config: Config
  private readonly weights: NamedValues
  private readonly outputs: readonly number[]
  private readonly sessions: Record<'encoder' | 'decoder', Session>

  private constructor(
    config: Config,
    weights: NamedValues,
    outputs: readonly number[],
    sessions: Decoder['sessions'],
  ) {
    this.config = config
    this.weights = weights
    this.outputs = outputs
    this.sessions = sessions
  }

  static async open(
    config: Config,
    weights: NamedValues,
    outputs: readonly number[],
    device: Device,
  ): Promise<Decoder> {
    const { num_heads: heads, d_kv: headWidth, num_decoder_layers: length } = config
    const fed = Object.entries(weights).map(([name, { shape }]) => [name, input(name, shape)])
    const network = new T5(config, Object.fromEntries(fed))
    const { next, written } = network.decode(
      memoryInputs('prompt', Array(length).fill([heads, null, null, headWidth])),
      memoryInputs('past', Array(length).fill([null, heads * headWidth])),
    )
    return new Decoder(config, weights, outputs, {
      encoder: await Session.open(memoryOutputs('prompt', network.encode()), device),
      decoder: await Session.open({ next, ...memoryOutputs('fresh', written) }, device),
    })
  }

  /** For each place of `placesOf(examples)`, the log-probability of every output after it. */
  async predict(examples: readonly Example[]): Promise<Float32Array> {
    const continueWith = await this.start(examples.map(({ source }) => source))
    return continueWith(placesOf(examples))
  }

  /** One reading for each target, in order. */
  async read(examples: readonly Example[]): Promise<Reading[]> {
    const [outputRow, width] = [outputRows(this.outputs), this.outputs.length]
    const readings: Reading[] = []
    for (const chunk of chunksWithin(examples, chunkTokens, sizeOf)) {
      const next = await this.predict(chunk)
      let offset = 0
      for (const target of chunk.flatMap(({ targets }) => targets)) {
        const reading = { logProbability: 0, isGreedy: true }
        for (const token of [...target, marks.end]) {
          const scores = next.subarray(offset, (offset += width))
          const own = scores[outputRow(token)] as number
          reading.logProbability += own
          reading.isGreedy &&= scores.every((score) => score <= own)
        }
        readings.push(reading)
      }
    }
    return readings
  }

  /** The likeliest words for each prompt, of at most its `maxLengths` tokens, by a search with `width` beams. */
  async write(
    sources: readonly (readonly number[])[],
    width: number,
    maxLengths: readonly number[],
  ): Promise<Hypothesis[][]> {
    const found: Hypothesis[][] = []
    const cost = ({ length }: readonly number[]): number => Math.max(length / chunkTokens, width / chunkBeams)
    for (const chunk of chunksWithin(sources, 1, cost)) {
      const lengths = maxLengths.slice(found.length, found.length + chunk.length)
      found.push(...(await beamSearch(await this.advance(chunk, width), lengths, width)))
    }
    return found.map((beam) =>
      beam.map((word) => ({ ...word, tokens: word.tokens.map((row) => this.outputs[row] as number) })),
    )
  }

  async close(): Promise<void> {
    for (const session of Object.values(this.sessions)) await session.close()
  }

  /** Computes only the slots that the search has just filled. Beams share their past, so it is never reordered. */
  private async advance(sources: readonly (readonly number[])[], width: number): Promise<Advance> {
    const continueWith = await this.start(sources)
    const count = this.outputs.length
    let branches: Map<number, number[]> | undefined
    let placed = 0
    return async (tokens, parents) => {
      const earlier = branches
      const slots = [...tokens.keys()].filter((slot) =>
        earlier ? tokens[slot] !== boundary : slot % width === 0,
      )
      const places = slots.map((slot) => ({
        token: earlier ? (this.outputs[tokens[slot] as number] as number) : marks.start,
        row: Math.floor(slot / width),
        before: earlier?.get(parents[slot] as number) ?? [],
      }))
      branches = new Map(places.map(({ before }, at) => [slots[at] as number, [...before, placed++]]))
      // No word goes on with a boundary, so a slot that still holds one next time is empty.
      tokens.fill(boundary)
      const next = await continueWith(places)
      const bySlot = new Float32Array(tokens.length * count)
      slots.forEach((slot, at) => bySlot.set(next.subarray(at * count, (at + 1) * count), slot * count))
      return bySlot
    }
  }

  /** Reads the prompts. The answer decodes further places, and keeps their keys and values for the next. */
  private async start(
    sources: readonly (readonly number[])[],
  ): Promise<(fresh: readonly Place[]) => Promise<Float32Array>> {
    const { config, sessions } = this
    const given: Feeds = { ...this.weights, ...sourceFeeds(sources, config) }
    const prompts = await sessions.encoder.run(given)
    const width = config.num_heads * config.d_kv
    const past = new Map(Object.keys(prompts).map((name) => [name.replace('prompt.', ''), new Rows(width)]))
    const places: Place[] = []
    return async (fresh) => {
      const first = places.length
      places.push(...fresh)
      const results = await sessions.decoder.run({
        ...given,
        ...prompts,
        ...targetFeeds(places, first, sources.length, config),
        ...Object.fromEntries([...past].map(([name, rows]) => [`past.${name}`, rows.values])),
      })
      for (const [name, rows] of past) rows.append((results[`fresh.${name}`] as Values<Float32Array>).data)
      return (results.next as Values<Float32Array>).data
    }
  }
}

/** A matrix that grows at its end. */
class Rows {
  private readonly width: number
  private room = new Float32Array(0)
  private size = 0

  constructor(width: number) {
    this.width = width
  }

  get values(): Values<Float32Array> {
    return { data: this.room.subarray(0, this.size), shape: [this.size / this.width, this.width] }
  }

  append(rows: Float32Array): void {
    if (this.size + rows.length > this.room.length) {
      const larger = new Float32Array(2 * this.size + rows.length)
      larger.set(this.values.data)
      this.room = larger
    }
    this.room.set(rows, this.size)
    this.size += rows.length
  }
}
