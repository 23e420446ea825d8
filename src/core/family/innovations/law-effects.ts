import { occurrencesOf } from '../../laws/occurrences.ts'
import type { Phone, Phonology } from '../../laws/phonology.ts'
import { resultOf } from '../../laws/results.ts'
import type { Rule } from '../../laws/rule.ts'

/** One change that a rule makes in one word of a list. */
export interface Effect {
  word: number
  position: number
  from: string
  to: string
}

const keys = (phones: readonly Phone[]): string[] => phones.map(({ key }) => key.normalize('NFC'))

/** What a rule does to a word, without the sounds that it only repeats: `a k > a g` does what `k > g / a _` does. */
export function effectsIn(
  phonology: Phonology,
  rule: Rule,
  phones: readonly Phone[],
  word: number,
): Effect[] {
  return occurrencesOf(rule, phones).flatMap((found) => {
    const [from, to] = [
      keys(phones.slice(found.start, found.end)),
      keys(resultOf(phonology, rule, phones, found)),
    ]
    let position = found.start
    for (; from.length > 0 && from[0] === to[0]; position++) [from, to].forEach((side) => side.shift())
    while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((side) => side.pop())
    return from.length + to.length > 0 ? { word, position, from: from.join(' '), to: to.join('') } : []
  })
}

export function effectKey({ word, position, from, to }: Effect): string {
  return `${word} ${position} ${from}>${to}`
}
