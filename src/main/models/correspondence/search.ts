import { maxWordLength } from '../../../core/training/word-length.ts'
import { wordEnd, type Spelling } from './alphabet.ts'
import { Forwards, logOf, type Vote } from './forwards.ts'
import type { Prior } from './prior.ts'

/** The search tries this many segments, and two more for each segment of the longest reflex. */
const minSegments = 40

/** Without environments the witnesses mislead more, so in the search their votes sum to no more than this. */
const maxVotes = 2

/** A protoform, or its beginning. */
export interface Found {
  word: Spelling
  logPrior: number
}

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
  const forwards = new Forwards(votes, segments, penalty, width)
  const longest = Math.min(maxWordLength, Math.max(0, ...votes.map(({ scorer }) => scorer.reflex.length)) + 4)
  const finished: Scored<Found>[] = []
  const chancesAfter = prior.among([...segments, wordEnd])
  let beam: Found[] = [{ word: [], logPrior: 0 }]
  for (let length = 0; length <= longest && beam.length > 0; length++) {
    const extensions: { parent: number; segment: number; logPrior: number; score: number }[] = []
    let bar = -Infinity
    for (let parent = 0; parent < beam.length; parent++) {
      const prefix = beam[parent]!
      const chances = chancesAfter(prefix.word, length)
      if (length > 0) {
        const logPrior = prefix.logPrior + Math.log(chances[segments.length]!)
        keep(finished, count, {
          item: { word: prefix.word, logPrior },
          score: logPrior + forwards.closing(parent),
        })
      }
      const ceiling = forwards.ceiling(parent)
      const leastChance = Math.exp(bar - prefix.logPrior - ceiling)
      for (let index = 0; index < segments.length; index++) {
        if (chances[index]! < leastChance) continue
        const logPrior = prefix.logPrior + Math.log(chances[index]!)
        const score = forwards.lower(logPrior + ceiling, parent, index, bar)
        if (!(score > bar)) continue
        keep(extensions, width, { parent, segment: segments[index]!, logPrior, score })
        if (extensions.length === width) bar = extensions[width - 1]!.score
      }
    }
    const parents = beam
    beam = extensions.map(({ parent, segment, logPrior }) => ({
      word: [...parents[parent]!.word, segment],
      logPrior,
    }))
    forwards.advance(extensions)
    const last = finished[count - 1]
    if (last && beam.every(({ logPrior }, prefix) => logPrior + forwards.most(prefix) < last.score)) break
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

/** Adds an entry to a list that stays sorted, best first, and no longer than `limit`. */
export function keep<Entry extends { score: number }>(list: Entry[], limit: number, entry: Entry): void {
  let place = list.length
  for (; place > 0 && list[place - 1]!.score < entry.score; place--)
    if (place < limit) list[place] = list[place - 1]!
  if (place < limit) list[place] = entry
}
