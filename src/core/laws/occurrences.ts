import {
  type Bindings,
  type Budget,
  type Capture,
  fillsSlot,
  matchesAt,
  placesIn,
  type Subject,
} from './match.ts'
import type { Phone } from './phonology.ts'
import { type Environment, lawLimits, type Rewrite, type Variable, variablesAround } from './rule.ts'
import { type Syllables, syllablesOf } from './syllables.ts'

/** A stretch of a word to which a rule applies. It is empty for an insertion. */
export interface Occurrence {
  start: number
  end: number
  captures: readonly Capture[]
  bindings: Bindings
}

const unbound: Bindings = new Map()

/** The subject with each choice of its own sounds for those variables that have none yet. */
function bound(subject: Subject, variables: readonly Variable[]): Subject[] {
  const name = variables.find((variable) => !subject.bindings.has(variable.name))?.name
  if (name === undefined) return [subject]
  if ((subject.budget.left -= subject.word.length) < 0) return []
  const values = variables
    .filter((variable) => variable.name === name)
    .flatMap(({ valueOf }) => subject.word.flatMap((phone) => valueOf(phone) ?? []))
  return [...new Set(values.length > 0 ? values : [null])].flatMap((value) =>
    bound({ ...subject, bindings: new Map(subject.bindings).set(name, value) }, variables),
  )
}

/** Tells whether a stretch lies in any of the environments. They are run when first asked for. */
function surrounding(
  subject: Subject,
  environments: readonly Environment[],
): (start: number, end: number) => boolean {
  let places: { sides: ReturnType<typeof placesIn>; slots: Environment['slots'] }[] | undefined
  return (start, end) => {
    places ??= environments.flatMap((environment) =>
      bound(subject, variablesAround(environment)).map((one) => ({
        sides: placesIn(one, environment),
        slots: environment.slots,
      })),
    )
    // What is inserted joins the syllable before it, if there is one.
    const own = end > start ? start : Math.max(0, start - 1)
    return places.some(
      ({ sides: [before, after], slots }) =>
        before.has(start) && after.has(end) && slots.every((asked) => fillsSlot(subject, own, asked)),
    )
  }
}

/** Gives the longest occurrence that begins at a place. */
function finder(rule: Rewrite, word: readonly Phone[], budget: Budget): (start: number) => Occurrence | null {
  let syllables: Syllables | undefined
  const whole = { word, budget, bindings: unbound, syllables: () => (syllables ??= syllablesOf(word)) }
  const readings = bound(whole, rule.variables).map((subject) => ({
    subject,
    fits: rule.environments.length === 0 ? () => true : surrounding(subject, rule.environments),
    isExcepted: surrounding(subject, rule.exceptions),
  }))
  const least = Math.min(1, rule.target.elements.length)
  return (start) => {
    let best: Occurrence | null = null
    for (const { subject, fits, isExcepted } of readings) {
      for (const [end, captures] of matchesAt(subject, rule.target, start)) {
        if (end >= (best ? best.end + 1 : start + least) && fits(start, end) && !isExcepted(start, end))
          best = { start, end, captures, bindings: subject.bindings }
      }
    }
    return best
  }
}

/** Whether an insertion belongs to what follows: it depends on that alone, or it is an onset. */
function leansForward({ environments, output }: Rewrite, previous?: Phone, next?: Phone): boolean {
  if (environments.every(({ before }) => before.elements.length === 0)) return true
  const last = output.at(-1)
  const isConsonant = last?.type === 'sounds' && !last.phones.at(-1)?.isNucleus
  const isOnset = isConsonant && (!previous || previous.kind === 'break' || next?.isNucleus === true)
  return isOnset && environments.some(({ after }) => after.elements.length > 0)
}

/** The places around a run of marks and boundaries are one place between two sounds, and take one insertion. */
function insertions(
  rule: Rewrite,
  word: readonly Phone[],
  at: (start: number) => Occurrence | null,
): Occurrence[] {
  const isBetween = (phone?: Phone): boolean =>
    phone?.kind === 'boundary' || ((phone?.tier ?? 0) & ~rule.target.seen) !== 0
  const found: Occurrence[] = []
  for (let start = 0, end = 0; start <= word.length; start = ++end) {
    while (isBetween(word[end])) end++
    const fitting: Occurrence[] = []
    for (let place = start; place <= end; place++) {
      const occurrence = at(place)
      if (occurrence) fitting.push(occurrence)
    }
    if (fitting.length === 0) continue
    const afterMarks = leansForward(rule, word[start - 1], word[end])
      ? fitting.find((one) => word.slice(one.start, end).every(({ tier }) => !tier))
      : undefined
    found.push(afterMarks ?? fitting[0]!)
  }
  return found
}

/**
 * Where a rule applies, in one simultaneous pass (Chomsky & Halle 1968): every environment is judged in the word as
 * it is. Of matches that overlap, the leftmost and then the longest wins. Laws, Search and Replace all go by this.
 */
export function occurrencesOf(
  rule: Rewrite,
  word: readonly Phone[],
  budget: Budget = { left: lawLimits.comparisons },
): Occurrence[] {
  if (!word.some(rule.begins)) return []
  const at = finder(rule, word, budget)
  if (rule.target.elements.length === 0) return insertions(rule, word, at)
  const found: Occurrence[] = []
  for (let start = 0; start < word.length;) {
    const occurrence = rule.begins(word[start]!) ? at(start) : null
    if (occurrence) found.push(occurrence)
    start = occurrence?.end ?? start + 1
  }
  return found
}
