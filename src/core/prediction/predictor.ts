// Predicts the word that a language has in a cognate set from the set's other words. docs/prediction.md has the method.
import { learnCorrespondences } from '../alignment/learning.ts'
import { bestPath, type Profile, rowOf } from '../alignment/profile.ts'
import { alignWords } from '../alignment/progressive.ts'
import type { Scores } from '../alignment/scores.ts'
import type { Reflex, Word } from '../lexicon/cognates.ts'
import { fitLogistic, type Logistic, logOddsOf, sigmoid } from '../math/logistic.ts'
import { clamp, sum } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import { decode, type Decoded } from './decoding.ts'
import { featureCount, Pass } from './drafts.ts'
import { Labels, nothing } from './labels.ts'
import { Inquiry, type Slot, weightsOf } from './options.ts'
import { along, type Direction, directions } from './phonotactics.ts'
import { Precedents } from './precedents.ts'
import { type Choice, Ranker } from './ranker.ts'
import { filledColumns, fillingOf, type Row, testimoniesOf } from './slots.ts'

/** The words of a cognate set, one for each language at most. A protoform is a word like the others. */
export type Words = readonly Reflex[]

export interface Guess {
  segments: Word
  /** The chance that it is exactly right, if the language has a reflex. Null if too few words could be tried. */
  confidence: number | null
  /** How many segments are expected to be wrong. */
  distance: number
  /** What it is ranked by: the logarithm of its chance, less a cost for that distance. */
  score: number
}

/** A language needs so many words with a cognate before any is predicted. */
export const fewestWords = 5
/** The most sets that one language's precedents come from. */
const mostCases = 2500
/** About as many pairs of words as the alignment learns from. */
const mostPairs = 20_000
/** The words that the ranker learns from, of which some may be one word with different witnesses. */
const lessons = 3000
const epochs = 4
/** How many words, an eighth of all at most, are kept from the rankers to calibrate the confidence. */
const trials = { fewest: 10, most: 200 }
/** With so few witnesses, the word to be learned would have shaped their alignment. */
const realignedUpTo = 5

/** An attested word, as a case of its language's precedents. */
interface Known {
  language: number
  place: number
  rows: readonly Row[]
}

const logOdds = (chance: number): number => -Math.log(1 / clamp(chance, 0.001, 0.999) - 1)

export class ReflexPredictor {
  readonly #labels = new Labels()
  readonly #random = new Random(1)
  readonly #rankers = { forward: new Ranker(this.#random), backward: new Ranker(this.#random) }
  readonly #scores: Scores
  readonly #precedents = new Map<number, Precedents>()
  readonly #calibration: Logistic | null

  /** Learns to predict the given languages. `progress` hears the share that is done. */
  constructor(sets: readonly Words[], languages: readonly number[], progress?: (share: number) => void) {
    this.#scores = scoresOf(sets)
    const aligned = sets.map((words) => this.#rowsOf(this.#profileOf(words), words))
    const known = languages.flatMap((language): Known[] => {
      const cases = aligned
        .filter((rows) => rows.some((row) => row.language === language))
        .sort((one, other) => other.length - one.length)
        .slice(0, mostCases)
      const compared = cases.flatMap((rows, place) => (rows.length > 1 ? [{ language, place, rows }] : []))
      if (compared.length < fewestWords) return []
      this.#precedents.set(language, new Precedents(this.#labels, language, cases))
      return compared
    })
    progress?.(0.2)
    const order = this.#random.shuffled(known)
    const tried = order.splice(0, Math.min(trials.most, Math.floor(order.length / 8)))
    const choices = Array.from({ length: Math.min(lessons, 2 * order.length) }, (_, at) =>
      this.#choicesOf(order[at % order.length]!, at >= order.length || at % 5 === 0),
    )
    directions.forEach((direction, at) => {
      progress?.(0.45 + 0.2 * at)
      this.#rankers[direction].fit(
        choices.flatMap((each) => each[direction]),
        epochs,
        this.#random,
      )
    })
    progress?.(0.85)
    this.#calibration = tried.length < trials.fewest ? null : this.#calibrated(tried)
  }

  /** For each of the languages its guesses, the best first. A language with too few words gets none. */
  predict(words: Words, languages: readonly number[], top: number): Guess[][] {
    const rows = this.#rowsOf(this.#profileOf(words), words)
    return languages.map((language) => {
      const precedents = this.#precedents.get(language)
      if (!precedents || rows.length === 0) return []
      const decoded = this.#decoded(precedents, precedents.nearest(rows))
      const calibration = this.#calibration
      const chances = decoded.map(({ chance }) =>
        calibration ? sigmoid(logOddsOf(calibration, [logOdds(chance)])) : 0,
      )
      const total = Math.max(1, sum(chances))
      return decoded.slice(0, top).map(({ word, distance, score }, at) => ({
        segments: this.#labels.wordOf(word),
        confidence: calibration && chances[at]! / total,
        distance,
        score,
      }))
    })
  }

  #profileOf(words: Words): Profile {
    const rows = words.map(({ language, segments }, at) =>
      rowOf(
        this.#scores,
        at,
        language,
        segments.map((segment) => [segment]),
      ),
    )
    return alignWords(this.#scores, rows).toSorted((one, other) => one.index - other.index)
  }

  #rowsOf(profile: Profile, words: Words): Row[] {
    return profile.map(({ index, cells }) => ({
      language: words[index]!.language,
      cells: cells.map(({ segments }) => this.#labels.of(segments)),
    }))
  }

  /** Aligns the witnesses among themselves, and only then the word to them. It is the first row. */
  #realigned(row: Row, witnesses: readonly Row[]): Row[] {
    const [word, ...others] = [row, ...witnesses].map(({ language, cells }) => ({
      language,
      segments: this.#labels.wordOf(cells),
    }))
    const [own, profile] = [this.#profileOf([word!]), this.#profileOf(others)]
    const { path } = bestPath(this.#scores, own, profile)
    return [...this.#rowsOf(own, [word!]), ...this.#rowsOf(profile, others)].map(
      ({ language, cells }, at) => ({
        language,
        cells: path.map((step) => cells[step[Math.min(at, 1)] ?? -1] ?? nothing),
      }),
    )
  }

  #slotsOf(precedents: Precedents, witnesses: readonly Row[]): Slot[] {
    return new Inquiry(precedents, testimoniesOf(this.#labels, witnesses, filledColumns(witnesses))).slots()
  }

  #decoded(precedents: Precedents, witnesses: readonly Row[]): Decoded[] {
    return decode(
      precedents,
      this.#rankers,
      this.#slotsOf(precedents, witnesses),
      weightsOf(precedents, witnesses),
    )
  }

  /** What a known word teaches when it is treated as missing. If `isThinned`, some of its witnesses are so too. */
  #choicesOf({ language, place, rows }: Known, isThinned: boolean): Record<Direction, Choice[]> {
    const precedents = this.#precedents.get(language)!
    const others = this.#random.shuffled(rows.filter((row) => row.language !== language))
    const kept = isThinned ? Math.ceil(others.length * Math.sqrt(1 - this.#random.next())) : others.length
    const given = [
      rows.find((row) => row.language === language)!,
      ...precedents.nearest(others.slice(0, kept)),
    ]
    const [row, ...witnesses] = kept > realignedUpTo ? given : this.#realigned(given[0]!, given.slice(1))
    const filling = fillingOf(this.#labels, row!, filledColumns(witnesses))
    return precedents.without(place, () => {
      const slots = this.#slotsOf(precedents, witnesses)
      const choices = (direction: Direction): Choice[] =>
        choicesAlong(
          new Pass(precedents, direction, slots, weightsOf(precedents, witnesses)),
          along(direction, filling),
        )
      return { forward: choices('forward'), backward: choices('backward') }
    })
  }

  /** Platt scaling, on words that are predicted as if they were missing. */
  #calibrated(tried: readonly Known[]): Logistic {
    const cases = tried.flatMap(({ language, place, rows }) => {
      const precedents = this.#precedents.get(language)!
      const others = precedents.nearest(rows.filter((row) => row.language !== language))
      const [, ...witnesses] = this.#realigned(
        rows.find((row) => row.language === language)!,
        others,
      )
      const truth = precedents.cases[place]!.word.join()
      return precedents
        .without(place, () => this.#decoded(precedents, witnesses))
        .slice(0, 2)
        .map(({ word, chance }) => ({ features: [logOdds(chance)], outcome: word.join() === truth }))
    })
    return fitLogistic(cases, {
      mean: { intercept: -0.2, weights: [1] },
      precision: { level: 4, weights: 20 },
    })
  }
}

/** A slot whose right label is not among its options teaches nothing. */
function choicesAlong(pass: Pass, filling: readonly number[]): Choice[] {
  let draft = pass.start
  return pass.slots.flatMap((slot, place) => {
    const [before, right] = [draft, slot.options.indexOf(filling[place]!)]
    draft = pass.extended(draft, slot, filling[place]!)
    if (right < 0 || slot.options.length === 1) return []
    const features = new Float32Array(slot.options.length * featureCount)
    pass.features(before, place).forEach((last, option) => {
      features.set(slot.features[option]!, option * featureCount)
      features.set(last, (option + 1) * featureCount - last.length)
    })
    return [{ features, right }]
  })
}

function scoresOf(sets: readonly Words[]): Scores {
  const stride = Math.ceil(sum(sets.map(({ length }) => length ** 2 / 2)) / mostPairs)
  return learnCorrespondences(
    sets
      .filter((_, place) => place % stride === 0)
      .map((words, set) => ({
        set,
        protoform: null,
        daughters: words.map((word, member) => ({ ...word, member, regular: true, kept: null })),
      })),
  )
}
