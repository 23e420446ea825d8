import { remembered } from './classes.ts'
import type { Phone, Phonology } from './phonology.ts'
import type { Element, Environment, LawProblem, Output, Rule, Sequence } from './rule.ts'
import { lawLimits } from './rule.ts'
import { elementsOf, sizeOf, type Term, TermReader } from './terms.ts'
import { Fault, type Token, tokensOf } from './tokens.ts'

/** One daughter's ordered rules. They are fit to use only if there is no problem. */
export interface Laws {
  phonology: Phonology
  rules: Rule[]
  /** The first fault of the text. */
  problem: LawProblem | null
}

/** Reads laws, one rule or class to a line. docs/sound-laws.md gives the notation. It never throws. */
export function parseLaws(text: string, phonology: Phonology): Laws {
  const rules: Rule[] = []
  const classes = new Map<string, Term>()
  let characters = 0
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    try {
      const whole = { start: 0, end: line.length }
      if ((characters += line.length + 1) > lawLimits.characters + 1)
        throw new Fault(whole, `A language’s laws may hold at most ${lawLimits.characters} characters.`)
      const tokens = tokensOf(line)
      if (tokens.length === 1) continue
      if (rules.length + classes.size >= lawLimits.rules)
        throw new Fault(whole, `A language may have at most ${lawLimits.rules} rules and classes.`)
      const reader = new TermReader(tokens, phonology, classes)
      if (tokens[1]!.type === '=') classes.set(...readClass(reader, classes))
      else
        rules.push({ line: index + 1, text: line.slice(0, tokens.at(-1)!.start).trim(), ...readRule(reader) })
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      const { at, message } = error
      const problem = { line: index + 1, column: at.start + 1, length: at.end - at.start, message }
      return { phonology, rules: [], problem }
    }
  }
  return { phonology, rules, problem: null }
}

function readClass(reader: TermReader, classes: ReadonlyMap<string, Term>): [string, Term] {
  const at = reader.next
  const name = at.text.normalize('NFD')
  if (!reader.take('letters') || !/^\p{Lu}/u.test(name))
    throw new Fault(at, 'The name of a class begins with a capital, as in N = {m, n}. A rule uses >.')
  if (classes.has(name)) throw new Fault(at, `The class ${at.text} is already defined above.`)
  reader.take('=')
  const set = reader.set(at)
  expectEnd(reader)
  // Classes may be built on classes, and a pattern must stay shallow all the same.
  if (depthOf(set.element) > lawLimits.nesting)
    throw new Fault(at, `Classes may lie at most ${lawLimits.nesting} deep inside each other.`)
  return [name, set]
}

function depthOf(element: Element): number {
  return element.type === 'choice' ? 1 + Math.max(0, ...element.options.flat().map(depthOf)) : 0
}

const misplaced: Partial<Record<Token['type'], string>> = {
  '>': 'A rule has one arrow. Write each step on a line of its own.',
  '/': 'A rule has one slash. Part its environments with commas, as in / _ i, _ #.',
  _: 'An environment follows a slash and has one _, as in k > tʃ / _ i.',
  '=': 'A class is defined on a line of its own, as in N = {m, n}.',
}

function expectEnd({ next }: TermReader): void {
  if (next.type !== 'end') throw new Fault(next, misplaced[next.type] ?? 'This bracket was never opened.')
}

/** One side of the arrow. A list without braces, as in `p, t > b, d`, is a set. */
function readSide(reader: TermReader, missing: string): Term[] {
  const at = reader.next
  if (['>', '/', 'end'].includes(at.type)) throw new Fault(at, missing)
  const terms = reader.sequence()
  if (!reader.take(',')) return terms
  const others = reader.set(at)
  const members = [terms, ...others.members!]
  const element = { type: 'choice', options: members.map(elementsOf) } as const
  return [{ at, members, element, size: sizeOf(terms) + others.size }]
}

function readRule(reader: TermReader): Omit<Rule, 'line' | 'text'> {
  const first = reader.next
  if (first.type === '#')
    throw new Fault(first, '# is the edge of a word. A comment begins with a semicolon.')
  const left = readSide(reader, 'The sound that changes is missing. For an insertion, write ∅ or 0.')
  if (!reader.take('>')) throw new Fault(reader.next, 'An arrow is missing here, as in p > f.')
  const right = readSide(reader, 'The result is missing. For a loss, write ∅ or 0.')
  const environments: Environment[] = []
  let size = sizeOf(left) + sizeOf(right)
  for (let more = reader.take('/'); more; more = reader.take(',')) {
    const before = reader.sequence()
    if (!reader.take('_'))
      throw new Fault(reader.next, 'An environment needs _ for the place of the sound, as in / V _ V.')
    const after = reader.sequence()
    size += 1 + sizeOf(before) + sizeOf(after)
    environments.push({ before: elementsOf(before), after: elementsOf(after) })
  }
  expectEnd(reader)
  if (size > lawLimits.sounds) throw new Fault(first, `A line may hold at most ${lawLimits.sounds} sounds.`)

  const stray = left.find(({ element }) => isContextOnly(element))
  if (stray) throw new Fault(stray.at, '#, … and ₀ belong in the environment, after the slash.')
  const isBound = ({ before, after }: Environment): boolean => before.length + after.length > 0
  if (left.length === 0 && right.length === 0)
    throw new Fault(first, 'This rule changes nothing into nothing.')
  if (left.length === 0 && !(environments.length > 0 && environments.every(isBound)))
    throw new Fault(first, 'An insertion needs an environment, as in ∅ > e / # _ s C.')
  const target = elementsOf(left)
  const begins = remembered((phone) => target.length === 0 || canBegin(target, phone))
  return { target, output: outputsOf(left, right), environments, begins }
}

function isContextOnly(element: Element): boolean {
  if (element.type === 'choice') return element.options.flat().some(isContextOnly)
  return element.type === 'edge' || element.type === 'stretch'
}

function canBegin([first]: Sequence, phone: Phone): boolean {
  if (first?.type === 'letters') return first.key.startsWith(phone.key)
  if (first?.type === 'class') return first.test(phone)
  return first?.type !== 'choice' || first.options.some((option) => canBegin(option, phone))
}

/** Ties each set, class or feature bundle on the right to its counterpart on the left. */
function outputsOf(left: readonly Term[], right: readonly Term[]): Output[] {
  const taken = new Set<Term>()
  const counterpart = (fits: (term: Term) => boolean): number => {
    const source = left.find((term) => fits(term) && !taken.has(term)) ?? left.findLast(fits)
    if (source) taken.add(source)
    return source ? left.indexOf(source) : -1
  }
  return right.map(({ at, phones, members, name, marks = '', bundle }, place): Output => {
    if (phones) return { type: 'sounds', phones }
    const copied = name === undefined ? -1 : counterpart((term) => term.name === name)
    if (copied >= 0) {
      const dropped = [...(left[copied]!.marks ?? '')].filter((mark) => !marks.includes(mark)).join('')
      return { type: 'copy', source: copied, marks, dropped }
    }
    if (bundle) {
      if (place >= left.length) throw new Fault(at, 'These features have no sound on the left to change.')
      return { type: 'features', source: place, bundle }
    }
    if (!members) {
      const what = name === undefined ? 'This' : 'A class that is not also on the left'
      throw new Fault(at, `${what} cannot be the result of a change. Write sounds, or features with + or -.`)
    }
    const source = counterpart((term) => term.members !== undefined)
    const count = left[source]?.members!.length
    if (count === undefined) throw new Fault(at, 'A set on the right needs a set on the left to pair with.')
    if (count !== members.length)
      throw new Fault(at, `The sets do not pair up: ${count} on the left, ${members.length} on the right.`)
    const options = members.map((member) =>
      member.flatMap((term) => {
        if (!term.phones) throw new Fault(term.at, 'A set on the right may hold only sounds and ∅.')
        return term.phones
      }),
    )
    return { type: 'parallel', source, options }
  })
}
