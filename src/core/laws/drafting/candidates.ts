import { baseOf } from '../../phonology/ipa.ts'
import { byPhoneticOrder } from '../../phonology/order.ts'
import { parseLaws } from '../parse.ts'
import type { Phonology } from '../phonology.ts'
import type { Rule } from '../rule.ts'
import { type Condition, notationOf } from './conditions.ts'
import { nothing } from './sites.ts'

/** What becomes what, in the notation of rules. */
export interface Change {
  from: string
  to: string
}

/** One rule for one or more changes that share a condition. */
export interface Candidate {
  changes: readonly Change[]
  condition: Condition
  /** Empty if it applies everywhere. */
  environment: string
  /** Equal for changes that run parallel, as p > b and t > d do. */
  shift: string
  rule: Rule
}

const telling = 'syl son cont delrel nas voi sg cg cor lab hi lo long'.split(' ')
const tellingOfVowels = 'nas hi lo long tense'.split(' ')

/** Whether a side of a change is one sound, and no class, sequence or gap. */
export const isOneSound = (side: string): boolean => side !== nothing && !/^[\p{Lu}[]| /u.test(side)

/** The segment that a rule writes so. */
export const segmentOf = (side: string): string => side.replace(/^\*|^"|"$/g, '')

function shiftOf({ from, to }: Change, phonology: Phonology): string {
  if (!isOneSound(from) || (to !== nothing && !isOneSound(to))) return `${from} > ${to}`
  const [older, newer] = [phonology.phone(segmentOf(from)), phonology.phone(segmentOf(to))]
  if (to === nothing) return `loss of ${older.kind}`
  const isVowel = older.kind === 'vowel' && newer.kind === 'vowel'
  const difference = (name: string): number => phonology.feature(newer, name) - phonology.feature(older, name)
  const differences = (isVowel ? tellingOfVowels : telling).map(difference)
  // Raising is one shift for front and back vowels, but fronting and backing are two.
  if (isVowel && !differences.some(Boolean)) differences.push(difference('back'), difference('round'))
  return `${older.kind} ${differences.join()} ${baseOf(from) === baseOf(to)}`
}

/** Null if the notation cannot say it, as when a set passes the limit. */
export function candidateFor(
  unsorted: readonly Change[],
  condition: Condition,
  phonology: Phonology,
): Candidate | null {
  const changes = unsorted.toSorted((left, right) =>
    byPhoneticOrder(segmentOf(left.from), segmentOf(right.from)),
  )
  const listed = (items: string[]): string => (items.length > 1 ? `{${items.join(', ')}}` : items.join())
  const environment = notationOf(condition)
  const outcomes = changes.map(({ to }) => to)
  const right = new Set(outcomes).size === 1 ? outcomes[0]! : listed(outcomes)
  const text = `${listed(changes.map(({ from }) => from))} > ${right}${environment && ` / ${environment}`}`
  const [rule] = parseLaws(text, phonology).rules
  const shift = [...new Set(changes.map((change) => shiftOf(change, phonology)))].join('; ')
  return rule ? { changes, condition, environment, shift, rule } : null
}
