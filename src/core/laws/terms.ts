import type { Bundle } from './articulation.ts'
import type { Tiers } from './marks.ts'
import { keyOf, type Phone } from './phonology.ts'
import { type Element, lawLimits, variablesOf } from './rule.ts'
import { Fault, type Token } from './tokens.ts'

/** One item of a rule as it was written, before it is known on which side it stands. */
export interface Term {
  at: Token
  element: Element
  /** How many sounds it stands for, against the limit. */
  size: number
  /** The kinds of mark that it names. */
  named: Tiers
  /** What it writes, if it is plain sounds. */
  phones?: readonly Phone[]
  /** The members of a set, or of the user's class. */
  members?: readonly Term[][]
  /** The name of a class with its index, and the diacritics after it. */
  name?: string
  marks?: string
  bundle?: Bundle
  asksStress?: boolean
}

export const sizeOf = (terms: readonly Term[]): number => terms.reduce((sum, { size }) => sum + size, 0)
export const elementsOf = (terms: readonly Term[]): Element[] => terms.map(({ element }) => element)
export const namedBy = (terms: readonly Term[]): Tiers => terms.reduce((all, { named }) => all | named, 0)

/** Sequences as the members of one set. */
export function setOf(at: Token, members: readonly Term[][]): Term {
  const indexed = members.flat().find(({ element }) => variablesOf([element]).length > 0)
  if (indexed) throw new Fault(indexed.at, 'A class with an index cannot be in a set, or optional.')
  const size = members.reduce((sum, member) => sum + Math.max(1, sizeOf(member)), 0)
  if (size > lawLimits.sounds) throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
  const element = { type: 'choice', options: members.map(elementsOf) } as const
  const asksStress = members.flat().some((term) => term.asksStress)
  return { at, size, members, element, named: namedBy(members.flat()), asksStress }
}

export function soundsTerm(at: Token, letters: string, phones: readonly Phone[]): Term {
  const named = phones.reduce((all, { tier, carried }) => all | tier | carried, 0)
  const element = { type: 'letters', key: keyOf(letters) } as const
  return { at, phones, named, size: Math.max(1, phones.length), element }
}
