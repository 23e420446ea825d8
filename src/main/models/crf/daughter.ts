import type { Word } from '../../../core/lexicon/cognates.ts'
import { soundSimilarity } from '../../../core/phonology/sound-classes.ts'
import type { Features } from './features.ts'
import { keyOf } from './labels.ts'
import { Lattice, type Place } from './lattice.ts'

/** Several labellings may spell one word, so a list is drawn from this many for each of its places. */
const pathsPerEntry = 2

/** The similarity of two sounds of one class. */
const sameClass = 0.75

/** What one daughter makes of its forms in a set. */
export interface Prediction {
  /** Its n-best list. */
  list: { segments: Word; probability: number }[]
  probabilityOf(protoform: Word): number
}

/** The CRFs, by language, and the length of their lists. */
export interface Family {
  daughters: ReadonlyMap<number, Daughter>
  listLength: number
}

/** One daughter's trained CRF. */
export class Daughter {
  readonly features: Features
  readonly weights: Float64Array

  constructor(features: Features, weights: Float64Array) {
    this.features = features
    this.weights = weights
  }

  /** Variants share the vote: a protoform's probability is its mean over them. */
  predict(forms: readonly Word[], listLength: number): Prediction {
    const lattices = forms.map((form) => this.lattice(form))
    const probabilityOf = (protoform: Word): number =>
      lattices.reduce((sum, lattice) => sum + lattice.probabilityOf(protoform), 0) / lattices.length
    const words = new Map(
      lattices
        .flatMap((lattice) => lattice.bestPaths(pathsPerEntry * listLength))
        .map(({ segments }) => [keyOf(segments), segments]),
    )
    words.delete(keyOf([]))
    const list = [...words.values()]
      .map((segments) => ({ segments, probability: probabilityOf(segments) }))
      .sort((first, second) => second.probability - first.probability)
      .slice(0, listLength)
    return { list, probabilityOf }
  }

  /** A new segment is read as the most similar known one of its sound class. Without one, it stands for itself. */
  lattice(reflex: Word): Lattice {
    const { features, weights } = this
    const sequence = features.encode(reflex.map((segment) => this.#standIn(segment)))
    const scores = new Float64Array(features.labels.length)
    const places: Place[] = []
    sequence.tokens.forEach((token, place) => {
      const rows = places.at(-1)?.labels.length ?? 1
      const choices = features.choices[token]
      if (!choices) {
        places.push({ labels: [[reflex[place - 1]!]], factors: new Float64Array(rows).fill(1) })
        return
      }
      features.scoreLabels(sequence, place, weights, scores)
      const own = new Float64Array(choices).map((label) => Math.exp(scores[label]!))
      const factors = new Float64Array(rows * own.length)
      for (let from = 0; from < rows; from++) factors.set(own, from * own.length)
      const before = sequence.tokens[place - 1] ?? -1
      const triples = before < 0 ? [] : features.junction(before, token)
      for (let at = 0; at < triples.length; at += 3) {
        factors[triples[at]! * own.length + triples[at + 1]!]! *= Math.exp(weights[triples[at + 2]!]!)
      }
      places.push({ labels: [...choices].map((label) => features.labels[label]!), factors })
    })
    return new Lattice(places)
  }

  /** As it is saved. The features take a moment to make and far more room than the examples that they come from. */
  toJSON(): object {
    const { window, examples } = this.features
    return { window, examples, weights: new Float32Array(this.weights) }
  }

  #standIn(segment: string): string {
    if (this.features.knows(segment)) return segment
    const kin = [...this.features.segments()].filter((known) => soundSimilarity(segment, known) >= sameClass)
    return (
      kin.sort((one, other) => soundSimilarity(segment, other) - soundSimilarity(segment, one))[0] ?? segment
    )
  }
}
