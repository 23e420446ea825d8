import {
  type Condition,
  type Conditioned,
  ConditionFinder,
  costOf,
  holds,
  leastSupport,
  notationOf,
} from '../laws/drafting/conditions.ts'
import type { Surroundings } from '../laws/drafting/contexts.ts'
import { kindOf } from '../phonology/ipa.ts'
import type { Sounds } from './sites.ts'
import { commonest } from './tally.ts'

/** A proto-sound in one set, with what surrounds it in the protoform. */
export interface Occurrence extends Surroundings {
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

/** A condition must be right this often. */
const leastPrecision = 2 / 3

const setsIn = (occurrences: readonly Occurrence[]): number => new Set(occurrences.map(({ set }) => set)).size

/** The reflexes of one proto-sound, under the conditions that drafted laws would give them. */
export class Reflexes {
  readonly #proto: string
  readonly #occurrences: readonly Occurrence[]
  #finder: ConditionFinder | undefined

  constructor(proto: string, occurrences: readonly Occurrence[]) {
    this.#proto = proto
    this.#occurrences = occurrences
  }

  /**
   * Those in the language at `position`, as a decision list: conditioned reflexes first, and last the one found
   * elsewhere. Empty if the language has none of the sets. The set `without` is no evidence.
   */
  outcomes(position: number, without?: number): Outcome[] {
    const reflexOf = ({ set, sounds }: Occurrence): string | null =>
      set === without ? null : sounds[position]!
    const reflexes = this.#occurrences.map(reflexOf)
    const all = this.#occurrences.filter((_, index) => reflexes[index] !== null)
    const usual = commonest(all.map(({ sounds }) => sounds[position]!))
    if (usual === undefined) return []
    const heedsVowels = (reflex: string): boolean =>
      [this.#proto, reflex].every((sound) => kindOf(sound) === 'vowel')
    const finder = (this.#finder ??= new ConditionFinder(this.#occurrences))
    const listWith = (elsewhere: string): Outcome[] =>
      borneOut(finder.listFor(reflexes, elsewhere, heedsVowels), all, position, this.#proto)
    // A law says where a sound changed. Where it was kept is said only if that is the better account.
    const asLaws = listWith(reflexes.includes(this.#proto) ? this.#proto : usual)
    if (usual === this.#proto || !reflexes.includes(this.#proto)) return asLaws
    const asRemnants = listWith(usual)
    return worthOf(asRemnants) > worthOf(asLaws) ? asRemnants : asLaws
  }
}

const worthOf = (outcomes: readonly Outcome[]): number =>
  outcomes.reduce(
    (sum, { support, condition }) => sum + support.length - (condition ? costOf(condition) : 0),
    0,
  )

/** The conditions that enough sets bear out, and the commonest reflex of what they leave. */
function borneOut(
  list: readonly Conditioned[],
  all: Occurrence[],
  position: number,
  proto: string,
): Outcome[] {
  const reflexOf = ({ sounds }: Occurrence): string => sounds[position]!
  const outcome = (reflex: string, condition: Condition | null, governed: Occurrence[]): Outcome => ({
    reflex,
    condition,
    support: governed.filter((occurrence) => reflexOf(occurrence) === reflex),
    exceptions: governed.filter((occurrence) => reflexOf(occurrence) !== reflex),
  })
  const outcomes: Outcome[] = []
  const restsBefore: Occurrence[][] = []
  let rest = all
  for (const { outcome: reflex, condition } of list) {
    if (notationOf(condition) === '') continue
    const inside = Map.groupBy(rest, (occurrence) => holds(condition, occurrence))
    const governed = inside.get(true) ?? []
    const found = outcome(reflex, condition, governed)
    // Two sets alone make a condition only if they are all that there is to explain.
    const least = Math.max(
      leastSupport,
      Math.min(leastSupport + 1, setsIn(outcome(reflex, null, all).support)),
    )
    if (setsIn(found.support) < least || found.support.length < leastPrecision * governed.length) continue
    outcomes.push(found)
    restsBefore.push(rest)
    rest = inside.get(false) ?? []
  }
  // Of reflexes that are equally common, the unchanged one is the likeliest.
  const elsewhere = commonest(
    rest.map(reflexOf).sort((one, other) => Number(other === proto) - Number(one === proto)),
  )
  if (elsewhere === undefined) return outcomes
  // A condition is not stated only to set one stray set apart.
  if (setsIn(rest) < leastSupport && outcomes.length > 0) {
    const { reflex } = outcomes.pop()!
    return [...outcomes, outcome(reflex, null, restsBefore.pop()!)]
  }
  // A condition says nothing if the same reflex is found elsewhere.
  while (outcomes.at(-1)?.reflex === elsewhere) {
    outcomes.pop()
    rest = restsBefore.pop()!
  }
  return [...outcomes, outcome(elsewhere, null, rest)]
}

export function governing(outcomes: readonly Outcome[], place: Surroundings): Outcome | undefined {
  return outcomes.find(({ condition }) => !condition || holds(condition, place))
}

/** In the field's notation: `#_`, `V_V`, `_{i, e}`. Null for the reflex found elsewhere. */
export function conditionOf({ condition }: Outcome): string | null {
  return (condition && notationOf(condition, '_')) || null
}

/** A reflex is `stray` if one set alone has it, and `doubtful` if no more than half of the sets in its environment do. */
export function standingOf({
  count,
  exceptions,
}: {
  count: number
  exceptions: number
}): 'regular' | 'doubtful' | 'stray' {
  return count < leastSupport ? 'stray' : count <= exceptions ? 'doubtful' : 'regular'
}
