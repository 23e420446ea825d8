// The groups of one concept, from the chances of its pairs and within what the linguist has decided.
import { weightedDistance } from '../alignment/pairwise.ts'
import type { Word } from '../lexicon/cognates.ts'
import { sigmoid } from '../math/logistic.ts'
import { similarityOf } from '../phonology/sound-classes.ts'
import { type Concept, type Corpus, isSound, soundFor } from './corpus.ts'
import type { Piece } from './decisions.ts'
import { partition } from './partition.ts'
import type { Wordlist } from './wordlist.ts'

export interface Grouping {
  concept: Concept
  pieces: Piece[]
  /** The chance that two pieces are cognate, by their sounds and not by their judgements. It is square. */
  chances: Float32Array
  /** Whether two pieces may not be brought together. It is square. */
  barred: Uint8Array
  /** Of pieces, by their place. */
  groups: number[][]
}

export interface Known {
  weakestLink: number
  refused: ReadonlyMap<number, ReadonlySet<number>>
  protoforms: ReadonlyMap<number, Wordlist['protoforms'][number]>
}

function wordOf({ items }: Corpus, { first }: Concept, { form, items: [item] }: Piece): Word {
  return items[first + item!]!.places.map((place) => form.segments[place]!)
}

/** The chance that a word is the one that was expected, give or take a detail. */
function chanceOfBeing(word: Word, expected: Word): number {
  const sounds = expected.filter(isSound).map(soundFor)
  const distance = weightedDistance(word.map(soundFor), sounds, {
    substitution: (one, other) => 1 - similarityOf(one, other),
    gap: () => 1,
  })
  return sigmoid(3 - (15 * distance) / Math.max(word.length, sounds.length))
}

/** `ofItems` is the square of the chances of the concept's items. */
export function groupingOf(
  corpus: Corpus,
  concept: Concept,
  pieces: Piece[],
  ofItems: Float32Array,
  { refused, protoforms, weakestLink }: Known,
): Grouping {
  const size = pieces.length
  const chances = new Float32Array(size * size)
  const barred = new Uint8Array(size * size)
  const set = (matrix: Float32Array | Uint8Array, one: number, other: number, value: number): void => {
    matrix[one * size + other] = matrix[other * size + one] = value
  }
  const sets = Map.groupBy(pieces.keys(), (at) => pieces[at]!.judgement?.set)
  sets.delete(undefined)
  const isBorrowed = pieces.map(({ form, judgement }) =>
    judgement ? sets.get(judgement.set)!.every((at) => pieces[at]!.form.loan) : form.loan,
  )

  const isCopy = pieces.map(({ items }) => items.every((at) => corpus.items[concept.first + at]!.isCopy))

  for (let other = 0; other < size; other++) {
    const second = pieces[other]!
    const refusals = refused.get(second.form.id)
    chances[other * size + other] = 1
    for (let one = 0; one < other; one++) {
      const first = pieces[one]!
      let chance = 0
      for (let i = 0; i < first.items.length; i++)
        for (let j = 0; j < second.items.length; j++)
          chance = Math.max(chance, ofItems[first.items[i]! * concept.size + second.items[j]!]!)
      const isBarred =
        isBorrowed[one] || isBorrowed[other] || refusals?.has(first.form.id) || first.form === second.form
      // A set holds one copy of a reduplicated root, so that it aligns. The reduplicants make a set of their own.
      const isApart = isBarred || isCopy[one] !== isCopy[other]
      set(chances, one, other, isApart && !(first.judgement && second.judgement) ? 0 : chance)
      if (isBarred) set(barred, one, other, 1)
    }
  }

  for (const [id, members] of sets) {
    const protoform = protoforms.get(id!)
    pieces.forEach((piece, at) => {
      if (!protoform || piece.judgement) return
      const chance = chanceOfBeing(
        wordOf(corpus, concept, piece),
        protoform.derived[piece.form.language] ?? protoform.segments,
      )
      for (const member of members)
        if (!barred[at * size + member])
          set(chances, at, member, Math.max(chance, chances[at * size + member]!))
    })
  }

  const [settled, apart] = [chances.slice(), barred.slice()]
  const judged = [...sets.values()].flat()
  for (const one of judged) {
    for (const other of judged) {
      const isTogether = pieces[one]!.judgement!.set === pieces[other]!.judgement!.set
      settled[one * size + other] = Number(isTogether)
      apart[one * size + other] = Number(!isTogether)
    }
  }
  return {
    concept,
    pieces,
    chances,
    barred,
    groups: partition(size, settled, apart, [...sets.values()], weakestLink),
  }
}

/** The mean chance between the pieces of two lists, other than of a piece with itself. It is NaN if there is none. */
export function linkBetween(
  { pieces, chances }: Grouping,
  ones: readonly number[],
  others: readonly number[],
): number {
  let total = 0
  let count = 0
  for (let i = 0; i < ones.length; i++) {
    for (let j = 0; j < others.length; j++) {
      if (ones[i] === others[j]) continue
      total += chances[ones[i]! * pieces.length + others[j]!]!
      count++
    }
  }
  return total / count
}
