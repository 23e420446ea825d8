import type { Word } from '../../../core/lexicon/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { applyLaws, type Course, derive } from '../../../core/laws/derive.ts'
import { draftLaws } from '../../../core/laws/drafting/draft.ts'
import type { Laws } from '../../../core/laws/parse.ts'
import { soundsAlike } from '../../../core/laws/phonology.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { DaughterLaws, LawProblem, Trial, TrialList } from '../../../shared/laws/contract.ts'
import { languageName } from '../../project/edits/languages.ts'
import { saveLaws } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { languagesOf, targetOf } from '../../project/queries/summary.ts'
import { once } from '../correspondences/analysis.ts'
import { type Descent, lawBookOf } from './book.ts'
import { pausing } from '../pausing.ts'

/** What laws make of one protoform. */
interface Outcome extends Course {
  right: boolean
}

const wordOf = ({ result }: Course): Word => result.map(({ segment }) => segment)

/** Once the laws prove too much work for one word, the others count as stopped too. */
async function outcomesOf(laws: Laws, descents: readonly Descent[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = []
  await pausing()(descents, ({ protoform, reflex }) => {
    const last = outcomes.at(-1)
    const course = last?.stoppedAt ? last : applyLaws(laws, protoform)
    const right = !course.stoppedAt && soundsAlike(wordOf(course), reflex)
    outcomes.push({ ...course, right })
  })
  return outcomes
}

/** Laws are read anew whenever their data change, so their outcomes are worked out once. */
const outcomesFor = once((laws: Laws) => once((descents: readonly Descent[]) => outcomesOf(laws, descents)))

/** Every daughter in the user's order, with its applied laws and how many of its reflexes they derive. */
export async function daughterLaws(project: Project): Promise<DaughterLaws[]> {
  const book = lawBookOf(project)
  const texts = await book.texts()
  const daughters = await project.read((sql) => languagesOf(sql).filter(({ id }) => id !== targetOf(sql)))
  const found: DaughterLaws[] = []
  for (const { id: language } of daughters) {
    const text = texts.get(language) ?? ''
    const laws = await book.applied(language, text)
    const { descents } = await book.material(language)
    const derived = (await outcomesFor(laws)(descents)).filter(({ right }) => right).length
    found.push({ language, text, rules: laws.rules.length, derived, total: descents.length })
  }
  return found
}

/** Tries a text on the daughter's reflexes, against its applied laws. Nothing is stored. */
export async function tryLaws(
  project: Project,
  { language, text, list, line, limit }: Checked<'laws.try'>,
): Promise<Trial | LawProblem> {
  const book = lawBookOf(project)
  const appliedText = (await book.texts()).get(language) ?? ''
  const applied = await book.applied(language, appliedText)
  const laws = text === appliedText ? applied : await book.tried(language, text)
  if (laws.problem) return laws.problem
  const { descents } = await book.material(language)
  const before = await outcomesFor(applied)(descents)
  const after = await outcomesFor(laws)(descents)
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
    const { set, name, protoform, reflex: attested } = descents[index]!
    const [{ right }, now, earlier] = [after[index]!, wordOf(after[index]!), wordOf(before[index]!)]
    const previous = applied.rules.length > 0 && !soundsAlike(earlier, now) ? earlier : null
    return { set, name, protoform, attested, right, derivation: derive(laws, protoform), before: previous }
  })
  const counts = Object.fromEntries(Object.entries(lists).map(([name, { length }]) => [name, length]))
  return { rules: [...rules.values()], total: descents.length, counts: counts as Trial['counts'], reflexes }
}

/** Text for the editor, from each set's first reflex that is not doubtful. Nothing is stored. */
export async function draftFor(project: Project, language: number): Promise<string> {
  const { descents, phonology } = await lawBookOf(project).material(language)
  const bySet = Map.groupBy(
    descents.filter(({ doubtful }) => !doubtful),
    ({ set }) => set,
  )
  const examples = [...bySet.values()].map(([first]) => first!)
  return draftLaws(examples, phonology, pausing())
}

/** Stores the laws of one or more daughters as one step of the history: all of them, or none if one has a fault. */
export async function setLaws(project: Project, changes: Checked<'laws.apply'>): Promise<void> {
  const names = await project.read((sql) => changes.map(({ language }) => languageName(sql, language)))
  for (const [index, { language, text }] of changes.entries()) {
    const { problem } = await lawBookOf(project).tried(language, text)
    if (problem)
      throw new UserError(
        `${names[index]}, line ${problem.line}, column ${problem.column}: ${problem.message}`,
      )
  }
  const whose = names.length === 1 ? names[0] : `${names.length} languages`
  await project.write(`Change the sound laws of ${whose}`, (sql) => {
    for (const { language, text } of changes) saveLaws(sql, language, text)
  })
}
