import { align, type EditCosts, weightedDistance } from '../../alignment/pairwise.ts'
import { soundSimilarity } from '../../phonology/sound-classes.ts'
import { isSound, type Phone, soundsOf } from '../phonology.ts'
import { written } from '../tokens.ts'
import type { Context, Contexts, Side } from './contexts.ts'

/** A word on its way from the protoform to the attested reflex. */
export interface WordPair {
  word: readonly Phone[]
  /** Without boundaries. */
  goal: readonly Phone[]
}

/** A sound, or a place between two, with what the reflex has for it. Both are in the notation of rules. */
export interface Site extends Record<Side, readonly Context[]> {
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

/** The sites of a word. A vowel or glide that is new beside a vowel belongs to that vowel, as in ɛ > j e. */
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
    if (!phones.every(isVocalic)) return
    if (sounds[gap]?.kind === 'vowel') outcomes[gap]!.unshift(...phones.splice(0))
    else if (sounds[gap - 1]?.kind === 'vowel') outcomes[gap - 1]!.push(...phones.splice(0))
  })
  const site = (older: Phone | null, newer: readonly Phone[], start: number): Site => {
    const from = notationOf(older ? [older] : [])
    const changed = older?.tier ?? 0
    return {
      older,
      newer,
      from,
      to: soundsOf(newer) === older?.key ? from : notationOf(newer),
      before: contexts.of('before', word.slice(0, start).reverse(), changed),
      after: contexts.of('after', word.slice(older ? start + 1 : start), changed),
    }
  }
  return [
    ...sounds.map((phone, index) => site(phone, outcomes[index]!, places[index]!)),
    ...inserted.map((phones, gap) => site(null, phones, places[gap] ?? word.length)),
  ]
}
