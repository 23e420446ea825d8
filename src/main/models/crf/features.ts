import type { Word } from '../../../core/lexicon/cognates.ts'
import { type Example, keyOf } from './labels.ts'
import { widestWindow } from './plan.ts'

const longestGram = 3
const templates = (2 * widestWindow + 1) * longestGram

/** The tokens for a word's edges, and for a segment that no example has. */
const [start, end, unknown] = [0, 1, -1]

/** A word with its edges, as numbers. */
export interface Sequence {
  tokens: Int32Array
  /** The n-grams around place `i` are `grams[gramStarts[i]]` up to `grams[gramStarts[i + 1]]`. */
  grams: Int32Array
  gramStarts: Int32Array
}

/**
 * What a CRF has weights for, which follows from its examples alone: each n-gram, at its offset within the window,
 * with each label that it was seen with; then each pair of labels that was seen in succession.
 */
export class Features {
  readonly examples: readonly Example[]
  readonly window: number
  readonly labels: Word[] = []
  /** For each token, the labels that it may take. */
  readonly choices: Int32Array[]
  /** The weights of n-gram `g` run from `firstWeight[g]` up to `firstWeight[g + 1]`. */
  readonly firstWeight: Int32Array
  /** The label that each of those weights speaks for. */
  readonly labelOfWeight: Int32Array
  /** How many weights there are. */
  readonly size: number
  /** The examples, with the number of each label. */
  readonly sequences: (Sequence & { labels: number[] })[]
  readonly #tokens = new Map<string, number>()
  readonly #grams = new Map<number, number>()
  /** By a label and the next, the weight of that transition. */
  readonly #transitions: Map<number, number>[]
  readonly #junctions = new Map<number, Int32Array>()

  /** A token may take only the labels that it was seen with, unless `anyLabel` asks for the textbook CRF. */
  constructor(examples: readonly Example[], window: number, anyLabel = false) {
    this.examples = examples
    this.window = window
    for (const { reflex } of examples) for (const segment of reflex) numberOf(this.#tokens, segment)
    const labelIds = new Map<string, number>()
    const labelsOfToken: Set<number>[] = []
    const labelsOfGram: Set<number>[] = []
    this.sequences = examples.map((example) => {
      const sequence = this.#encode(example.reflex, (key) => numberOf(this.#grams, key))
      const labels = example.labels.map((spelling, place) => {
        const label = numberOf(labelIds, keyOf(spelling))
        this.labels[label] = spelling
        ;(labelsOfToken[sequence.tokens[place]!] ??= new Set()).add(label)
        for (const gram of gramsAt(sequence, place)) (labelsOfGram[gram] ??= new Set()).add(label)
        return label
      })
      return { ...sequence, labels }
    })
    this.choices = labelsOfToken.map((seen) => Int32Array.from(anyLabel ? this.labels.keys() : seen))
    this.labelOfWeight = Int32Array.from(labelsOfGram.flatMap((seen) => [...seen]))
    this.firstWeight = new Int32Array(labelsOfGram.length + 1)
    labelsOfGram.forEach((seen, gram) => (this.firstWeight[gram + 1] = this.firstWeight[gram]! + seen.size))

    let size = this.labelOfWeight.length
    this.#transitions = this.labels.map(() => new Map())
    for (const { labels } of this.sequences) {
      for (let place = 1; place < labels.length; place++) {
        const onward = this.#transitions[labels[place - 1]!]!
        if (!onward.has(labels[place]!)) onward.set(labels[place]!, size++)
      }
    }
    this.size = size
  }

  /** The segments that the examples have. */
  segments(): MapIterator<string> {
    return this.#tokens.keys()
  }

  knows(segment: string): boolean {
    return this.#tokens.has(segment)
  }

  /** A segment that no example has becomes a negative token, and n-grams that none has are left out. */
  encode(reflex: Word): Sequence {
    return this.#encode(reflex, (key) => this.#grams.get(key))
  }

  transition(label: number, next: number): number | undefined {
    return this.#transitions[label]!.get(next)
  }

  /** The transitions that have a weight between two tokens, as triples: a choice of each, and that weight. */
  junction(token: number, next: number): Int32Array {
    const key = token * this.choices.length + next
    let triples = this.#junctions.get(key)
    if (!triples) {
      const found: number[] = []
      this.choices[token]!.forEach((label, from) =>
        this.choices[next]!.forEach((nextLabel, to) => {
          const weight = this.transition(label, nextLabel)
          if (weight !== undefined) found.push(from, to, weight)
        }),
      )
      this.#junctions.set(key, (triples = Int32Array.from(found)))
    }
    return triples
  }

  /** Fills `scores`, for every label, with the sum of its weights for the n-grams around a place. */
  scoreLabels(
    { grams, gramStarts }: Sequence,
    place: number,
    weights: Float64Array,
    scores: Float64Array,
  ): void {
    const { firstWeight, labelOfWeight } = this
    scores.fill(0)
    for (let at = gramStarts[place]!; at < gramStarts[place + 1]!; at++) {
      const gram = grams[at]!
      for (let weight = firstWeight[gram]!, last = firstWeight[gram + 1]!; weight < last; weight++) {
        scores[labelOfWeight[weight]!]! += weights[weight]!
      }
    }
  }

  #encode(reflex: Word, gramOf: (key: number) => number | undefined): Sequence {
    const inner = reflex.map((segment) => (this.knows(segment) ? this.#tokens.get(segment)! + 2 : unknown))
    const tokens = Int32Array.from([start, ...inner, end])
    const grams: number[] = []
    const gramStarts = new Int32Array(tokens.length + 1)
    for (let place = 0; place < tokens.length; place++) {
      const last = Math.min(tokens.length - 1, place + this.window)
      for (let first = Math.max(0, place - this.window); first <= last; first++) {
        let spelling = 0
        for (let at = first; at <= last && at < first + longestGram && tokens[at] !== unknown; at++) {
          spelling = spelling * (this.#tokens.size + 2) + tokens[at]!
          const gram = gramOf(
            spelling * templates + (first - place + widestWindow) * longestGram + at - first,
          )
          if (gram !== undefined) grams.push(gram)
        }
      }
      gramStarts[place + 1] = grams.length
    }
    return { tokens, grams: Int32Array.from(grams), gramStarts }
  }
}

export function gramsAt({ grams, gramStarts }: Sequence, place: number): Int32Array {
  return grams.subarray(gramStarts[place], gramStarts[place + 1])
}

function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
}
