import type { Phonology } from './phonology.ts'
import { TermReader } from './reader.ts'
import { readConditions, readSide, rewriteOf } from './rewrite.ts'
import { type Element, lawLimits, type LawProblem, type Rewrite, type Rule } from './rule.ts'
import type { Term } from './terms.ts'
import { Fault, tokensOf } from './tokens.ts'

/** One daughter's ordered rules, without the lines that have a fault. Text with a fault is not fit to be stored. */
export interface Laws {
  phonology: Phonology
  rules: Rule[]
  /** The first fault of the text. */
  problem: LawProblem | null
}

/** Reads laws, one rule or class to a line. docs/sound-laws.md gives the notation. It never throws. */
export function parseLaws(text: string, phonology: Phonology): Laws {
  const laws: Laws = { phonology, rules: [], problem: null }
  const classes = new Map<string, Term>()
  let [characters, lines] = [0, 0]
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (characters > lawLimits.characters + 1 || lines > lawLimits.rules) break
    try {
      const whole = { start: 0, end: line.length }
      if ((characters += line.length + 1) > lawLimits.characters + 1)
        throw new Fault(whole, `A language’s laws may hold at most ${lawLimits.characters} characters.`)
      const tokens = tokensOf(line)
      if (tokens.length === 1) continue
      if (++lines > lawLimits.rules)
        throw new Fault(whole, `A language may have at most ${lawLimits.rules} rules and classes.`)
      const reader = new TermReader(tokens, phonology, classes)
      const text = line.slice(0, tokens.at(-1)!.start).trim()
      if (tokens[1]!.type === '=') classes.set(...readClass(reader, classes))
      else laws.rules.push({ line: index + 1, text, ...readRule(reader, phonology) })
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      const { at, message } = error
      laws.problem ??= { line: index + 1, column: at.start + 1, length: at.end - at.start, message }
    }
  }
  return laws
}

function readClass(reader: TermReader, classes: ReadonlyMap<string, Term>): [string, Term] {
  const at = reader.next
  const name = at.text.normalize('NFD')
  if (!reader.take('letters') || !/^\p{Lu}/u.test(name))
    throw new Fault(at, 'The name of a class begins with a capital, as in N = {m, n}. A rule uses >.')
  if (classes.has(name)) throw new Fault(at, `The class ${at.text} is already defined above.`)
  reader.take('=')
  const set = reader.set(at)
  reader.expectEnd()
  // Classes may be built on classes, and a pattern must stay shallow all the same.
  if (depthOf(set.element) > lawLimits.nesting)
    throw new Fault(at, `Classes may lie at most ${lawLimits.nesting} deep inside each other.`)
  return [name, set]
}

function depthOf(element: Element): number {
  if (element.type === 'stress') return 1 + Math.max(0, ...element.within.map(depthOf))
  return element.type === 'choice' ? 1 + Math.max(0, ...element.options.flat().map(depthOf)) : 0
}

function readRule(reader: TermReader, phonology: Phonology): Rewrite {
  const first = reader.next
  if (first.type === '#')
    throw new Fault(first, '# is the edge of a word. A comment begins with a semicolon.')
  const left = readSide(reader, 'The sound that changes is missing. For an insertion, write ∅ or 0.')
  if (!reader.take('>')) throw new Fault(reader.next, 'An arrow is missing here, as in p > f.')
  const right = readSide(reader, 'The result is missing. For a loss, write ∅ or 0.')
  const conditions = readConditions(reader)
  const stray = left.find(({ element }) => isContextOnly(element))
  if (stray) throw new Fault(stray.at, '#, … and ₀ belong in the environment, after the slash.')
  if (left.length === 0 && right.length === 0)
    throw new Fault(first, 'This rule changes nothing into nothing.')
  return rewriteOf(first, { left, right, ...conditions }, phonology)
}

function isContextOnly(element: Element): boolean {
  if (element.type === 'choice') return element.options.flat().some(isContextOnly)
  if (element.type === 'stress') return element.within.some(isContextOnly)
  return element.type === 'edge' || element.type === 'stretch'
}
