import { align, type EditCosts, weightedDistance } from '../../alignment/pairwise.ts'
import { soundSimilarity } from '../../phonology/sound-classes.ts'
import { isSound, type Phone, soundsOf } from '../phonology.ts'
import { written } from '../tokens.ts'
import type { Contexts, Surroundings } from './contexts.ts'

/** A word on its way from the protoform to the attested reflex. */
export interface WordPair {
  word: readonly Phone[]
  /** Without boundaries. */
  goal: readonly Phone[]
}

/** A sound, or a place between two, with what the reflex has for it. Both are in the notation of rules. */
export interface Site extends Surroundings {
  from: string
  to: string
  /** The same two as phones. */
  older: Phone | null
  newer: readonly Phone[]
}

export const nothing = '∅'

const unitCosts: EditCosts<Phone> = {
  substitution: (left, right) => Number(left.key !== right.key),
  gap: (phone) => Number(isSound(phone)),
}

/** How many segments a word is from its goal. */
export function distance(word: readonly Phone[], goal: readonly Phone[]): number {
  return soundsOf(word) === soundsOf(goal) ? 0 : weightedDistance(word, goal, unitCosts)
}

/** Pairs like sounds, and never a vowel with a stop. */
export function phoneticCosts(): EditCosts<Phone> {
  const known: number[][] = []
  const cost = (left: Phone, right: Phone): number => {
    const similarity = left.key === right.key ? 1 : soundSimilarity(left.segment, right.segment)
    return similarity === 0 ? Infinity : Math.round(100 * (1 - similarity))
  }
  return {
    gap: () => 55,
    substitution: (left, right) => ((known[left.id] ??= [])[right.id] ??= cost(left, right)),
  }
}

const notationOf = (phones: readonly Phone[]): string =>
  phones.map(({ segment }) => written(segment)).join(' ') || nothing

const isVocalic = (phone?: Phone): boolean => phone?.kind === 'vowel' || phone?.kind === 'glide'

/** Two like sounds that have met and become one long sound count as kept: a general rule tells of them. */
function undoContractions(sounds: readonly Phone[], outcomes: Phone[][]): void {
  sounds.forEach((phone, first) => {
    const second = sounds.findIndex(
      (other, at) => at > first && (other.key === phone.key || outcomes[at]!.length > 0),
    )
    if (sounds[second]?.key !== phone.key) return
    if (soundsOf([...outcomes[first]!, ...outcomes[second]!]) === `${phone.key}ː`)
      [outcomes[first], outcomes[second]] = [[phone], [phone]]
  })
}

/**
 * The sites of a word. A vowel or glide that is new beside a vowel belongs to that vowel, as in ɛ > j e, and the new
 * half of a geminate to the old one.
 */
export function sitesOf({ word, goal }: WordPair, costs: EditCosts<Phone>, contexts: Contexts): Site[] {
  const places = word.flatMap((phone, place) => (isSound(phone) ? place : []))
  const sounds = word.filter(isSound)
  const outcomes: Phone[][] = []
  const inserted: Phone[][] = [[]]
  for (const [older, newer] of align(sounds, goal, costs)) {
    if (!older) inserted.at(-1)!.push(newer!)
    else {
      outcomes.push(newer ? [newer] : [])
      inserted.push([])
    }
  }
  inserted.forEach((phones, gap) => {
    const doubled = [outcomes[gap - 1], outcomes[gap]].find(
      (one) => phones.length === 1 && one?.[0] === phones[0],
    )
    if (doubled) doubled.push(...phones.splice(0))
    if (!phones.every(isVocalic)) return
    if (sounds[gap]?.kind === 'vowel') outcomes[gap]!.unshift(...phones.splice(0))
    else if (sounds[gap - 1]?.kind === 'vowel') outcomes[gap - 1]!.push(...phones.splice(0))
  })
  undoContractions(sounds, outcomes)
  const site = (older: Phone | null, newer: readonly Phone[], start: number): Site => {
    const from = notationOf(older ? [older] : [])
    return {
      older,
      newer,
      from,
      to: soundsOf(newer) === older?.key ? from : notationOf(newer),
      ...contexts.around(word, start, older ? start + 1 : start),
    }
  }
  return [
    ...sounds.map((phone, index) => site(phone, outcomes[index]!, places[index]!)),
    ...inserted.map((phones, gap) => site(null, phones, places[gap] ?? word.length)),
  ]
}
