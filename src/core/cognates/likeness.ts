// Whether languages are more alike than chance, by comparing words for one concept with words for different ones.
import { mean } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import { itemsByLanguage, pairOf } from './corpus.ts'
import { type FamilyScores, guessFrom, tableFor } from './family-scores.ts'

/** Two languages with fewer concepts in common are not declared unrelated. */
const fewestConcepts = 20
/** Words for one meaning are a little alike in any languages, if only in length. */
const universal = 0.01

/** By language, as the corpus numbers them. */
export interface Likeness {
  /** Enough of the pairs whose words for one concept are more alike than others to connect all such pairs. */
  links: [number, number][]
  /** A matrix of whether the two have enough in common for a failed test to mean something. Linked pairs may be left out. */
  isTested: Uint8Array
}

/** The more tests are made, the further the best of them strays by chance. */
function thresholdFor(tests: number): number {
  return Math.sqrt(2 * Math.log(20 * tests))
}

/**
 * How far, in standard errors, one language's words are more like those of some others for the same concept than for a
 * different one, and on how many concepts that rests. The arguments are their items, by concept.
 */
function excess(
  family: FamilyScores,
  own: readonly number[][],
  others: readonly number[][][],
): { deviate: number; size: number } {
  const { matcher, guesses } = family
  const { concepts, items } = matcher.corpus
  const ones: number[] = []
  const partners: number[][] = []
  let [real, shifted, squares] = [0, 0, 0]
  concepts.forEach((concept, at) => {
    const one = own[at]![0]
    const words = others.flatMap((language) => language[at]![0] ?? [])
    if (one === undefined || words.length === 0) return
    const guess = mean(
      words.map((other) => guesses[pairOf(concept, one - concept.first, other - concept.first)]!),
    )
    real += guess
    squares += guess * guess
    ones.push(one)
    partners.push(words)
  })
  const size = ones.length
  if (size < 2) return { deviate: 0, size }
  const draws = Math.max(size, 200)
  const random = new Random(1)
  for (let draw = 0; draw < draws; draw++) {
    const one = ones[draw % size]!
    const table = tableFor(family, items[one]!.concept)
    const words = partners[(draw + 1 + random.int(size - 1)) % size]!
    let guess = 0
    for (const other of words)
      guess += guessFrom(matcher.relative(matcher.score(one, other, table), one, other)) / words.length
    shifted += guess
    squares += guess * guess
  }
  const variance = squares / (size + draws) - ((real + shifted) / (size + draws)) ** 2
  const error = Math.sqrt((variance + 1e-4) * (1 / size + 1 / draws))
  return { deviate: (real / size - shifted / draws - universal) / error, size }
}

export function likenessOf(family: FamilyScores): Likeness {
  const spoken = itemsByLanguage(family.matcher.corpus)
  const count = spoken.length
  const links: Likeness['links'] = []
  const isTested = new Uint8Array(count * count)
  let stocks = stocksOf(count, [])
  for (let right = 1; right < count; right++) {
    for (let left = 0; left < right; left++) {
      if (stocks[left] === stocks[right]) continue
      const { deviate, size } = excess(family, spoken[left]!, [spoken[right]!])
      isTested[left * count + right] = isTested[right * count + left] = Number(size >= fewestConcepts)
      if (deviate <= thresholdFor((count * (count - 1)) / 2)) continue
      links.push([left, right])
      stocks = stocksOf(count, links)
    }
  }
  // A distant relative may be clearly like a family as a whole, and like none of its languages.
  const all = [...Map.groupBy(spoken.keys(), (at) => stocks[at]!).values()]
  const [lone, families] = [
    all.filter(({ length }) => length === 1).flat(),
    all.filter(({ length }) => length > 1),
  ]
  for (const language of lone) {
    for (const members of families) {
      const { deviate } = excess(
        family,
        spoken[language]!,
        members.map((at) => spoken[at]!),
      )
      if (deviate > thresholdFor(lone.length * families.length)) links.push([language, members[0]!])
    }
  }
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
