import { parseLaws } from '../parse.ts'
import type { Phonology } from '../phonology.ts'
import type { Rule } from '../rule.ts'
import type { Change } from './conditions.ts'

/** One rule for one or more changes that share an environment. */
export interface Candidate {
  changes: readonly Change[]
  /** Empty if it applies everywhere. */
  environment: string
  rule: Rule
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
  return rule ? { changes, environment, rule } : null
}
