// While protoforms are few the comparative method proposes, and it hands over to what is learned from them.
import { editDistance } from '../../../core/alignment/pairwise.ts'
import type { Groundwork } from '../../../core/comparative/reconstructor.ts'
import type { CognateSet, Evidence, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { sum } from '../../../core/math/numbers.ts'
import type { Model } from '../types.ts'
import { type Comparison, comparisonOf } from './comparison.ts'
import { comparesBesideCounts, isKnown } from './handover-limits.ts'
import { NoisyChannel, type ScoredProtoform, type SetScorer } from './noisy-channel.ts'

type Proposer = Pick<Model, 'reconstructor' | 'reranker'>

/** The learned model has no say below the first number of protoforms. Below the second, its share is tested. */
const [fewestTested, mostTested] = [6, 50]
/** The share that it deserves in families at large. `bench/counting.ts` shows what that earns. */
const usualShare = (known: number): number => 1 / (1 + (12 / known) ** 0.7)
/** The comparative method learns from no more open sets than these, while protoforms are few and after. */
const mostOpenSets = { few: 1500, many: 300 }
/** Beside the counting model's candidates, it offers so many. */
const offerCount = 8
/** The test reads so many open sets, and the usual share holds against it with this strength. */
const [folds, mostOpen, restraint] = [3, 60, 4]

/** The comparative method is at times very sure and wrong, so its doubt grows slowly. */
const mixed = (share: number, compared: number, learned: number): number =>
  share === 0 ? compared : share * learned - (1 - share) * 4 * Math.log1p(-compared)

const keyOf = (word: Word): string => word.join(' ')
const distinct = (words: readonly Word[]): Word[] => [
  ...new Map(words.map((one) => [keyOf(one), one])).values(),
]

export class Handover {
  readonly #sets: readonly CognateSet[]
  readonly #comparative: Comparison
  /** The learned model's share of the score, from 0 to 1. */
  readonly share: number

  /** Null where there are protoforms enough. */
  static of(sets: readonly CognateSet[], groundwork: Groundwork): Handover | null {
    return comparesBesideCounts(sets) ? new Handover(sets, groundwork) : null
  }

  private constructor(sets: readonly CognateSet[], groundwork: Groundwork) {
    this.#sets = sets
    const sorted = inContentOrder(sets)
    const known = sorted.filter(isKnown)
    const isFew = known.length < mostTested
    const read = new Set([...known, ...openAmong(sorted, mostOpenSets[isFew ? 'few' : 'many'])])
    this.#comparative = comparisonOf(
      sets.filter((set) => read.has(set)),
      groundwork,
    )
    this.share = isFew ? this.#testedShare(known, openAmong(sorted, mostOpen)) : usualShare(known.length)
  }

  /** The sets with the comparative method's best proposal wherever they lack a protoform. */
  completed(): CognateSet[] {
    return this.#sets.map(({ reflexes, protoform }) => ({
      reflexes,
      protoform: protoform ?? this.#comparative.read(reflexes).candidates(1)[0]?.segments ?? null,
    }))
  }

  /** The counting model's scorer of a set, with the comparative method's candidates and its share of the score. */
  beside(counting: SetScorer, reflexes: readonly Reflex[]): SetScorer {
    const reading = this.#comparative.read(reflexes)
    const weighed = (scored: ScoredProtoform): ScoredProtoform => ({
      ...scored,
      score: mixed(this.share, reading.score(scored.segments), scored.score),
    })
    return {
      evaluate: (protoform) => weighed(counting.evaluate(protoform)),
      search(count) {
        const found = counting.search(count)
        const keys = new Set(found.map(({ segments }) => keyOf(segments)))
        const offers = reading.candidates(offerCount).filter(({ segments }) => !keys.has(keyOf(segments)))
        return [...found, ...offers.map(({ segments }) => counting.evaluate(segments))]
          .map(weighed)
          .sort((one, other) => other.score - one.score)
      },
    }
  }

  /** Both offer candidates, by their shares. The comparative method orders them, and reranking mixes the two scores. */
  join(learned: Proposer): Proposer {
    const { share } = this
    if (share === 1) return learned
    const read = ({ reflexes }: Evidence): ReturnType<Comparison['read']> => this.#comparative.read(reflexes)
    return {
      reconstructor: {
        reconstruct: async (sets, count) => {
          const room = Math.floor(share * count)
          const offers = room > 0 ? await learned.reconstructor.reconstruct(sets, count) : []
          return sets.map((set, index) => {
            const reading = read(set)
            const offered = (offers[index] ?? []).map(({ segments }) => segments)
            const own = reading.candidates(count)
            const known = new Map(own.map((one) => [keyOf(one.segments), one]))
            return distinct([...offered.slice(0, room), ...own.map(({ segments }) => segments), ...offered])
              .slice(0, count)
              .map(
                (segments) =>
                  known.get(keyOf(segments)) ?? { segments, logProbability: reading.score(segments) },
              )
              .sort((one, other) => other.logProbability - one.logProbability)
          })
        },
        score: async (queries) => queries.map((query) => query.protoforms.map(read(query).score)),
      },
      reranker: {
        async rerank(sets, candidates) {
          const words = candidates.map((beam) => beam.map(({ segments }) => segments))
          const queries = sets.map(({ reflexes }, set) => ({ reflexes, protoforms: words[set] ?? [] }))
          const scores = share > 0 ? await learned.reconstructor.score(queries) : []
          const beams = words.map((beam, set) =>
            beam.map((segments, place) => ({ segments, logProbability: scores[set]?.[place] ?? 0 })),
          )
          return (await learned.reranker.rerank(sets, beams)).map((ranked, set) =>
            ranked
              .map((each) => {
                const beamScore = candidates[set]![each.beamRank - 1]!.logProbability
                return { ...each, beamScore, score: mixed(share, beamScore, each.score) }
              })
              .sort((one, other) => other.score - one.score || one.beamRank - other.beamRank),
          )
        },
      },
    }
  }

  /**
   * Counting learns endings and a notation that no reflex shows, which matters much in some families and little in
   * others. So both methods propose for hidden protoforms, and the share is the one that comes nearest to them.
   */
  #testedShare(known: readonly CognateSet[], open: readonly CognateSet[]): number {
    if (known.length < fewestTested) return 0
    const trials = Array.from({ length: folds }, (_, fold) => {
      const hidden = known.filter((_, place) => place % folds === fold)
      const taught = [...known, ...open].map((set) =>
        hidden.includes(set) ? { ...set, protoform: null } : set,
      )
      const [comparative, channel] = [this.#comparative.refitted(taught), new NoisyChannel(taught)]
      return hidden.map(({ reflexes, protoform }) => {
        const [reading, scorer] = [comparative.read(reflexes), channel.scorerFor(reflexes)]
        const found = [...reading.candidates(5), ...scorer.search(5).slice(0, 5)]
        return distinct(found.map(({ segments }) => segments)).map((word) => ({
          compared: reading.score(word),
          counted: scorer.evaluate(word).score,
          distance: editDistance(word, protoform!) / Math.max(word.length, protoform!.length),
        }))
      })
    }).flat()

    const expected = usualShare(known.length)
    const lossAt = (share: number): number =>
      restraint * (share - expected) ** 2 +
      sum(
        trials.map((forms) => {
          const scores = forms.map(({ compared, counted }) => mixed(share, compared, counted))
          const chances = scores.map((score) => Math.exp(2 * (score - Math.max(...scores))))
          return sum(forms.map(({ distance }, at) => distance * chances[at]!)) / sum(chances) || 0
        }),
      )
    const shares = Array.from({ length: 20 }, (_, step) => (step + 1) / 20)
    return shares.reduce((best, share) => (lossAt(share) < lossAt(best) ? share : best))
  }
}

/** The order of the rows must not decide which are chosen. */
function inContentOrder(sets: readonly CognateSet[]): CognateSet[] {
  return sets
    .map((set) => ({
      set,
      key: set.reflexes
        .map(({ segments }) => keyOf(segments))
        .sort()
        .join(),
    }))
    .sort((one, other) => Number(one.key > other.key) - Number(one.key < other.key))
    .map(({ set }) => set)
}

function openAmong(sets: readonly CognateSet[], most: number): CognateSet[] {
  return spread(
    sets.filter(({ protoform }) => !protoform),
    most,
  )
}

/** At most so many, evenly spaced. */
function spread<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length)
  return Array.from({ length: count }, (_, place) => items[Math.floor((place * items.length) / count)]!)
}
