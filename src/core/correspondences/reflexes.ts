import { type Condition, contextCounts, type Environment, holds, isClass, sides } from './environments.ts'
import type { Sounds } from './sites.ts'
import { commonest } from './tally.ts'

/** A proto-sound in one set, between its neighbours in the protoform. */
export interface Occurrence extends Environment {
  set: number
  sounds: Sounds
  /** Whether it is from an accepted protoform, and not from an assigned pattern. */
  accepted: boolean
}

/** What a proto-sound becomes in a language where a condition holds, or elsewhere. */
export interface Outcome {
  reflex: string
  condition: Condition | null
  /** The occurrences that it governs, with this reflex and with any other. */
  support: Occurrence[]
  exceptions: Occurrence[]
}

/** A condition must explain this many more occurrences than it spoils, and be right this often. */
const leastGain = 2
const leastPrecision = 0.75
const mostConditions = 4

/**
 * The reflexes of one proto-sound in the language at `position`, as a decision list (Rivest 1987): conditioned
 * reflexes first, and last the one found elsewhere. Empty if the language has none of the sets.
 */
export function outcomesOf(occurrences: readonly Occurrence[], position: number): Outcome[] {
  const reflexOf = ({ sounds }: Occurrence): string => sounds[position]!
  let rest = occurrences.filter(({ sounds }) => sounds[position] !== null)
  const usual = commonest(rest.map(reflexOf))
  if (usual === undefined) return []
  const outcome = (reflex: string, condition: Condition | null, governed: Occurrence[]): Outcome => ({
    reflex,
    condition,
    support: governed.filter((occurrence) => reflexOf(occurrence) === reflex),
    exceptions: governed.filter((occurrence) => reflexOf(occurrence) !== reflex),
  })
  const outcomes: Outcome[] = []
  while (outcomes.length < mostConditions) {
    const rule = bestRule(Map.groupBy(rest, reflexOf), usual)
    if (!rule) break
    const inside = Map.groupBy(rest, (occurrence) => holds(rule.condition, occurrence))
    outcomes.push(outcome(rule.reflex, rule.condition, inside.get(true) ?? []))
    rest = inside.get(false) ?? []
  }
  return rest.length > 0 ? [...outcomes, outcome(usual, null, rest)] : outcomes
}

export function governing(outcomes: readonly Outcome[], environment: Environment): Outcome | undefined {
  return outcomes.find(({ condition }) => !condition || holds(condition, environment))
}

interface Rule {
  reflex: string
  condition: Condition
  gain: number
}

function bestRule(byReflex: Map<string, Occurrence[]>, usual: string): Rule | null {
  const rivals = [...byReflex].filter(([reflex, found]) => reflex !== usual && found.length >= leastGain)
  let best: Rule | null = null
  for (const side of rivals.length > 0 ? sides : []) {
    const totals = contextCounts([...byReflex.values()].flat(), side)
    const spoiled = contextCounts(byReflex.get(usual) ?? [], side)
    for (const [reflex, found] of rivals) {
      const hits = contextCounts(found, side)
      // Two sets alone make a rule only if they are all that there is to explain.
      const least = Math.min(found.length, leastGain + 1)
      const precise = [...hits.keys()].filter(
        (context) => hits.get(context)! >= totals.get(context)! * leastPrecision,
      )
      const sounds = precise.filter((context) => !isClass(context) && hits.get(context)! >= leastGain)
      for (const contexts of [...precise.map((context) => [context]), sounds.sort()]) {
        const sum = (counts: Map<string, number>): number =>
          contexts.reduce((total, context) => total + (counts.get(context) ?? 0), 0)
        const gain = sum(hits) - sum(spoiled)
        if (sum(hits) >= least && gain >= leastGain && gain > (best?.gain ?? 0))
          best = { reflex, condition: { side, contexts }, gain }
      }
    }
  }
  return best
}
