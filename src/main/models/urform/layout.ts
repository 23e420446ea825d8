import { hidden } from '../../graph/attention.ts'
import { gridFeeds } from '../../graph/grid.ts'
import { vector, type Feeds, type Values } from '../../graph/session.ts'
import { boundary } from '../common/beam-search.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { Form } from '../common/vocabulary.ts'
import { sourceTokens, type Example } from './examples.ts'
import type { Row } from './packing.ts'

/** Examples laid out for the network. */
export interface Batch {
  feeds: Feeds
  /** For each target, the place at which it starts. */
  starts: Map<Example, number[]>
  /** How many places the targets take, with the spare one. */
  places: number
}

/** Places that follow each other. */
interface Span {
  start: number
  size: number
}

/** A target attends only to itself, so its rows can be much shorter than the batch's. */
const targetRowSize = 16

/** Lays out rows of examples, with masks that keep the examples from seeing each other. */
export function layOut(rows: readonly Row[]): Batch {
  const [source, target] = [new Side(), new Side()]
  const expected: number[] = []
  const words: Span[] = []
  const starts = new Map<Example, number[]>()
  const sources = rows.map((row) =>
    row.map((example) => joined(example.source.map((form) => source.write(form, sourceTokens(form))))),
  )
  const targets = rows.map((row) =>
    row.map((example) => {
      const spans = example.targets.map((form) => {
        expected.push(...form.tokens, boundary)
        return target.write(form, [boundary, ...form.tokens])
      })
      words.push(...spans)
      starts.set(
        example,
        spans.map(({ start }) => start),
      )
      return joined(spans)
    }),
  )
  const spare = { language: 0, tokens: [] }
  const [spareSource, spareTarget] = [source.write(spare, [boundary]), target.write(spare, [boundary])]
  expected.push(boundary)

  const sourceRows = new Rows(sources, spareSource)
  const crossRows = new Rows(targets, spareTarget)
  const longest = words.reduce((most, { size }) => Math.max(most, size), targetRowSize)
  const targetRows = new Rows(
    chunksWithin(words, longest, ({ size }) => size),
    spareTarget,
  )
  const feeds = {
    ...source.feeds('source'),
    ...target.feeds('target'),
    ...sourceRows.feeds('source', sourceRows),
    ...targetRows.feeds('target', targetRows, { causal: true }),
    ...crossRows.feeds('cross', sourceRows),
    expected: vector(Int32Array.from(expected)),
  }
  return { feeds, starts, places: expected.length }
}

function joined(spans: readonly Span[]): Span {
  return { start: spans[0]?.start ?? 0, size: spans.reduce((total, { size }) => total + size, 0) }
}

/** What the network is told of each place in the sources, or in the targets. */
class Side {
  private readonly facts: Record<'Tokens' | 'Languages' | 'Positions' | 'Remaining', number[]> = {
    Tokens: [],
    Languages: [],
    Positions: [],
    Remaining: [],
  }

  write({ language }: Form, tokens: readonly number[]): Span {
    const { Tokens, Languages, Positions, Remaining } = this.facts
    const start = Tokens.length
    tokens.forEach((token, position) => {
      Tokens.push(token)
      Languages.push(language)
      Positions.push(position)
      Remaining.push(tokens.length - 1 - position)
    })
    return { start, size: tokens.length }
  }

  feeds(name: string): Feeds {
    return Object.fromEntries(
      Object.entries(this.facts).map(([fact, values]) => [name + fact, vector(new Int32Array(values))]),
    )
  }
}

/** Spans side by side in the rows of an attention layer. The spare place, which is the last, joins the shortest row. */
class Rows {
  private readonly spans: readonly (readonly Span[])[]
  private readonly places: number[][]
  private readonly count: number
  private readonly width: number

  constructor(spans: readonly (readonly Span[])[], spare: Span) {
    this.spans = spans
    this.places = (spans.length > 0 ? spans : [[]]).map((row) => {
      const places: number[] = []
      for (const { start, size } of row)
        for (let place = start; place < start + size; place++) places.push(place)
      return places
    })
    this.places.reduce((shortest, row) => (row.length < shortest.length ? row : shortest)).push(spare.start)
    this.count = spare.start + 1
    this.width = this.places.reduce((most, row) => Math.max(most, row.length), 0)
  }

  /** Each span sees its counterpart among `keys`; if `causal`, only as far as each place itself. */
  feeds(name: string, keys: Rows, { causal = false } = {}): Feeds {
    const seen = mask(this.places.length, this.width, keys.width)
    this.spans.forEach((spans, row) => {
      let [query, first] = [row * this.width, 0]
      spans.forEach(({ size }, index) => {
        const visible = keys.spans[row]![index]!.size
        for (let place = 0; place < size; place++)
          reveal(seen, query++, first, first + (causal ? place + 1 : visible))
        first += visible
      })
    })
    return { ...gridFeeds(name, this.places, this.width, this.count), [`${name}Mask`]: seen }
  }
}

/** An attention mask that hides every key from every query. */
export function mask(rows: number, queries: number, keys: number): Values<Float32Array> {
  return { data: new Float32Array(rows * queries * keys).fill(hidden), shape: [rows, 1, queries, keys] }
}

/** Shows the keys from `start` up to `end` to a query, which is counted across rows. */
export function reveal(
  { data, shape }: Values<Float32Array>,
  query: number,
  start: number,
  end: number,
): void {
  const offset = query * (shape.at(-1) as number)
  data.fill(0, offset + start, offset + end)
}
