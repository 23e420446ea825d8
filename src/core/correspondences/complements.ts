import { type Condition, contextCounts, sides } from './environments.ts'
import type { Pattern } from './postulates.ts'
import type { Sounds } from './sites.ts'

/** Two patterns never share an environment: `condition` holds at every site of one and at no site of the other. */
export interface Complement {
  other: Pattern
  condition: Condition
  /** Whether it is the other pattern where the condition holds. */
  conditionsOther: boolean
}

/** The sites of two patterns must be divisible in this many ways, or a clean division may well be chance. */
const leastDivisions = 400
/** Patterns from one source mostly keep the same reflex in some languages. */
const leastLikeness = 1 / 3

/** The share of their common languages in which two correspondences have the same sound. */
export function likenessOf(left: Sounds, right: Sounds): number {
  const common = left.flatMap((sound, index) => (sound === null || right[index] === null ? [] : index))
  return common.filter((index) => left[index] && left[index] === right[index]).length / (common.length || 1)
}

/** Makes a search for those of `candidates` that are like a pattern and in complementary distribution with it. */
export function complementFinder(candidates: readonly Pattern[]): (pattern: Pattern) => Complement[] {
  const known = new Map<Pattern, Map<string, number>[]>()
  const countsOf = (pattern: Pattern): Map<string, number>[] => {
    if (!known.has(pattern))
      known.set(
        pattern,
        sides.map((side) => contextCounts(pattern.sites, side)),
      )
    return known.get(pattern)!
  }
  const confining = (inside: Pattern, outside: Pattern): Condition | undefined =>
    sides.flatMap((side, index) =>
      [...countsOf(inside)[index]!]
        .filter(
          ([context, count]) => count === inside.sites.length && !countsOf(outside)[index]!.has(context),
        )
        .map(([context]) => ({ side, contexts: [context] })),
    )[0]

  return (pattern) =>
    candidates.flatMap((other) => {
      if (other.postulate === pattern.postulate) return []
      if (!isTelling(pattern.sites.length, other.sites.length)) return []
      if (likenessOf(pattern.variants[0]!, other.variants[0]!) < leastLikeness) return []
      const own = confining(pattern, other)
      const condition = own ?? confining(other, pattern)
      return condition ? { other, condition, conditionsOther: !own } : []
    })
}

function isTelling(left: number, right: number): boolean {
  const [fewer, more] = [Math.min(left, right), Math.max(left, right)]
  let divisions = 1
  for (let step = 1; step <= fewer && divisions < leastDivisions; step++) divisions *= (more + step) / step
  return fewer >= 3 && divisions >= leastDivisions
}
