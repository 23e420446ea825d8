import { dot } from '../../../core/math/numbers.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import { spans, wordEnd, wordStart, type Spelling } from './alphabet.ts'
import type { Prior } from './prior.ts'
import type { ReflexScorer } from './reflex-scorer.ts'

/** The search tries this many segments, and two more for each segment of the longest reflex. */
const minSegments = 40

/** Without environments the witnesses mislead more, so in the search their votes sum to no more than this. */
const maxVotes = 2

/** A reflex, and how much its log-likelihood counts. */
export interface Vote {
  scorer: ReflexScorer
  weight: number
}

/** The beginning of a protoform, with each reflex's forward vector. */
interface Prefix {
  word: Spelling
  logPrior: number
  forwards: number[][]
}

export interface Scored<Item> {
  item: Item
  score: number
}

/**
 * Up to `count` likely protoforms, by a beam search from left to right. It leaves environments aside, since half of
 * each is not yet written.
 */
export function searchProtoforms(cast: readonly Vote[], prior: Prior, count: number): Spelling[] {
  const total = cast.reduce((sum, { weight }) => sum + weight, 0)
  const votes = cast.map(({ scorer, weight }) => ({
    scorer,
    weight: weight * Math.min(1, maxVotes / total),
  }))
  const width = Math.ceil(count * 0.55)
  const segments = plausibleSegments(votes, prior)
  // Each further segment costs something in every reflex, and each bears its part of the cost in the prior.
  const penalty = Math.exp(-0.8 - 2 / Math.min(total, maxVotes))
  const lookaheads = votes.map(({ scorer }) => lookahead(scorer, segments, penalty))
  const ceilings = lookaheads.map((bySegment) =>
    bySegment.reduce((most, chances) => most.map((chance, place) => Math.max(chance, chances[place]!))),
  )
  const longest = Math.min(maxWordLength, Math.max(0, ...votes.map(({ scorer }) => scorer.reflex.length)) + 4)
  const finished: Scored<Spelling>[] = []
  const opening = votes.map(({ scorer }) => scorer.advance(scorer.margins.before, wordStart))
  let beam: Prefix[] = [{ word: [], logPrior: 0, forwards: opening }]
  for (let length = 0; length <= longest && beam.length > 0; length++) {
    const extensions: Scored<{ prefix: Prefix; segment: number; logPrior: number }>[] = []
    for (const prefix of beam) {
      const chanceOf = prior.after(prefix.word, length)
      if (length > 0) {
        const logPrior = prefix.logPrior + Math.log(chanceOf(wordEnd))
        keep(finished, count, { item: prefix.word, score: logPrior + closingScore(votes, prefix) })
      }
      // No segment does better in a reflex than its ceiling, so most are given up after a reflex or two.
      const limits = prefix.forwards.map((forward, vote) => logOf(dot(forward, ceilings[vote]!)))
      const limit = votes.reduce((sum, { weight }, vote) => sum + weight * limits[vote]!, 0)
      segments.forEach((segment, index) => {
        const logPrior = prefix.logPrior + Math.log(chanceOf(segment))
        const bar = extensions[width - 1]?.score ?? -Infinity
        let score = logPrior + limit
        for (let vote = 0; vote < votes.length && score > bar; vote++) {
          const chance = dot(prefix.forwards[vote]!, lookaheads[vote]![index]!)
          score += votes[vote]!.weight * (logOf(chance) - limits[vote]!)
        }
        if (score > bar) keep(extensions, width, { item: { prefix, segment, logPrior }, score })
      })
    }
    beam = extensions.map(({ item: { prefix, segment, logPrior } }) => ({
      word: [...prefix.word, segment],
      logPrior,
      forwards: votes.map(({ scorer }, vote) => scorer.advance(prefix.forwards[vote]!, segment)),
    }))
  }
  return finished.map(({ item }) => item)
}

/** Of the segments of protoforms and of these reflexes, those that best account for some stretch of each reflex. */
function plausibleSegments(votes: readonly Vote[], prior: Prior): number[] {
  const attested = new Set(votes.flatMap(({ scorer }) => scorer.reflex))
  const longest = Math.max(0, ...votes.map(({ scorer }) => scorer.reflex.length))
  const best: Scored<number>[] = []
  for (const segment of new Set([...prior.segments, ...attested])) {
    const score = votes.reduce((sum, { scorer, weight }) => {
      const chances = scorer.chances(segment)
      return sum + weight * logOf(chances.reduce((most, chance) => Math.max(most, chance)))
    }, 0)
    keep(best, minSegments + 2 * longest, { item: segment, score })
  }
  return best.map(({ item }) => item)
}

/**
 * For each segment and each place in the reflex, the probability of going on from there with that segment. The rest
 * of the reflex is taken to stem from the segments that suit it best, less a `penalty` for each, so
 * that prefixes which account for more or less of it can be compared.
 */
function lookahead(scorer: ReflexScorer, segments: readonly number[], penalty: number): number[][] {
  const rest = Array<number>(scorer.reflex.length + 1).fill(1)
  for (let start = rest.length - 2; start >= 0; start--) {
    let best = 0
    for (const segment of segments) {
      const chances = scorer.chances(segment)
      for (let length = 1; length < spans && start + length < rest.length; length++) {
        best = Math.max(best, chances[start * spans + length]! * rest[start + length]!)
      }
    }
    rest[start] = Math.max(best * penalty, scorer.margins.after[start]!)
  }
  return segments.map((segment) => {
    const chances = scorer.chances(segment)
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
    (sum, { scorer, weight }, vote) =>
      sum + weight * logOf(scorer.closing(scorer.advance(forwards[vote]!, wordEnd))),
    0,
  )
}

/** Adds an entry to a list that stays sorted, best first, and no longer than `limit`. */
export function keep<Item>(list: Scored<Item>[], limit: number, entry: Scored<Item>): void {
  list.splice(list.findLastIndex(({ score }) => score >= entry.score) + 1, 0, entry)
  if (list.length > limit) list.pop()
}

function logOf(chance: number): number {
  return Math.log(Math.max(chance, Number.MIN_VALUE))
}
