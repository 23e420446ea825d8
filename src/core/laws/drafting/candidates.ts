import { baseOf } from '../../phonology/ipa.ts'
import { parseLaws } from '../parse.ts'
import type { Phonology } from '../phonology.ts'
import type { Rule } from '../rule.ts'
import type { Change } from './conditions.ts'
import { nothing } from './sites.ts'

/** One rule for one or more changes that share an environment. */
export interface Candidate {
  changes: readonly Change[]
  /** Empty if it applies everywhere. */
  environment: string
  /** Equal for changes that run parallel in one environment, as p > b and t > d do. */
  trend: string
  rule: Rule
}

const telling = 'syl son cont delrel nas voi sg cg cor lab hi lo long'.split(' ')

function shiftOf({ from, to }: Change, phonology: Phonology): string {
  const [older, newer] = [phonology.phone(from), phonology.phone(to)]
  if (to === nothing) return `loss of ${older.kind}`
  if (from === nothing || to.includes(' ') || /^\p{Lu}|^[*"]/u.test(from)) return `${from} > ${to}`
  const differences = telling.map((name) => phonology.feature(newer, name) - phonology.feature(older, name))
  return `${older.kind} ${differences.join()} ${baseOf(from) === baseOf(to)}`
}

/** Null if the notation cannot say it, as when a set passes the limit. */
export function candidateFor(changes: readonly Change[], phonology: Phonology): Candidate | null {
  const listed = (items: string[]): string => (items.length > 1 ? `{${items.join(', ')}}` : items.join())
  const { before, after } = changes[0]!
  const environment = before + after === '' ? '' : ` / ${`${before} _ ${after}`.trim()}`
  const outcomes = changes.map(({ to }) => to)
  const right = new Set(outcomes).size === 1 ? outcomes[0]! : listed(outcomes)
  const [rule] = parseLaws(
    `${listed(changes.map(({ from }) => from))} > ${right}${environment}`,
    phonology,
  ).rules
  return rule ? { changes, environment, trend: shiftOf(changes[0]!, phonology) + environment, rule } : null
}
