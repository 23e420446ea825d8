import type { Word } from '../../lexicon/cognates.ts'
import { applyRule } from '../derive.ts'
import { isSound, type Phone, type Phonology, soundsOf } from '../phonology.ts'
import { lawLimits } from '../rule.ts'
import { type Candidate, candidateFor } from './candidates.ts'
import { changesOf, leastSupport } from './conditions.ts'
import { Contexts } from './contexts.ts'
import { ordered } from './ordering.ts'
import { bySound, withVowelsPooled } from './pooling.ts'
import { distance, phoneticCosts, type Site, sitesOf, type WordPair } from './sites.ts'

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
  readonly #contexts: Contexts
  readonly #costs = phoneticCosts()
  readonly #effects: Effect[] = []
  #pairs: readonly WordPair[]

  constructor(pairs: readonly WordPair[], phonology: Phonology) {
    this.#pairs = pairs
    this.#phonology = phonology
    this.#contexts = new Contexts(phonology)
  }

  draft(): Effect[] {
    const start = this.#pairs
    for (const grouped of rounds) {
      const sample = spread(this.#pairs, effort.setsForOrder)
      for (const candidate of ordered(this.#candidates(grouped), sample, this.#phonology)) {
        const effect = this.#effectOf(candidate, this.#pairs)
        const isWorthy = effect.nearer >= leastSupport && effect.nearer - effect.further >= leastSupport
        if (!isWorthy || this.#effects.length >= effort.rules) continue
        this.#effects.push(effect)
        this.#pairs = moved(this.#pairs, effect)
      }
    }
    return this.#joined(start)
  }

  #candidates(grouped: (sites: readonly Site[]) => Site[][]): Candidate[] {
    const sites = this.#pairs.flatMap((pair) => sitesOf(pair, this.#costs, this.#contexts))
    const candidates = grouped(sites)
      .flatMap(changesOf)
      .flatMap((change) => candidateFor([change], this.#phonology) ?? [])
    return candidates.slice(0, lawLimits.rules)
  }

  #effectOf(candidate: Candidate, pairs: readonly WordPair[]): Effect {
    const effect: Effect = { candidate, words: [], changed: 0, nearer: 0, further: 0 }
    for (const { word, goal } of pairs) {
      const result = applyRule(this.#phonology, candidate.rule, word)
      effect.words.push(result)
      if (result === word) continue
      const gain = distance(word, goal) - distance(result, goal)
      effect.changed++
      if (gain > 0) effect.nearer++
      if (gain < 0) effect.further++
    }
    return effect
  }

  /** Makes one rule, as {p, t, k} > {b, d, g}, of neighbours that are alike, if every word comes out the same. */
  #joined(start: readonly WordPair[]): Effect[] {
    const joined: Effect[] = []
    let before = start
    for (const effect of this.#effects) {
      const last = joined.at(-1)
      const changes = last && areAlike(last.candidate, effect.candidate) ? last.candidate.changes : null
      const candidate = changes && candidateFor([...changes, ...effect.candidate.changes], this.#phonology)
      const together = candidate && this.#effectOf(candidate, before)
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

function moved(pairs: readonly WordPair[], { words }: Effect): WordPair[] {
  return pairs.map(({ goal }, index) => ({ word: words[index]!, goal }))
}

/**
 * Drafts ordered laws by transformation-based learning (Brill 1995). Each round aligns the words as they stand with
 * their reflexes, finds the changes of each sound and their environments, orders them, and keeps those that bring
 * at least two sets nearer to their reflexes than they take further. A comment gives each rule's support.
 */
export function draftLaws(examples: readonly Example[], phonology: Phonology): string {
  // Homonyms and a morpheme that recurs in compounds are one witness.
  const distinct = new Map(examples.map((example) => [`${example.protoform} ${example.reflex}`, example]))
  const fitting = [...distinct.values()].filter(
    ({ protoform, reflex }) => Math.max(protoform.length, reflex.length) <= lawLimits.segments,
  )
  const pairs = spread(fitting, effort.sets).map(({ protoform, reflex }) => ({
    word: phonology.phones(protoform),
    goal: phonology.phones(reflex).filter(isSound),
  }))
  const effects = new Drafter(pairs, phonology).draft()
  const lines = effects.map(
    ({ candidate, nearer, changed }) => `${candidate.rule.text}   ; fits ${nearer} of ${changed}\n`,
  )
  if (lines.length > 0 && pairs.length < fitting.length)
    lines.unshift(`; Drafted from ${pairs.length} of the ${fitting.length} sets.\n`)
  return lines.join('')
}
