// While protoforms are few the comparative method proposes, and it hands over to what is learned from them.
import { editDistance } from '../../../core/alignment/pairwise.ts'
import {
  ComparativeReconstructor,
  type Groundwork,
  type SetReading,
} from '../../../core/comparative/reconstructor.ts'
import type { CognateSet, Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { clamp, sum } from '../../../core/math/numbers.ts'
import type { Model } from '../types.ts'
import { NoisyChannel } from './noisy-channel.ts'

type Proposer = Pick<Model, 'reconstructor' | 'reranker'>

/** Fewer sets lack too many of the family's sounds, which only counting can propose unseen. */
const fewestSets = 10
/** From so many protoforms on, the comparative method has no say. Its strength is to learn from the open sets. */
const handedOverAt = ({ length }: readonly CognateSet[]): number =>
  length < fewestSets ? 3 : clamp(length / 2, 50, 100)
/** The learned model has no say below the first number, and is expected to deserve half of it at the second. */
const [fewestTested, evenAt] = [6, 100]
/** It learns from no more open sets than these, and proposes for all. */
const mostSets = 1500
/** The test hides so many protoforms in each fold, and reads so many open sets. */
const [folds, mostHidden, mostOpen] = [3, 15, 60]

export const isKnown = ({ protoform, reflexes }: CognateSet): boolean =>
  !!protoform?.length && reflexes.length > 0
const keyOf = (word: Word): string => word.join(' ')
const distinct = (words: readonly Word[]): Word[] => [
  ...new Map(words.map((one) => [keyOf(one), one])).values(),
]

export class Handover {
  readonly #sets: readonly CognateSet[]
  readonly #comparative: ComparativeReconstructor
  /** The learned model's share of the score, from 0 to 1. */
  readonly share: number

  /** Null where there are protoforms enough. */
  static of(sets: readonly CognateSet[], groundwork: Groundwork): Handover | null {
    return sets.filter(isKnown).length < handedOverAt(sets) ? new Handover(sets, groundwork) : null
  }

  private constructor(sets: readonly CognateSet[], groundwork: Groundwork) {
    this.#sets = sets
    const learned =
      sets.length > mostSets ? [...sets.filter(isKnown), ...openAmong(inContentOrder(sets), mostSets)] : sets
    this.#comparative = new ComparativeReconstructor(learned, groundwork)
    this.share = this.#testedShare()
  }

  /** The sets with the comparative method's best proposal wherever they lack a protoform. */
  completed(): CognateSet[] {
    return this.#sets.map(({ reflexes, protoform }) => ({
      reflexes,
      protoform: protoform ?? this.#comparative.read(reflexes).candidates(1)[0]?.segments ?? null,
    }))
  }

  /**
   * Both offer candidates, by their shares. The comparative method orders them, and reranking mixes the two scores.
   * `readsBeam` tells whether the learned reranker needs its own reconstructor's log-probabilities.
   */
  join(learned: Proposer, { readsBeam }: { readsBeam: boolean }): Proposer {
    const { share } = this
    if (share === 1) return learned
    const read = ({ reflexes }: Evidence): SetReading => this.#comparative.read(reflexes)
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
          const scores = readsBeam && share > 0 ? await learned.reconstructor.score(queries) : []
          const beams = words.map((beam, set) =>
            beam.map((segments, place) => ({ segments, logProbability: scores[set]?.[place] ?? 0 })),
          )
          return (await learned.reranker.rerank(sets, beams)).map((ranked, set) =>
            ranked
              .map((each) => {
                const beamScore = candidates[set]![each.beamRank - 1]!.logProbability
                return { ...each, beamScore, score: (1 - share) * beamScore + share * each.score }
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
  #testedShare(): number {
    const sorted = inContentOrder(this.#sets)
    const known = sorted.filter(isKnown)
    if (known.length < fewestTested) return 0
    const open = openAmong(sorted, mostOpen)
    const tested = spread(known, folds * mostHidden)
    const trials = Array.from({ length: folds }, (_, fold) => {
      const hidden = tested.filter((_, place) => place % folds === fold)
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

    const expected = known.length / (known.length + evenAt)
    const lossAt = (share: number): number =>
      (share - expected) ** 2 +
      sum(
        trials.map((forms) => {
          const scores = forms.map(({ compared, counted }) => (1 - share) * compared + share * counted)
          const chances = scores.map((score) => Math.exp(2 * (score - Math.max(...scores))))
          return sum(forms.map(({ distance }, at) => distance * chances[at]!)) / sum(chances) || 0
        }),
      )
    const shares = Array.from({ length: 11 }, (_, tenths) =>
      Math.max(tenths / 10, (known.length / handedOverAt(this.#sets)) ** 2),
    )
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
