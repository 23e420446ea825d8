import { applyRule, derive } from '../../laws/derive.ts'
import { type Laws, parseLaws } from '../../laws/parse.ts'
import { keyOf, type Phonology, soundsAlike } from '../../laws/phonology.ts'
import type { Rule } from '../../laws/rule.ts'
import { tokensOf } from '../../laws/tokens.ts'
import type { Word } from '../../lexicon/cognates.ts'
import { effectKey, effectsIn } from './law-effects.ts'

/** A language that is to hang from a new node, with the laws that lead to it now. */
interface Branch {
  text: string
  /** As they are read now, and the sounds that they will be read by. */
  applied: Laws
  phonology: Phonology
  /** Whether laws further down go on from its forms, so that their cutting into segments matters too. */
  hasDescendants: boolean
}

export interface DividedLaws {
  /** The new node's laws, and the rules among them. */
  common: string
  rules: string[]
  /** What is left to each branch. */
  rest: string[]
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/)

/** A rule's line with its comment, after those of the classes that it uses. */
function excerpt(text: string, { line }: Rule): string[] {
  const lines = linesOf(text)
  const needed = [lines[line - 1]!]
  for (const earlier of lines.slice(0, line - 1).reverse()) {
    const [name, sign] = tokensOf(earlier)
    const isUsed = (each: string): boolean =>
      tokensOf(each).some((token) => token.type === 'letters' && token.text.includes(name!.text))
    if (sign?.type === '=' && needed.some(isUsed)) needed.unshift(earlier)
  }
  return needed
}

function effectsOf(phonology: Phonology, rule: Rule, words: readonly Word[]): Set<string> {
  return new Set(
    words.flatMap((word, index) => effectsIn(phonology, rule, phonology.phones(word), index).map(effectKey)),
  )
}

/** A branch's text without the rules that together have just these effects. Null if it has no such rules. */
function without(
  wanted: ReadonlySet<string>,
  text: string,
  rules: ReadonlyMap<Rule, Set<string>>,
): string | null {
  let covered = new Set<string>()
  const dropped = new Set<number>()
  for (const [{ line }, effects] of rules) {
    if (!effects.isSubsetOf(wanted) || effects.isSubsetOf(covered)) continue
    covered = covered.union(effects)
    dropped.add(line - 1)
  }
  return covered.size === wanted.size
    ? linesOf(text)
        .filter((_, index) => !dropped.has(index))
        .join('\n')
    : null
}

/**
 * Moves the laws that all branches have, however worded, to a node above them. `words` are all that reach the branches,
 * and a law moves only if each still comes out in every branch as it did. `phonology` is the new node's.
 */
export function commonLaws(
  branches: readonly Branch[],
  words: readonly Word[],
  phonology: Phonology,
): DividedLaws {
  let divided: DividedLaws = { common: '', rules: [], rest: branches.map(({ text }) => text) }
  const before = branches.map((branch) => branch.applied)
  if (before.some(({ rules, problem }) => problem || rules.length === 0)) return divided
  const expected = before.map((laws) => words.map((word) => derive(laws, word).result))
  const keepsResults = (texts: readonly string[], stage: readonly Word[]): boolean =>
    branches.every((branch, index) => {
      const laws = parseLaws(texts[index]!, branch.phonology)
      return stage.every((word, at) => {
        const [now, then] = [derive(laws, word).result, expected[index]![at]!]
        return branch.hasDescendants ? keyOf(now.join(' ')) === keyOf(then.join(' ')) : soundsAlike(now, then)
      })
    })

  /** One more law moved, with the words as they then reach the branches. */
  function step({ common, rules, rest }: DividedLaws, stage: readonly Word[]): [DividedLaws, Word[]] | null {
    const remaining = branches.map(
      (branch, index) =>
        new Map(
          parseLaws(rest[index]!, branch.phonology).rules.map((rule) => [
            rule,
            effectsOf(branch.phonology, rule, stage),
          ]),
        ),
    )
    for (const [index, own] of remaining.entries()) {
      for (const [rule, effects] of own) {
        const texts =
          effects.size > 0 ? remaining.map((theirs, other) => without(effects, rest[other]!, theirs)) : [null]
        if (!texts.every((text) => text !== null)) continue
        const lines = excerpt(rest[index]!, rule)
        const isNew = (line: string, at: number): boolean =>
          at === lines.length - 1 || !linesOf(common).includes(line)
        const longer = [common, ...lines.filter(isNew)].filter(Boolean).join('\n')
        const laws = parseLaws(longer, phonology)
        if (laws.problem) continue
        const next = stage.map((word) =>
          applyRule(phonology, laws.rules.at(-1)!, phonology.phones(word)).map(({ segment }) => segment),
        )
        if (keepsResults(texts, next))
          return [{ common: longer, rules: [...rules, rule.text], rest: texts }, next]
      }
    }
    return null
  }

  for (let moved = step(divided, words); moved; moved = step(...moved)) [divided] = moved
  return divided
}
