import { dot } from '../../../core/math/numbers.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import { spans, wordEnd, wordStart, type Spelling } from './alphabet.ts'
import type { Prior } from './prior.ts'
import type { Witness } from './witness.ts'

/** The search tries this many segments, and two more for each segment of the longest reflex. */
const minSegments = 40

/** Without environments the witnesses mislead more, so in the search their votes sum to no more than this. */
const maxVotes = 2

/** A witness, and how much its log-likelihood counts. */
export interface Vote {
  witness: Witness
  weight: number
}

/** The beginning of a protoform, with each witness's forward vector. */
interface Prefix {
  word: Spelling
  logPrior: number
  forwards: number[][]
}

interface Scored<Item> {
  item: Item
  score: number
}

/**
 * Up to `count` likely protoforms, by a beam search from left to right. It leaves environments aside, since half of
 * each is not yet written.
 */
export function searchProtoforms(cast: readonly Vote[], prior: Prior, count: number): Spelling[] {
  const total = cast.reduce((sum, { weight }) => sum + weight, 0)
  const votes = cast.map(({ witness, weight }) => ({
    witness,
    weight: weight * Math.min(1, maxVotes / total),
  }))
  const width = Math.ceil(count * 0.55)
  const segments = plausibleSegments(votes, prior)
  // Each further segment costs something in every witness, and each bears its part of the cost in the prior.
  const toll = Math.exp(-0.8 - 2 / Math.min(total, maxVotes))
  const outlooks = votes.map(({ witness }) => outlook(witness, segments, toll))
  const longest = Math.min(
    maxWordLength,
    Math.max(0, ...votes.map(({ witness }) => witness.reflex.length)) + 4,
  )
  const finished: Scored<Spelling>[] = []
  const opening = votes.map(({ witness }) => witness.advance(witness.opening(), wordStart))
  let beam: Prefix[] = [{ word: [], logPrior: 0, forwards: opening }]
  for (let length = 0; length <= longest && beam.length > 0; length++) {
    const extensions: Scored<{ prefix: Prefix; segment: number; logPrior: number }>[] = []
    for (const prefix of beam) {
      const chanceOf = prior.after(prefix.word, length)
      if (length > 0) {
        const logPrior = prefix.logPrior + Math.log(chanceOf(wordEnd))
        keep(finished, count, { item: prefix.word, score: logPrior + closingScore(votes, prefix) })
      }
      segments.forEach((segment, index) => {
        const logPrior = prefix.logPrior + Math.log(chanceOf(segment))
        const bar = extensions[width - 1]?.score ?? -Infinity
        let score = logPrior
        for (let vote = 0; vote < votes.length && score > bar; vote++) {
          score += votes[vote]!.weight * logOf(dot(prefix.forwards[vote]!, outlooks[vote]![index]!))
        }
        if (score > bar) keep(extensions, width, { item: { prefix, segment, logPrior }, score })
      })
    }
    beam = extensions.map(({ item: { prefix, segment, logPrior } }) => ({
      word: [...prefix.word, segment],
      logPrior,
      forwards: votes.map(({ witness }, vote) => witness.advance(prefix.forwards[vote]!, segment)),
    }))
  }
  return finished.map(({ item }) => item)
}

/** Of the segments of protoforms and of these reflexes, those that best account for some stretch of each reflex. */
function plausibleSegments(votes: readonly Vote[], prior: Prior): number[] {
  const attested = new Set(votes.flatMap(({ witness }) => witness.reflex))
  const longest = Math.max(0, ...votes.map(({ witness }) => witness.reflex.length))
  const best: Scored<number>[] = []
  for (const segment of new Set([...prior.segments, ...attested])) {
    const score = votes.reduce((sum, { witness, weight }) => {
      const chances = witness.chances(segment)
      return sum + weight * logOf(chances.reduce((most, chance) => Math.max(most, chance)))
    }, 0)
    keep(best, minSegments + 2 * longest, { item: segment, score })
  }
  return best.map(({ item }) => item)
}

/**
 * For each segment and each place in the reflex, the probability of going on from there with that segment. The rest
 * of the reflex is taken to stem from the segments that suit it best, less a `toll` for each, so
 * that prefixes which account for more or less of it can be compared.
 */
function outlook(witness: Witness, segments: readonly number[], toll: number): number[][] {
  const rest = Array<number>(witness.reflex.length + 1).fill(1)
  for (let start = rest.length - 2; start >= 0; start--) {
    let best = 0
    for (const segment of segments) {
      const chances = witness.chances(segment)
      for (let length = 1; length < spans && start + length < rest.length; length++) {
        best = Math.max(best, chances[start * spans + length]! * rest[start + length]!)
      }
    }
    rest[start] = best * toll
  }
  return segments.map((segment) => {
    const chances = witness.chances(segment)
    return rest.map((_, start) => {
      let sum = 0
      for (let length = 0; length < spans && start + length < rest.length; length++) {
        sum += chances[start * spans + length]! * rest[start + length]!
      }
      return sum
    })
  })
}

function closingScore(votes: readonly Vote[], { forwards }: Prefix): number {
  return votes.reduce(
    (sum, { witness, weight }, vote) =>
      sum + weight * logOf(witness.closing(witness.advance(forwards[vote]!, wordEnd))),
    0,
  )
}

/** Adds an entry to a list that stays sorted, best first, and no longer than `limit`. */
function keep<Item>(list: Scored<Item>[], limit: number, entry: Scored<Item>): void {
  list.splice(list.findLastIndex(({ score }) => score >= entry.score) + 1, 0, entry)
  if (list.length > limit) list.pop()
}

function logOf(chance: number): number {
  return Math.log(Math.max(chance, Number.MIN_VALUE))
}
