import type { Word } from '../lexicon/cognates.ts'
import type { Budget } from './match.ts'
import { occurrencesOf } from './occurrences.ts'
import type { Laws } from './parse.ts'
import { type Phone, type Phonology, soundsAlike } from './phonology.ts'
import { resultOf } from './results.ts'
import { lawLimits, type Rule } from './rule.ts'

/** How laws lead from a protoform to a reflex. The steps are only those rules that changed something. */
export interface Derivation {
  steps: { rule: string; result: Word }[]
  result: Word
  /** The nodes that it passes, each with the form there, which comes `after` so many steps. */
  stages?: { language: number; after: number; result: Word }[]
  /** Those from the other readings of a protoform that leaves places open. */
  rivals?: Derivation[]
}

type Phones = readonly Phone[]

/** A rule never feeds itself. If nothing changes, it gives `word` itself. */
export function applyRule(
  phonology: Phonology,
  rule: Rule,
  word: Phones,
  budget: Budget = { left: lawLimits.comparisons },
): Phones {
  const occurrences = occurrencesOf(rule, word, budget)
  if (occurrences.length === 0) return word
  const result = [...word]
  for (const found of occurrences.toReversed())
    result.splice(found.start, found.end - found.start, ...resultOf(phonology, rule, word, found))
  if (budget.left < 0 || result.length > Math.max(word.length, lawLimits.segments)) return word
  const isSame = result.length === word.length && result.every(({ key }, index) => key === word[index]!.key)
  return isSame ? word : result
}

/** What laws do to one word. */
export interface RuleTrace {
  steps: { rule: Rule; result: Phones }[]
  result: Phones
  /** The rule at which the limit of comparisons was passed, if it was. */
  stoppedAt: Rule | null
}

export function applyLaws({ phonology, rules }: Laws, protoform: Word): RuleTrace {
  const budget = { left: lawLimits.comparisons }
  const trace: RuleTrace = { steps: [], result: phonology.phones(protoform), stoppedAt: null }
  for (const rule of rules) {
    const result = applyRule(phonology, rule, trace.result, budget)
    if (budget.left < 0) return { ...trace, stoppedAt: rule }
    if (result !== trace.result) trace.steps.push({ rule, result })
    trace.result = result
  }
  return trace
}

export function derive(laws: Laws, protoform: Word): Derivation {
  const steps = applyLaws(laws, protoform).steps.map(({ rule, result }) => ({
    rule: rule.text,
    result: result.map(({ segment }) => segment),
  }))
  return { steps, result: steps.at(-1)?.result ?? protoform }
}

/** The derivation that ends in one of the `attested` forms, if that of any reading does. */
export function derivationFor(derivation: Derivation, attested: readonly Word[]): Derivation {
  const isRight = ({ result }: Derivation): boolean => attested.some((form) => soundsAlike(result, form))
  return [derivation, ...(derivation.rivals ?? [])].find(isRight) ?? derivation
}
