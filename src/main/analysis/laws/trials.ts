import { cached } from '../../../core/cache.ts'
import { applyLaws, derive, type RuleTrace } from '../../../core/laws/derive.ts'
import type { Laws } from '../../../core/laws/parse.ts'
import { soundsAlike } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { DaughterLaws, LawProblem, Trial, TrialList } from '../../../shared/laws/contract.ts'
import type { Replica } from '../replica.ts'
import { type Daughter, daughterOf, daughtersOf, type Descent } from './daughters.ts'
import type { SourceSplit } from '../../../core/sources/splits.ts'
import { splitsAmong } from '../sources/splits.ts'

/** What laws make of one protoform. */
interface Outcome extends RuleTrace {
  right: boolean
  /** The reading that they started from: one that gives the reflex, if any does. */
  protoform: Word
}

const wordOf = ({ result }: RuleTrace): Word => result.map(({ segment }) => segment)

/** Once the laws prove too much work for one word, the others count as stopped too. */
function outcomesOf(laws: Laws, descents: readonly Descent[]): Outcome[] {
  const outcomes: Outcome[] = []
  for (const descent of descents) {
    const last = outcomes.at(-1)
    const tried = [descent, ...(descent.rivals ?? [])].map(({ protoform }): Outcome => {
      const trace = last?.stoppedAt ? last : applyLaws(laws, protoform)
      return { ...trace, protoform, right: !trace.stoppedAt && soundsAlike(wordOf(trace), descent.reflex) }
    })
    outcomes.push(tried.find(({ right }) => right) ?? tried[0]!)
  }
  return outcomes
}

const contentOf = cached((descents: readonly Descent[]) => JSON.stringify(descents))
const outcomesFor = cached(outcomesOf, (_, descents) => [contentOf(descents)])

/** Every daughter, with its applied laws and how many of its reflexes they derive. */
export function daughterLaws(replica: Replica): DaughterLaws[] {
  return daughtersOf(replica).map(({ language, text, applied, descents }) => {
    const derived = outcomesFor(applied, descents).filter(({ right }) => right).length
    return { language, text, rules: applied.rules.length, derived, total: descents.length }
  })
}

export function problemIn(
  replica: Replica,
  { language, text }: { language: number; text: string },
): LawProblem | null {
  return daughterOf(replica, language).tried(text).problem
}

/** Tries a text on the daughter's reflexes, against its applied laws. Nothing is stored. */
export function tryLaws(
  replica: Replica,
  { language, text, list, line, limit }: Checked<'laws.try'>,
): Trial | LawProblem {
  const daughter = daughterOf(replica, language)
  const [{ applied, descents }, laws] = [daughter, daughter.tried(text)]
  if (laws.problem) return laws.problem
  const [before, after] = [outcomesFor(applied, descents), outcomesFor(laws, descents)]
  const costly = after.at(-1)?.stoppedAt
  if (costly) {
    const message =
      'By this line the laws are too much work for one word. Use fewer optional sounds and long sets.'
    return { line: costly.line, column: 1, length: costly.text.length, message }
  }

  const rules = new Map(laws.rules.map((rule) => [rule, { line: rule.line, changed: 0, right: 0 }]))
  const lists: Record<TrialList, number[]> = { fixed: [], broken: [], missed: [], derived: [], rule: [] }
  after.forEach((outcome, index) => {
    lists[outcome.right ? 'derived' : 'missed'].push(index)
    if (outcome.right !== before[index]!.right) lists[outcome.right ? 'fixed' : 'broken'].push(index)
    for (const { rule } of outcome.steps) {
      rules.get(rule)!.changed++
      if (outcome.right) rules.get(rule)!.right++
      if (rule.line === line) lists.rule.push(index)
    }
  })
  const reflexes = lists[list].slice(0, limit).map((index) => {
    const { set, name, reflex: attested } = descents[index]!
    const [{ right, protoform }, now, earlier] = [
      after[index]!,
      wordOf(after[index]!),
      wordOf(before[index]!),
    ]
    const previous = applied.rules.length > 0 && !soundsAlike(earlier, now) ? earlier : null
    return { set, name, protoform, attested, right, derivation: derive(laws, protoform), before: previous }
  })
  const counts = Object.fromEntries(Object.entries(lists).map(([name, { length }]) => [name, length]))
  return { rules: [...rules.values()], total: descents.length, counts: counts as Trial['counts'], reflexes }
}

/** What a daughter's laws are drafted from: each set's first reflex that is not doubtful, and shows no source's habit. */
export function draftingMaterial(
  replica: Replica,
  language: number,
): { examples: Descent[]; inventory: string[]; splits: SourceSplit[] } {
  const { descents, inventory } = daughterOf(replica, language)
  const { splits, unaffected } = splitsAmong(descents)
  const bySet = Map.groupBy(unaffected, ({ set }) => set)
  return { examples: [...bySet.values()].map(([first]) => first!), inventory, splits }
}

/** Whether a daughter's applied laws derive each of its descents. */
export function derivedIn({ applied, descents }: Daughter): boolean[] {
  return outcomesFor(applied, descents).map(({ right }) => right)
}
