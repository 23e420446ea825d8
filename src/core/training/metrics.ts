import type { Word } from '../lexicon/cognates.ts'
import { featureEditDistance, featureVectors, type FeatureTable } from '../phonology/features.ts'
import { sum } from '../math/numbers.ts'
import { align, editDistance, type EditCosts } from '../alignment/pairwise.ts'

/** How close proposals come to known protoforms, as defined by Lu, Wang & Mortensen (2024). */
export interface Scores {
  /** The number of sets scored. If it is 0, so is everything else. */
  count: number
  /** Accuracy: the share of sets whose best candidate spells the protoform, however it is cut into segments. */
  acc: number
  /** Token edit distance: the mean number of wrong segments in the best candidate. */
  ted: number
  /** Token error rate: wrong segments for each segment of the protoforms. */
  ter: number
  /** Feature error rate: like `ter`, with each error weighed by the articulatory features that differ. */
  fer: number
  /** B-cubed F score (List 2019), which forgives errors that are systematic. */
  bcfs: number
  /** The share of sets with the protoform among the first 5 candidates. */
  cov5: number
  /** The share of sets with the protoform among the first 10 candidates. */
  cov10: number
  /** Normalised edit distance: `ted`, with each distance divided by the length of the longer word. */
  ned: number
  /** `ted` and `ned` of the nearest of the first 5 candidates, and of the first 10 (Dinu et al. 2024). */
  ted5: number
  ned5: number
  ted10: number
  ned10: number
}

/** How near the first few candidates come to the protoforms, as defined by Dinu et al. (2024). */
export interface Coverage {
  /** The share of sets with the protoform among them. */
  share: number
  /** The mean edit distance, in segments, of the nearest of them. */
  distance: number
  /** The same, with each distance divided by the length of the longer word. */
  normalized: number
}

type Pairs = readonly { candidates: readonly Word[]; gold: Word }[]

export function coverage(pairs: Pairs, top: number): Coverage {
  const mean = (value: (guess: Word, gold: Word) => number): number =>
    ratio(
      sum(
        pairs.map(({ candidates: [first = [], ...rest], gold }) =>
          Math.min(...[first, ...rest.slice(0, top - 1)].map((guess) => value(guess, gold))),
        ),
      ),
      pairs.length,
    )
  const covered = pairs.filter(({ candidates, gold }) =>
    candidates.slice(0, top).some((guess) => guess.join('') === gold.join('')),
  )
  return {
    share: ratio(covered.length, pairs.length),
    distance: mean(editDistance),
    normalized: mean((guess, gold) => ratio(editDistance(guess, gold), Math.max(guess.length, gold.length))),
  }
}

/** Scores candidates, best first, against the known protoforms. A set without candidates counts as an empty guess. */
export function measure(pairs: Pairs, features: FeatureTable): Scores {
  const best = pairs.map(({ candidates, gold }) => ({ guess: candidates[0] ?? [], gold }))
  const edits = sum(best.map(({ guess, gold }) => editDistance(guess, gold)))
  const [one, five, ten] = [coverage(pairs, 1), coverage(pairs, 5), coverage(pairs, 10)]
  return {
    count: pairs.length,
    acc: one.share,
    ted: ratio(edits, pairs.length),
    ter: ratio(edits, sum(best.map(({ gold }) => gold.length))),
    fer: featureErrorRate(best, features),
    bcfs: bCubedF(best),
    cov5: five.share,
    cov10: ten.share,
    ned: one.normalized,
    ted5: five.distance,
    ned5: five.normalized,
    ted10: ten.distance,
    ned10: ten.normalized,
  }
}

interface Guess {
  guess: Word
  gold: Word
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole
}

function featureErrorRate(guesses: readonly Guess[], table: FeatureTable): number {
  let distance = 0
  let length = 0
  for (const { guess, gold } of guesses) {
    const goldVectors = featureVectors(gold, table)
    distance += featureEditDistance(featureVectors(guess, table), goldVectors)
    length += goldVectors.length
  }
  return ratio(distance, length)
}

/** LingRex's scores for this alignment (match 1, mismatch -1, gap -1), as costs. */
const bCubedCosts: EditCosts<string> = {
  substitution: (left, right) => (left === right ? -1 : 1),
  gap: () => 1,
}

/** Pools the aligned columns of all words and asks how well each side's symbols predict the other's. */
function bCubedF(guesses: readonly Guess[]): number {
  const filled = (word: Word): Word => (word.length > 0 ? word : ['?'])
  const columns = guesses
    .flatMap(({ guess, gold }) => align(filled(gold), filled(guess), bCubedCosts))
    .map(([gold, guess]) => ({ gold: gold ?? '-', guess: guess ?? '-' }))

  function bCubed(side: keyof Guess, other: keyof Guess): number {
    let total = 0
    for (const cluster of Map.groupBy(columns, (column) => column[side]).values()) {
      for (const agreeing of Map.groupBy(cluster, (column) => column[other]).values()) {
        total += agreeing.length ** 2 / cluster.length
      }
    }
    return ratio(total, columns.length)
  }

  const precision = bCubed('guess', 'gold')
  const recall = bCubed('gold', 'guess')
  return ratio(2 * precision * recall, precision + recall)
}
