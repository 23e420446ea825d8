import { hidden } from '../../graph/attention.ts'
import { vector, type Feeds, type Values } from '../../graph/session.ts'
import { boundary } from '../common/beam-search.ts'
import type { Form } from '../common/vocabulary.ts'
import { sourceSize, sourceTokens, targetSize, type Example } from './examples.ts'
import type { Row } from './packing.ts'

/** Examples laid out for the network. */
export interface Batch {
  feeds: Feeds
  /** For each target, the place at which it starts. */
  starts: Map<Example, number[]>
  /** How many places the targets and their padding take. */
  places: number
}

/** Lays out rows of examples, padded to the longest, with masks that keep the examples from seeing each other. */
export function layOut(rows: readonly Row[]): Batch {
  const widest = (size: (row: Row) => number): number => Math.max(1, ...rows.map(size))
  const source = new Side(
    rows.length,
    widest((row) => sourceSize(row.flatMap((example) => example.source))),
  )
  const target = new Side(
    rows.length,
    widest((row) => targetSize(row.flatMap((example) => example.targets))),
  )
  const sourceMask = mask(rows.length, source.width, source.width)
  const targetMask = mask(rows.length, target.width, target.width)
  const crossMask = mask(rows.length, target.width, source.width)
  const expected = new Int32Array(target.tokens.length)
  const starts = new Map<Example, number[]>()

  rows.forEach((examples, row) => {
    const [sourceRow, targetRow] = [row * source.width, row * target.width]
    let [sourceEnd, targetEnd] = [0, 0]
    for (const example of examples) {
      const sourceStart = sourceEnd
      for (const form of example.source)
        sourceEnd += source.write(sourceRow + sourceEnd, form, sourceTokens(form))
      for (let place = sourceStart; place < sourceEnd; place++)
        reveal(sourceMask, sourceRow + place, sourceStart, sourceEnd)

      starts.set(example, [])
      for (const form of example.targets) {
        const start = targetEnd
        starts.get(example)?.push(targetRow + start)
        expected.set([...form.tokens, boundary], targetRow + start)
        targetEnd += target.write(targetRow + start, form, [boundary, ...form.tokens])
        for (let place = start; place < targetEnd; place++) {
          reveal(targetMask, targetRow + place, start, place + 1)
          reveal(crossMask, targetRow + place, sourceStart, sourceEnd)
        }
      }
    }
  })

  const feeds = {
    sourceTokens: vector(source.tokens),
    sourceLanguages: vector(source.languages),
    sourcePositions: vector(source.positions),
    sourceRemaining: vector(source.remaining),
    targetTokens: vector(target.tokens),
    targetLanguages: vector(target.languages),
    targetPositions: vector(target.positions),
    expected: vector(expected),
    sourceMask,
    targetMask,
    crossMask,
  }
  return { feeds, starts, places: expected.length }
}

/** What the network is told of each place in the sources, or in the targets. */
class Side {
  readonly width: number
  readonly tokens: Int32Array
  readonly languages: Int32Array
  readonly positions: Int32Array
  readonly remaining: Int32Array

  constructor(rows: number, width: number) {
    this.width = width
    this.tokens = new Int32Array(rows * width)
    this.languages = new Int32Array(rows * width)
    this.positions = new Int32Array(rows * width)
    this.remaining = new Int32Array(rows * width)
  }

  /** Returns how many places were written. */
  write(start: number, { language }: Form, tokens: readonly number[]): number {
    tokens.forEach((token, position) => {
      this.tokens[start + position] = token
      this.languages[start + position] = language
      this.positions[start + position] = position
      this.remaining[start + position] = tokens.length - 1 - position
    })
    return tokens.length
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
