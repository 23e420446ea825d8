// From a corpus and the linguist's decisions to the groups of every concept.
import { sigmoid } from '../math/logistic.ts'
import { type Corpus, squareOf } from './corpus.ts'
import type { Decisions } from './decisions.ts'
import type { FamilyScores } from './family-scores.ts'
import { type Grouping, groupingOf } from './grouping.ts'
import { pairFeatures } from './pair-features.ts'
import { chances, regress } from './regression.ts'
import type { Wordlist } from './wordlist.ts'

/** How firmly the general coefficients hold against the project's own judgements. */
const precision = 50
const mostLessons = 12_000
/** What it costs in log-odds that nothing shows two languages to be related. */
const unrelated = 3
/** Below this mean chance two groups are not joined, whatever it would gain. A list too short to test must do better. */
const weakestLinks = { tested: 0.1, untested: 0.5 }

export interface Analysis {
  family: FamilyScores
  groupings: Grouping[]
}

function refitted(
  corpus: Corpus,
  features: Float32Array,
  decisions: Decisions,
  general: readonly number[],
): readonly number[] {
  const { lessons, outcomes } = decisions
  if (lessons.length === 0) return general
  const count = Math.min(lessons.length, mostLessons)
  const rows = Int32Array.from(
    { length: count },
    (_, at) => lessons[Math.floor((at * lessons.length) / count)]!,
  )
  // The pairs of a concept are not independent: their number grows with the square of that of the decisions.
  const weight = (Math.min(1, 10 / corpus.languages.length) * lessons.length) / count
  const cases = { features, rows, outcomes: rows.map((pair) => outcomes[pair]!), weight }
  return regress(
    [cases],
    general,
    general.map(() => precision),
  )
}

export function analyse(
  family: FamilyScores,
  decisions: Decisions,
  given: {
    protoforms: Wordlist['protoforms']
    coefficients: readonly number[]
    areUnrelated: ((one: number, other: number) => boolean) | null
    /** Whether there are too few words to tell likeness from chance. */
    isUntested: boolean
    progress?: (done: number) => void
  },
): Analysis {
  const { corpus } = family.matcher
  const { outcomes, pieces, refused } = decisions
  const { areUnrelated } = given
  const beliefs = family.guesses.slice()
  for (let pair = 0; pair < beliefs.length; pair++) if (outcomes[pair]! >= 0) beliefs[pair] = outcomes[pair]!
  const features = pairFeatures(family, beliefs, given.progress)
  const found = chances(features, refitted(corpus, features, decisions, given.coefficients))
  const weakestLink = weakestLinks[given.isUntested ? 'untested' : 'tested']
  const known = {
    refused,
    weakestLink,
    protoforms: new Map(given.protoforms.map((each) => [each.set, each])),
  }
  const groupings = corpus.concepts.map((concept, at) => {
    const { first, size, firstPair } = concept
    for (let other = first + 1, pair = firstPair; areUnrelated && other < first + size; other++) {
      for (let one = first; one < other; one++, pair++) {
        if (!areUnrelated(corpus.items[one]!.language, corpus.items[other]!.language)) continue
        found[pair] = sigmoid(Math.log(found[pair]! / (1 - found[pair]!)) - unrelated)
      }
    }
    return groupingOf(corpus, concept, pieces[at]!, squareOf(concept, found), known)
  })
  return { family, groupings }
}
