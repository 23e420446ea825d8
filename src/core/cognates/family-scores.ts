// What the family as a whole shows: which sounds answer to which, and a first guess at each pair's cognacy.
import { sigmoid } from '../math/logistic.ts'
import { type Corpus, kindOfSound } from './corpus.ts'
import { classScores, Matcher } from './matcher.ts'

const folds = 5
/** How many observations the sound classes are worth. */
const priorCount = 3

export interface FamilyScores {
  matcher: Matcher
  /** Scores by symbol. Each was learned without a fifth of the concepts, and is for those. */
  tables: Float32Array[]
  /** For each pair of items, the relative score by sound classes. */
  resemblance: Float32Array
  /** For each pair, how much it is to count as cognate. */
  guesses: Float32Array
}

/** Pointwise mutual information among consonants, vowels or tones, which starts from the scores of the classes. */
function learned({ symbols }: Corpus, byClass: Float32Array, counts: Float64Array): Float32Array {
  const size = symbols.length
  const kind = symbols.map(kindOfSound)
  const totals = new Float64Array(size)
  const ofKind = [1e-9, 1e-9, 1e-9]
  for (let cell = 0; cell < counts.length; cell++) totals[Math.floor(cell / size)]! += counts[cell]!
  totals.forEach((total, at) => (ofKind[kind[at]!]! += total))
  const shares = totals.map((total, at) => total / Math.sqrt(ofKind[kind[at]!]!))
  const scores = new Float32Array(size * size)
  for (let row = 0, cell = 0; row < size; row++) {
    for (let column = 0; column < size; column++, cell++) {
      const expected = shares[row]! * shares[column]! * Math.exp(byClass[cell]!)
      scores[cell] = byClass[cell]! + Math.log((counts[cell]! + priorCount) / (expected + priorCount))
    }
  }
  return scores
}

/** Aligns every pair with `tables`, and learns new ones from the pairs as `weigh` counts them. */
function relearned(
  matcher: Matcher,
  byClass: Float32Array,
  tables: readonly Float32Array[],
  weigh: (relative: number, pair: number) => number,
): Float32Array[] {
  const { corpus } = matcher
  const { symbol, items } = corpus
  const { left, right } = matcher
  const size = corpus.symbols.length
  const counts = Array.from({ length: folds }, () => new Float64Array(size * size))
  // A word is in a pair with each other language, but is one witness.
  const share = 2 / corpus.languages.length
  corpus.concepts.forEach(({ first, size: count, firstPair }, concept) => {
    const table = tables[concept % tables.length]!
    const tally = counts[concept % folds]!
    for (let other = first + 1, pair = firstPair; other < first + count; other++) {
      for (let one = first; one < other; one++, pair++) {
        const weight = weigh(matcher.relative(matcher.score(one, other, table), one, other), pair)
        if (weight < 0.05 || items[one]!.language === items[other]!.language) continue
        matcher.trace()
        for (let column = 0; column < matcher.columns; column++) {
          if (left[column]! < 0 || right[column]! < 0) continue
          tally[symbol[left[column]!]! * size + symbol[right[column]!]!]! += share * weight
          tally[symbol[right[column]!]! * size + symbol[left[column]!]!]! += share * weight
        }
      }
    }
  })
  const all = counts.reduce((total, tally) => total.map((count, cell) => count + tally[cell]!))
  return counts.map((tally) =>
    learned(
      corpus,
      byClass,
      all.map((count, cell) => count - tally[cell]!),
    ),
  )
}

/** How much a pair counts as cognate, by its relative score with learned tables. */
export function guessFrom(relative: number): number {
  return sigmoid(7 * (relative - 0.3))
}

export function tableFor({ tables }: FamilyScores, concept: number): Float32Array {
  return tables[concept % folds]!
}

export function familyScores(corpus: Corpus): FamilyScores {
  const matcher = new Matcher(corpus)
  const byClass = classScores(corpus)
  const resemblance = new Float32Array(corpus.pairs)
  const guesses = new Float32Array(corpus.pairs)
  const first = relearned(matcher, byClass, [byClass], (relative, pair) => {
    resemblance[pair] = relative
    return sigmoid(8 * (relative - 0.5))
  })
  const tables = relearned(matcher, byClass, first, (relative, pair) => (guesses[pair] = guessFrom(relative)))
  return { matcher, tables, resemblance, guesses }
}
