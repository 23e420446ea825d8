import { dot, sum } from '../../../core/math/numbers.ts'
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

/** A whole protoform. */
export type Found = Pick<Prefix, 'word' | 'logPrior'>

interface Scored<Item> {
  item: Item
  score: number
}

/**
 * Up to `count` likely protoforms, by a beam search from left to right. It leaves environments aside, since half of
 * each is not yet written.
 */
export function searchProtoforms(cast: readonly Vote[], prior: Prior, count: number): Found[] {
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
  const ceilings = lookaheads.map((bySegment) => {
    const most = bySegment[0]!.slice()
    for (const chances of bySegment)
      for (let place = 0; place < most.length; place++)
        if (chances[place]! > most[place]!) most[place] = chances[place]!
    return most
  })
  const longest = Math.min(maxWordLength, Math.max(0, ...votes.map(({ scorer }) => scorer.reflex.length)) + 4)
  const finished: Scored<Found>[] = []
  const chancesAfter = prior.among([...segments, wordEnd])
  const limits = votes.map(({ weight }) => weight)
  const opening = votes.map(({ scorer }) => scorer.advance(scorer.margins.before, wordStart))
  let beam: Prefix[] = [{ word: [], logPrior: 0, forwards: opening }]
  for (let length = 0; length <= longest && beam.length > 0; length++) {
    const extensions: { prefix: Prefix; segment: number; logPrior: number; score: number }[] = []
    let bar = -Infinity
    for (const prefix of beam) {
      const { word, forwards } = prefix
      const chances = chancesAfter(word, length)
      if (length > 0) {
        const logPrior = prefix.logPrior + Math.log(chances[segments.length]!)
        keep(finished, count, { item: { word, logPrior }, score: logPrior + closingScore(votes, prefix) })
      }
      // No segment does better in a reflex than its ceiling, so most are given up after a reflex or two.
      let limit = 0
      for (let vote = 0; vote < votes.length; vote++)
        limit += votes[vote]!.weight * (limits[vote] = logOf(dot(forwards[vote]!, ceilings[vote]!)))
      const leastChance = Math.exp(bar - prefix.logPrior - limit)
      for (let index = 0; index < segments.length; index++) {
        if (chances[index]! < leastChance) continue
        const logPrior = prefix.logPrior + Math.log(chances[index]!)
        let score = logPrior + limit
        for (let vote = 0; vote < votes.length && score > bar; vote++)
          score +=
            votes[vote]!.weight * (logOf(dot(forwards[vote]!, lookaheads[vote]![index]!)) - limits[vote]!)
        if (!(score > bar)) continue
        keep(extensions, width, { prefix, segment: segments[index]!, logPrior, score })
        if (extensions.length === width) bar = extensions[width - 1]!.score
      }
    }
    beam = extensions.map(({ prefix, segment, logPrior }) => ({
      word: [...prefix.word, segment],
      logPrior,
      forwards: votes.map(({ scorer }, vote) => scorer.advance(prefix.forwards[vote]!, segment)),
    }))
    const last = finished[count - 1]
    if (last && beam.every((prefix) => mostScore(votes, prefix) < last.score)) break
  }
  return finished.map(({ item }) => item)
}

/** Of the segments of protoforms and of these reflexes, those that best account for some stretch of each reflex. */
function plausibleSegments(votes: readonly Vote[], prior: Prior): number[] {
  const attested = new Set(votes.flatMap(({ scorer }) => scorer.reflex))
  const longest = Math.max(0, ...votes.map(({ scorer }) => scorer.reflex.length))
  const best: Scored<number>[] = []
  for (const segment of new Set([...prior.segments, ...attested])) {
    let score = 0
    for (const { scorer, weight } of votes) {
      const chances = scorer.chances(segment)
      let most = 0
      for (let stretch = 0; stretch < chances.length; stretch++)
        if (chances[stretch]! > most) most = chances[stretch]!
      score += weight * logOf(most)
    }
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
  const rest = scorer.margins.after.with(-1, 1)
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
    const onward = rest.slice()
    for (let start = 0; start < rest.length; start++) {
      let sum = 0
      for (let length = 0; length < spans && start + length < rest.length; length++) {
        sum += chances[start * spans + length]! * rest[start + length]!
      }
      onward[start] = sum
    }
    return onward
  })
}

function closingScore(votes: readonly Vote[], { forwards }: Prefix): number {
  return votes.reduce(
    (sum, { scorer, weight }, vote) =>
      sum + weight * logOf(scorer.closing(scorer.advance(forwards[vote]!, wordEnd))),
    0,
  )
}

/** No protoform that begins so can score more, since the rest of each reflex has a probability of 1 at most. */
function mostScore(votes: readonly Vote[], { logPrior, forwards }: Prefix): number {
  return votes.reduce((total, { weight }, vote) => total + weight * logOf(sum(forwards[vote]!)), logPrior)
}

/** Adds an entry to a list that stays sorted, best first, and no longer than `limit`. */
export function keep<Entry extends { score: number }>(list: Entry[], limit: number, entry: Entry): void {
  let place = list.length
  for (; place > 0 && list[place - 1]!.score < entry.score; place--)
    if (place < limit) list[place] = list[place - 1]!
  if (place < limit) list[place] = entry
}

function logOf(chance: number): number {
  return Math.log(Math.max(chance, Number.MIN_VALUE))
}
