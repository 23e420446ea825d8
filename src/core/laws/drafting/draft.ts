import type { Word } from '../../lexicon/cognates.ts'
import type { Each } from '../../correspondences/tally.ts'
import { applyRule } from '../derive.ts'
import { isSound, type Phone, type Phonology, soundsOf } from '../phonology.ts'
import { lawLimits } from '../rule.ts'
import { type Candidate, candidateFor } from './candidates.ts'
import { changesOf, leastSupport } from './conditions.ts'
import { Contexts } from './contexts.ts'
import { ordered } from './ordering.ts'
import { bySound, withVowelsPooled } from './pooling.ts'
import { distance, type Journey, phoneticCosts, type Site, sitesOf } from './sites.ts'

/** One set's protoform and its reflex in the daughter. */
export interface Example {
  protoform: Word
  reflex: Word
}

/** The most sets that are studied, and of those the most that order the rules, each spread evenly over the lexicon. */
const effort = { sets: 2000, setsForOrder: 500, rules: 200 }

/** How each round groups the sites. The last picks up what single vowels do against their class. */
const rounds = [withVowelsPooled, withVowelsPooled, bySound]

function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]!)
}

/** What a rule does to the words as they stand. */
interface Effect {
  candidate: Candidate
  words: (readonly Phone[])[]
  changed: number
  nearer: number
  further: number
}

class Drafter {
  readonly #phonology: Phonology
  readonly #each: Each
  readonly #contexts: Contexts
  readonly #costs = phoneticCosts()
  readonly #effects: Effect[] = []
  #journeys: readonly Journey[]

  constructor(journeys: readonly Journey[], phonology: Phonology, each: Each) {
    this.#journeys = journeys
    this.#phonology = phonology
    this.#each = each
    this.#contexts = new Contexts(phonology)
  }

  async draft(): Promise<Effect[]> {
    const start = this.#journeys
    for (const grouped of rounds) {
      const sample = spread(this.#journeys, effort.setsForOrder)
      for (const candidate of await ordered(
        await this.#candidates(grouped),
        sample,
        this.#phonology,
        this.#each,
      )) {
        const effect = await this.#effectOf(candidate, this.#journeys)
        const isWorthy = effect.nearer >= leastSupport && effect.nearer - effect.further >= leastSupport
        if (!isWorthy || this.#effects.length >= effort.rules) continue
        this.#effects.push(effect)
        this.#journeys = moved(this.#journeys, effect)
      }
    }
    return this.#joined(start)
  }

  async #candidates(grouped: (sites: readonly Site[]) => Site[][]): Promise<Candidate[]> {
    const sites: Site[] = []
    await this.#each(this.#journeys, (journey) =>
      sites.push(...sitesOf(journey, this.#costs, this.#contexts)),
    )
    const candidates: Candidate[] = []
    for (const own of grouped(sites)) {
      await this.#each([own], () => {
        candidates.push(...changesOf(own).flatMap((change) => candidateFor([change], this.#phonology) ?? []))
      })
    }
    return candidates.slice(0, lawLimits.rules)
  }

  async #effectOf(candidate: Candidate, journeys: readonly Journey[]): Promise<Effect> {
    const effect: Effect = { candidate, words: [], changed: 0, nearer: 0, further: 0 }
    await this.#each(journeys, ({ word, goal }) => {
      const result = applyRule(this.#phonology, candidate.rule, word)
      effect.words.push(result)
      if (result === word) return
      const gain = distance(word, goal) - distance(result, goal)
      effect.changed++
      if (gain > 0) effect.nearer++
      if (gain < 0) effect.further++
    })
    return effect
  }

  /** Makes one rule, as {p, t, k} > {b, d, g}, of neighbours that are alike, if every word comes out the same. */
  async #joined(start: readonly Journey[]): Promise<Effect[]> {
    const joined: Effect[] = []
    let before = start
    for (const effect of this.#effects) {
      const last = joined.at(-1)
      const changes = last && areAlike(last.candidate, effect.candidate) ? last.candidate.changes : null
      const candidate = changes && candidateFor([...changes, ...effect.candidate.changes], this.#phonology)
      const together = candidate && (await this.#effectOf(candidate, before))
      if (together?.words.every((word, index) => soundsOf(word) === soundsOf(effect.words[index]!))) {
        joined[joined.length - 1] = together
        continue
      }
      if (last) before = moved(before, last)
      joined.push(effect)
    }
    return joined
  }
}

function areAlike(first: Candidate, second: Candidate): boolean {
  const sounds = [...first.changes, ...second.changes].map(({ from }) => from)
  return first.trend === second.trend && sounds.length <= 6 && new Set(sounds).size === sounds.length
}

function moved(journeys: readonly Journey[], { words }: Effect): Journey[] {
  return journeys.map(({ goal }, index) => ({ word: words[index]!, goal }))
}

/**
 * Drafts ordered laws by transformation-based learning (Brill 1995). Each round aligns the words as they stand with
 * their reflexes, finds the changes of each sound and their environments, orders them, and keeps those that bring
 * at least two sets nearer to their reflexes than they take further. A comment gives each rule's support.
 */
export async function draftLaws(
  examples: readonly Example[],
  phonology: Phonology,
  each: Each,
): Promise<string> {
  // Homonyms and a morpheme that recurs in compounds are one witness.
  const distinct = new Map(examples.map((example) => [`${example.protoform} ${example.reflex}`, example]))
  const fitting = [...distinct.values()].filter(
    ({ protoform, reflex }) => Math.max(protoform.length, reflex.length) <= lawLimits.segments,
  )
  const journeys = spread(fitting, effort.sets).map(({ protoform, reflex }) => ({
    word: phonology.phones(protoform),
    goal: phonology.phones(reflex).filter(isSound),
  }))
  const effects = await new Drafter(journeys, phonology, each).draft()
  const lines = effects.map(
    ({ candidate, nearer, changed }) => `${candidate.rule.text}   ; fits ${nearer} of ${changed}\n`,
  )
  if (lines.length > 0 && journeys.length < fitting.length)
    lines.unshift(`; Drafted from ${journeys.length} of the ${fitting.length} sets.\n`)
  return lines.join('')
}
