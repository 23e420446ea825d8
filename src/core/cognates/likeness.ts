// Whether languages are more alike than chance, by comparing words for one concept with words for different ones.
import { Random } from '../math/random.ts'
import { itemsByLanguage, pairOf } from './corpus.ts'
import { type FamilyScores, guessFrom, tableFor } from './family-scores.ts'

/** Two languages with fewer concepts in common are not declared unrelated. */
const fewestConcepts = 20
/** Words for one meaning are a little alike in any languages, if only in length. */
const universal = 0.01

/** By language, as the corpus numbers them. */
export interface Likeness {
  /** The pairs whose words for one concept are more alike than their words for different ones. */
  links: [number, number][]
  /** A matrix of whether the two have enough in common for a failed test to mean something. */
  isTested: Uint8Array
}

export function likenessOf(family: FamilyScores): Likeness {
  const { matcher, guesses } = family
  const { concepts, items } = matcher.corpus
  const spoken = itemsByLanguage(matcher.corpus)
  const count = spoken.length
  // The more pairs are tested, the further the best of them strays by chance.
  const threshold = Math.sqrt(2 * Math.log(10 * count * (count - 1)))
  const random = new Random(1)
  const links: Likeness['links'] = []
  const isTested = new Uint8Array(count * count)

  function test(left: number, right: number): void {
    const ones: number[] = []
    const others: number[] = []
    let [real, shifted, squares] = [0, 0, 0]
    for (let at = 0; at < concepts.length; at++) {
      const one = spoken[left]![at]![0]
      const other = spoken[right]![at]![0]
      if (one === undefined || other === undefined) continue
      const concept = concepts[at]!
      const guess = guesses[pairOf(concept, one - concept.first, other - concept.first)]!
      real += guess
      squares += guess * guess
      ones.push(one)
      others.push(other)
    }
    const size = ones.length
    if (size < 2) return
    const draws = Math.max(size, 200)
    for (let draw = 0; draw < draws; draw++) {
      const one = ones[draw % size]!
      const other = others[(draw + 1 + random.int(size - 1)) % size]!
      const score = matcher.score(one, other, tableFor(family, items[one]!.concept))
      const guess = guessFrom(matcher.relative(score, one, other))
      shifted += guess
      squares += guess * guess
    }
    const variance = squares / (size + draws) - ((real + shifted) / (size + draws)) ** 2
    const deviate =
      (real / size - shifted / draws - universal) / Math.sqrt((variance + 1e-4) * (1 / size + 1 / draws))
    if (deviate > threshold) links.push([left, right])
    isTested[left * count + right] = isTested[right * count + left] = Number(size >= fewestConcepts)
  }

  for (let right = 1; right < count; right++) for (let left = 0; left < right; left++) test(left, right)
  return { links, isTested }
}

/** For each of `count` languages, a number that it shares with all those to which a chain of links leads. */
export function stocksOf(count: number, links: Iterable<readonly [number, number]>): number[] {
  let stocks = Array.from({ length: count }, (_, at) => at)
  for (const [left, right] of links) {
    const [one, other] = [stocks[left]!, stocks[right]!]
    if (one !== other) stocks = stocks.map((stock) => (stock === other ? one : stock))
  }
  return stocks
}
