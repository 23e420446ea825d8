import type { Word } from '../cognates.ts'
import { type Budget, type Capture, matchesAt, placesIn } from './match.ts'
import type { Laws } from './parse.ts'
import { keyOf, type Phone, type Phonology } from './phonology.ts'
import { lawLimits, type Output, type Rule } from './rule.ts'

/** How laws lead from a protoform to a reflex. The steps are only those rules that changed something. */
export interface Derivation {
  steps: { rule: string; result: Word }[]
  result: Word
}

type Phones = readonly Phone[]

function write(phonology: Phonology, output: Output, word: Phones, captures: readonly Capture[]): Phones {
  if (output.type === 'sounds') return output.phones
  const { start, end, option } = captures[output.source]!
  if (output.type === 'parallel') return output.options[option]!
  return word.slice(start, end).map((phone) => {
    if (output.type === 'features') return phonology.changed(phone, output.bundle)
    const added = [...keyOf(output.marks)].filter((mark) => !phone.key.includes(mark)).join('')
    const kept = [...phone.segment.normalize('NFD')]
      .filter((sign) => !output.dropped.includes(keyOf(sign) || sign))
      .join('')
    // A combining mark goes on the letter, before a sign such as that for length.
    return phonology.spelled(/^\p{M}/u.test(added) ? kept.replace(/\p{Lm}*$/u, `${added}$&`) : kept + added)
  })
}

/**
 * One simultaneous pass (Chomsky & Halle 1968): every environment is judged in the word as it was, so a rule never
 * feeds itself. Of matches that overlap, the leftmost and then the longest wins. If nothing changes, it gives
 * `word` itself.
 */
export function applyRule(
  phonology: Phonology,
  rule: Rule,
  word: Phones,
  budget: Budget = { left: lawLimits.comparisons },
): Phones {
  if (!word.some(rule.begins)) return word
  const places = rule.environments.map((environment) => placesIn(word, environment, budget))
  const isInsertion = rule.target.length === 0
  const result: Phone[] = []
  for (let start = 0; start <= word.length;) {
    const phone = word[start]
    const open = places.filter(([before]) => before.has(start))
    // The two sides of a boundary are one place for an insertion, unless only the second fits.
    const isRepeat = isInsertion && word[start - 1]?.kind === 'boundary' && fitsBefore(start)
    let best: [number, Capture[]] | null = null
    if ((isInsertion ? !isRepeat : phone && rule.begins(phone)) && (places.length === 0 || open.length > 0)) {
      for (const [end, captures] of matchesAt(word, rule.target, start, budget)) {
        const fits = places.length === 0 || open.some(([, after]) => after.has(end))
        if (fits && (isInsertion || end > (best?.[0] ?? start))) best = [end, captures]
      }
    }
    if (best) for (const output of rule.output) result.push(...write(phonology, output, word, best[1]))
    if (best && !isInsertion) start = best[0]
    else if (start++ < word.length) result.push(phone!)
  }
  if (budget.left < 0 || result.length > Math.max(word.length, lawLimits.segments)) return word
  const isSame = result.length === word.length && result.every(({ key }, index) => key === word[index]!.key)
  return isSame ? word : result

  function fitsBefore(place: number): boolean {
    return places.some(([before, after]) => before.has(place - 1) && after.has(place - 1))
  }
}

/** What laws do to one word. */
export interface Course {
  steps: { rule: Rule; result: Phones }[]
  result: Phones
  /** The rule at which the limit of comparisons was passed, if it was. */
  stoppedAt: Rule | null
}

export function applyLaws({ phonology, rules }: Laws, protoform: Word): Course {
  const budget = { left: lawLimits.comparisons }
  const course: Course = { steps: [], result: phonology.phones(protoform), stoppedAt: null }
  for (const rule of rules) {
    const result = applyRule(phonology, rule, course.result, budget)
    if (budget.left < 0) return { ...course, stoppedAt: rule }
    if (result !== course.result) course.steps.push({ rule, result })
    course.result = result
  }
  return course
}

export function derive(laws: Laws, protoform: Word): Derivation {
  const steps = applyLaws(laws, protoform).steps.map(({ rule, result }) => ({
    rule: rule.text,
    result: result.map(({ segment }) => segment),
  }))
  return { steps, result: steps.at(-1)?.result ?? protoform }
}
