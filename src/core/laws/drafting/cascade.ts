import { applyRule } from '../derive.ts'
import type { Phone, Phonology } from '../phonology.ts'
import type { Candidate } from './candidates.ts'
import { distance, type WordPair } from './sites.ts'

type Phones = readonly Phone[]

/** Rules that take the place of others, by their place. Null takes a rule out. */
export type Amendment = ReadonlyMap<number, Candidate | null>

/** What an amendment would do to the words in the end. */
export interface Effect {
  /** How many segments nearer to their reflexes they would come, and one more for each that comes out right. */
  gain: number
  nearer: number[]
  further: number[]
}

function errorOf(word: Phones, goal: Phones): number {
  const segments = distance(word, goal)
  return segments > 0 ? segments + 1 : 0
}

/** Ordered rules with every word at every stage, so that an amendment is tried only on the words that it touches. */
export class Cascade {
  /** A place stays when its rule is taken out. */
  readonly places: (Candidate | null)[] = []
  readonly #phonology: Phonology
  readonly #goals: Phones[]
  /** For each word, its form before each place, and last its result. */
  readonly #stages: Phones[][]
  readonly #errors: number[]

  constructor(pairs: readonly WordPair[], phonology: Phonology) {
    this.#phonology = phonology
    this.#goals = pairs.map(({ goal }) => goal)
    this.#stages = pairs.map(({ word }) => [word])
    this.#errors = pairs.map(({ word, goal }) => errorOf(word, goal))
  }

  get rules(): { place: number; candidate: Candidate }[] {
    return this.places.flatMap((candidate, place) => (candidate ? { place, candidate } : []))
  }

  /** The words after all the rules. */
  get pairs(): WordPair[] {
    return this.#goals.map((goal, index) => ({ word: this.#stages[index]!.at(-1)!, goal }))
  }

  /** Adds an empty place at the end. */
  newPlace(): number {
    for (const stages of this.#stages) stages.push(stages.at(-1)!)
    return this.places.push(null) - 1
  }

  /**
   * Of the words that the rule at a place changes, it has `helped` those that would end worse without it. It is
   * `fitting` for these, for those that it brings nearer at once, and for those that end right.
   */
  fitAt(place: number): { changed: number; fitting: number; helped: number } {
    const helped = new Set(this.effectOf(new Map([[place, null]])).further)
    const changed = this.#stages.flatMap((stages, index) =>
      stages[place] === stages[place + 1] ? [] : index,
    )
    const fits = (index: number): boolean => {
      const [stages, goal] = [this.#stages[index]!, this.#goals[index]!]
      return (
        helped.has(index) ||
        this.#errors[index] === 0 ||
        distance(stages[place + 1]!, goal) < distance(stages[place]!, goal)
      )
    }
    return { changed: changed.length, fitting: changed.filter(fits).length, helped: helped.size }
  }

  effectOf(amendment: Amendment): Effect {
    const effect: Effect = { gain: 0, nearer: [], further: [] }
    for (const [index, stages] of this.#rerun(amendment)) {
      const gain = this.#errors[index]! - errorOf(stages.at(-1)!, this.#goals[index]!)
      effect.gain += gain
      if (gain !== 0) effect[gain > 0 ? 'nearer' : 'further'].push(index)
    }
    return effect
  }

  amend(amendment: Amendment): void {
    for (const [index, stages] of this.#rerun(amendment)) {
      this.#stages[index] = stages
      this.#errors[index] = errorOf(stages.at(-1)!, this.#goals[index]!)
    }
    for (const [place, candidate] of amendment) this.places[place] = candidate
  }

  /** The new stages of each word that an amendment touches. */
  #rerun(amendment: Amendment): [index: number, stages: Phones[]][] {
    const rules = this.places.map((own, place) => (amendment.has(place) ? amendment.get(place) : own)?.rule)
    const amended = [...amendment.keys()].sort((left, right) => left - right)
    const apply = (place: number, word: Phones): Phones =>
      rules[place] ? applyRule(this.#phonology, rules[place], word) : word
    const isSame = (left: Phones, right: Phones): boolean =>
      left === right || (left.length === right.length && left.every((phone, at) => phone === right[at]))
    const touched: [number, Phones[]][] = []
    this.#stages.forEach((old, index) => {
      const first = amended.find((place) => !isSame(apply(place, old[place]!), old[place + 1]!))
      if (first === undefined) return
      const stages = old.slice(0, first + 1)
      for (let place = first; place < rules.length; place++) {
        const word = stages[place]!
        const isKnown = !amendment.has(place) && isSame(word, old[place]!)
        stages.push(!isKnown ? apply(place, word) : old[place] === old[place + 1] ? word : old[place + 1]!)
      }
      touched.push([index, stages])
    })
    return touched
  }
}
