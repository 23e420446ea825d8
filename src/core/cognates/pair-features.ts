// What is known of each pair of items, as the features of a regression.
import { type Corpus, itemsByLanguage, kinds, longestWord, pairOf, squareOf } from './corpus.ts'
import { type FamilyScores, tableFor } from './family-scores.ts'
import type { Matcher } from './matcher.ts'
import { PairTable } from './pair-table.ts'

/** The column of each. */
export const feature = {
  constant: 0,
  /** The relative score by learned correspondences, and by sound classes. */
  score: 1,
  resemblance: 2,
  length: 3,
  lengthDifference: 4,
  /** What the alignment's consonants that fit badly score, its first consonant, and its vowels. */
  clashes: 5,
  firstConsonant: 6,
  vowels: 7,
  /** The sounds without a counterpart. */
  leading: 8,
  inner: 9,
  trailing: 10,
  /** Where tones mark off morphemes: whether their numbers differ, and how badly the worst of them fits. */
  extraSyllable: 11,
  worstSyllable: 12,
  sameLanguage: 13,
  /** The log-odds that the two languages have cognates for a concept, and that times the score. */
  kinship: 14,
  scoreByKinship: 15,
  /** The share of the concept's pairs that seem cognate. */
  stability: 16,
  /** How much better each fits a synonym of the other. */
  rivals: 17,
  /** Whether either is a part of a compound, they differ in place from both ends, and another part fits better. */
  part: 18,
  otherPlace: 19,
  otherPart: 20,
  /** Parts are short, so that their sound classes count for more. */
  partResemblance: 21,
} as const
export const featureCount = Object.keys(feature).length

/** Which syllable each sound is in, in the languages that write a tone after most words. Other words have none. */
class Syllables {
  readonly #of: Uint8Array
  /** For each item, what its syllables would score against themselves. */
  readonly #worth: number[][]
  readonly #gains = new Float64Array(2 * longestWord)

  constructor({ items, languages, starts, kind }: Corpus) {
    const balance = languages.map(() => 0)
    items.forEach(
      ({ language }, at) => (balance[language]! += kind[starts[at + 1]! - 1] === kinds.tone ? 1 : -1),
    )
    this.#of = new Uint8Array(kind.length)
    this.#worth = items.map(({ language }, item) => {
      const worth: number[] = []
      for (let at = starts[item]!; at < starts[item + 1]! && balance[language]! > 0; at++) {
        if (worth.length === 0 || kind[at - 1] === kinds.tone) worth.push(0.5)
        worth[(this.#of[at] = worth.length - 1)]! += [2.2, 1.2, 0.5][kind[at]!]!
      }
      return worth
    })
  }

  describe({ left, right, gains, columns }: Matcher, one: number, other: number, row: Float64Array): void {
    const ones = this.#worth[one]!
    const others = this.#worth[other]!
    row[feature.extraSyllable] = row[feature.worstSyllable] = 0
    if (ones.length * others.length <= 1) return
    const totals = this.#gains.fill(0)
    for (let column = 0; column < columns; column++) {
      if (left[column]! >= 0) totals[this.#of[left[column]!]!]! += gains[column]!
      if (right[column]! >= 0) totals[longestWord + this.#of[right[column]!]!]! += gains[column]!
    }
    let worst = 0.5
    for (let at = 0; at < ones.length; at++) worst = Math.min(worst, totals[at]! / ones[at]!)
    for (let at = 0; at < others.length; at++)
      worst = Math.min(worst, totals[longestWord + at]! / others[at]!)
    row[feature.extraSyllable] = Number(ones.length !== others.length)
    row[feature.worstSyllable] = worst - 0.5
  }
}

function describeAlignment(matcher: Matcher, one: number, other: number, row: Float64Array): void {
  const { left, right, gains, worth } = matcher
  const { kind, weight } = matcher.corpus
  let clashes = 0
  let vowels = 0
  let first = NaN
  let leading = -1
  let inner = 0
  let unmatched = 0
  for (let column = matcher.columns - 1; column >= 0; column--) {
    const gain = gains[column]!
    if (left[column]! < 0 || right[column]! < 0) {
      const at = Math.max(left[column]!, right[column]!)
      unmatched += weight[at]!
      if (Number.isNaN(first) && kind[at] === kinds.consonant) first = gain
      continue
    }
    if (leading < 0) leading = unmatched
    else inner += unmatched
    unmatched = 0
    if (kind[left[column]!] === kinds.vowel && kind[right[column]!] === kinds.vowel) vowels += gain
    else if (kind[left[column]!] !== kinds.tone) {
      clashes += Math.min(0, gain)
      if (Number.isNaN(first)) first = gain
    }
  }
  const length = (worth[one]! + worth[other]! + 1) / 2
  row[feature.length] = Math.log(length)
  row[feature.lengthDifference] = Math.abs(Math.log((worth[one]! + 1) / (worth[other]! + 1)))
  row[feature.clashes] = clashes / 2
  row[feature.firstConsonant] = first / 2 || 0
  row[feature.vowels] = vowels / length
  row[feature.leading] = Math.log(1 + Math.max(0, leading))
  row[feature.inner] = Math.log(1 + inner)
  row[feature.trailing] = Math.log(1 + unmatched)
}

function describeParts({ matcher, guesses }: FamilyScores, features: Float32Array): void {
  const { concepts, items } = matcher.corpus
  for (const concept of concepts) {
    const { first, size, firstPair } = concept
    const isOutdone = (part: number, partner: number, guess: number): boolean => {
      const { before, after, isCopy } = items[first + part]!
      for (let at = part - before; at <= part + after; at++)
        if (items[first + at]!.isCopy === isCopy && guesses[pairOf(concept, at, partner)]! > guess)
          return true
      return false
    }
    for (let other = 1, pair = firstPair; other < size; other++) {
      const right = items[first + other]!
      for (let one = 0; one < other; one++, pair++) {
        const left = items[first + one]!
        if (left.before + left.after + right.before + right.after === 0 || left.form === right.form) continue
        const at = pair * featureCount
        features[at + feature.part] = 1
        features[at + feature.partResemblance] = features[at + feature.resemblance]!
        features[at + feature.otherPlace] = Number(left.before !== right.before && left.after !== right.after)
        features[at + feature.otherPart] = Number(
          isOutdone(one, other, guesses[pair]!) || isOutdone(other, one, guesses[pair]!),
        )
      }
    }
  }
}

function describeConcepts({ matcher, guesses }: FamilyScores, features: Float32Array): void {
  const { concepts, items, languages } = matcher.corpus
  const count = languages.length
  for (const concept of concepts) {
    const { first, size, firstPair } = concept
    const square = squareOf(concept, guesses)
    const spoken = Int32Array.from({ length: size }, (_, at) => items[first + at]!.language)
    const best = new Float32Array(size * count)
    let total = 0
    for (let one = 0, cell = 0; one < size; one++) {
      for (let other = 0; other < size; other++, cell++) {
        total += square[cell]!
        best[one * count + spoken[other]!] = Math.max(best[one * count + spoken[other]!]!, square[cell]!)
      }
    }
    const stability = (total - size + 1) / (size * size - size + 2)
    for (let other = 1, pair = firstPair; other < size; other++) {
      for (let one = 0; one < other; one++, pair++) {
        const rivals =
          best[one * count + spoken[other]!]! + best[other * count + spoken[one]!]! - 2 * guesses[pair]!
        features[pair * featureCount + feature.stability] = stability
        features[pair * featureCount + feature.rivals] = spoken[one] === spoken[other] ? 0 : rivals
      }
    }
  }
}

/** A row for each pair. `beliefs` say how much each counts as cognate when correspondences are learned. */
export function pairFeatures(
  family: FamilyScores,
  beliefs: Float32Array,
  progress?: (done: number) => void,
): Float32Array {
  const { matcher, resemblance } = family
  const { corpus } = matcher
  const { concepts, phones } = corpus
  const features = new Float32Array(corpus.pairs * featureCount)
  const spoken = itemsByLanguage(corpus)
  const syllables = new Syllables(corpus)
  const table = new PairTable(family)
  const row = new Float64Array(featureCount)
  row[feature.constant] = 1

  /** Learns the two languages' correspondences, and answers with the log-odds of a concept having cognates in them. */
  function learn(left: number, right: number): number {
    let cognate = 1
    let other = 2
    for (let at = 0; at < concepts.length; at++) {
      const concept = concepts[at]!
      const ones = spoken[left]![at]!
      const others = spoken[right]![at]!
      let best = 0
      for (let i = 0; i < ones.length; i++) {
        for (let j = 0; j < others.length; j++) {
          const belief = beliefs[pairOf(concept, ones[i]! - concept.first, others[j]! - concept.first)]!
          best = Math.max(best, belief)
          if (belief < 0.05) continue
          matcher.score(ones[i]!, others[j]!, tableFor(family, at))
          table.observe(belief)
        }
      }
      table.endConcept()
      cognate += best
      if (ones.length > 0 && others.length > 0) other += 1 - best
    }
    table.estimate(phones[left]!, phones[right]!)
    return Math.log(cognate / other)
  }

  function describe(at: number, one: number, other: number): void {
    const concept = concepts[at]!
    const pair = pairOf(concept, one - concept.first, other - concept.first)
    const score = matcher.relative(matcher.score(one, other, tableFor(family, at), table.shifts), one, other)
    matcher.trace()
    describeAlignment(matcher, one, other, row)
    syllables.describe(matcher, one, other, row)
    row[feature.score] = score
    row[feature.resemblance] = resemblance[pair]!
    row[feature.scoreByKinship] = score * row[feature.kinship]!
    for (let column = 0; column < featureCount; column++)
      features[pair * featureCount + column] = row[column]!
  }

  function compare(left: number, right: number): void {
    const isSame = left === right
    table.clear()
    row[feature.sameLanguage] = Number(isSame)
    row[feature.kinship] = isSame ? 0 : learn(left, right)
    for (let at = 0; at < concepts.length; at++) {
      const ones = spoken[left]![at]!
      const others = spoken[right]![at]!
      if (!isSame) table.count(at, -1)
      for (let i = 0; i < ones.length; i++)
        for (let j = isSame ? i + 1 : 0; j < others.length; j++) describe(at, ones[i]!, others[j]!)
      if (!isSame) table.count(at, 1)
    }
  }

  for (let right = 0; right < spoken.length; right++) {
    for (let left = 0; left <= right; left++) compare(left, right)
    progress?.(((right + 1) / spoken.length) ** 2)
  }
  describeConcepts(family, features)
  describeParts(family, features)
  return features
}
