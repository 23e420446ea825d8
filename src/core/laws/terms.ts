import type { Bundle } from './articulation.ts'
import { readBrackets } from './brackets.ts'
import { naturalClass, remembered, type Test } from './classes.ts'
import { type Tiers, tiers, tiersIn } from './marks.ts'
import { keyOf, keySeen, type Phone, type Phonology } from './phonology.ts'
import { type Element, lawLimits, variablesOf } from './rule.ts'
import { Fault, type Token } from './tokens.ts'

/** One item of a rule as it was written, before it is known on which side it stands. */
export interface Term {
  at: Token
  element: Element
  /** How many sounds it stands for, against the limit. */
  size: number
  /** The kinds of mark that it names. */
  named: Tiers
  /** What it writes, if it is plain sounds. */
  phones?: readonly Phone[]
  /** The members of a set, or of the user's class. */
  members?: readonly Term[][]
  /** The name of a class with its index, and the diacritics after it. */
  name?: string
  marks?: string
  bundle?: Bundle
  asksStress?: boolean
}

const builtIn: Record<string, string[]> = { V: ['V'], C: ['C'], N: ['nasal', 'C'], T: ['tone'] }
const closers = new Set(['>', '/', '_', '=', ',', '}', ')', 'except', 'end'])
const misplaced: Partial<Record<Token['type'], string>> = {
  '>': 'A rule has one arrow. Write each step on a line of its own.',
  '/': 'A rule has one slash. Part its environments with commas, as in / _ i, _ #.',
  _: 'An environment follows a slash and has one _, as in k > tʃ / _ i.',
  '=': 'A class is defined on a line of its own, as in N = {m, n}.',
  ',': 'A set goes in braces, as in {i, e}.',
  except: 'A rule ends in one “except”. Part its exceptions with commas, as in except s _, _ t.',
}
const diacritics = /^(?:(?![ˈˌ])[\p{M}\p{Lm}:])*/u
const subscripts = '₀₁₂₃₄₅₆₇₈₉'

export const sizeOf = (terms: readonly Term[]): number => terms.reduce((sum, { size }) => sum + size, 0)
export const elementsOf = (terms: readonly Term[]): Element[] => terms.map(({ element }) => element)
export const namedBy = (terms: readonly Term[]): Tiers => terms.reduce((all, { named }) => all | named, 0)

/** Sequences as the members of one set. */
export function setOf(at: Token, members: readonly Term[][]): Term {
  const indexed = members.flat().find(({ element }) => variablesOf([element]).length > 0)
  if (indexed) throw new Fault(indexed.at, 'A class with an index cannot be in a set, or optional.')
  const size = members.reduce((sum, member) => sum + Math.max(1, sizeOf(member)), 0)
  if (size > lawLimits.sounds) throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
  const element = { type: 'choice', options: members.map(elementsOf) } as const
  const asksStress = members.flat().some((term) => term.asksStress)
  return { at, size, members, element, named: namedBy(members.flat()), asksStress }
}

/** The test for one sound that an element amounts to, if it is a class or a set of single sounds. */
function testOf(element: Element, seen: Tiers): Test | null {
  if (element.type === 'class') return element.test
  if (element.type === 'letters') return (phone) => keySeen(phone, seen) === element.key
  if (element.type !== 'choice') return null
  const tests = element.options.map((option) => (option.length === 1 ? testOf(option[0]!, seen) : null))
  return tests.includes(null) ? null : remembered((phone) => tests.some((test) => test!(phone)))
}

/** The same item, but only in a syllable of this stress. */
function withStress(term: Term, isStressed: boolean): Term {
  if (term.members)
    return {
      ...setOf(
        term.at,
        term.members.map((member) => member.map((one) => withStress(one, isStressed))),
      ),
      name: term.name,
    }
  return { ...term, asksStress: true, element: { type: 'stress', within: [term.element], isStressed } }
}

const isSounds = ({ element, members }: Term): boolean =>
  members !== undefined || ['letters', 'class', 'variable'].includes(element.type)

/** Reads the items of one line. */
export class TermReader {
  readonly #tokens: readonly Token[]
  readonly #phonology: Phonology
  readonly #classes: ReadonlyMap<string, Term>
  #position = 0

  constructor(tokens: readonly Token[], phonology: Phonology, classes: ReadonlyMap<string, Term>) {
    this.#tokens = tokens
    this.#phonology = phonology
    this.#classes = classes
  }

  get next(): Token {
    return this.#tokens[this.#position]!
  }

  /** Moves past the next token if it is of this type. */
  take(type: Token['type']): boolean {
    if (this.next.type !== type) return false
    this.#position++
    return true
  }

  expectEnd(): void {
    const { next } = this
    if (next.type !== 'end') throw new Fault(next, misplaced[next.type] ?? 'This bracket was never opened.')
  }

  /** The items up to the next sign that ends a sequence. `∅` gives none. */
  sequence(depth = 0): Term[] {
    const terms: Term[] = []
    while (!closers.has(this.next.type)) {
      const first = this.next
      const starred = this.take('*')
      const at = this.next
      const isSuffix = at.start > first.end && first.start === terms.at(-1)?.at.end
      if (closers.has(at.type) || at.type === '*' || (starred && isSuffix))
        throw new Fault(first, 'An asterisk goes before a sound. For any number of consonants, write C₀.')
      const isAttached = this.#tokens[this.#position - 1]?.end === at.start && !starred
      const host = isAttached && terms.length > 0 && isSounds(terms.at(-1)!) ? terms.at(-1)! : null
      this.#position++
      if (at.type === 'letters') this.#letters(at, starred, terms, host)
      else if (at.type === 'features') this.#brackets(at, terms, host)
      else if (at.type !== '∅') terms.push(this.#term(at, depth))
      if (sizeOf(terms) > lawLimits.sounds)
        throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
    }
    return terms
  }

  /** Sequences parted by commas, as one set. A class among them gives its members. */
  set(at: Token, depth = 0): Term {
    const members: Term[][] = []
    do {
      const first = this.next
      const member = this.sequence(depth)
      if (first === this.next) throw new Fault(first, 'A member is missing here. Write a set as in {i, e}.')
      members.push(...((member.length === 1 && member[0]!.members) || [member]))
    } while (this.take(',') && members.length <= lawLimits.sounds)
    return setOf(at, members)
  }

  #term(at: Token, depth: number): Term {
    if (at.type === 'quoted') {
      const term = this.#sounds(at, at.text, [this.#phonology.spelled(at.text)])
      return { ...term, named: term.named | tiers.accent }
    }
    const sign = { at, size: 1, named: 0 }
    if (at.type === '#') return { ...sign, element: { type: 'edge' } }
    if (at.type === '…') {
      const test: Test = ({ kind, tier }) => tier !== 0 || (kind !== 'boundary' && kind !== 'break')
      return { ...sign, element: { type: 'stretch', test, withinMorpheme: true } }
    }
    if (at.type === '+')
      return { ...sign, element: { type: 'boundary' }, phones: [this.#phonology.phone('+')] }
    if (at.type === '.') return this.#syllableEdge(at)
    if (depth >= lawLimits.nesting)
      throw new Fault(at, `Brackets may lie at most ${lawLimits.nesting} deep inside each other.`)
    const set = this.set(at, depth + 1)
    const closer = at.type === '{' ? '}' : ')'
    if (!this.take(closer)) throw new Fault(at, `This bracket is never closed: ${closer} is missing.`)
    if (at.type === '{') return set
    const element = { type: 'choice', options: [...set.members!.map(elementsOf), []] } as const
    return { at, size: set.size + 1, named: set.named, element }
  }

  #syllableEdge(at: Token): Term {
    const phones = [this.#phonology.phone('.')]
    return { at, size: 1, named: tiers.syllable, element: { type: 'syllable' }, phones }
  }

  #sounds(at: Token, letters: string, phones: readonly Phone[]): Term {
    const named = phones.reduce((all, { tier, carried }) => all | tier | carried, 0)
    const element = { type: 'letters', key: keyOf(letters) } as const
    return { at, phones, named, size: Math.max(1, phones.length), element }
  }

  #class(at: Token, names: readonly string[], bundle: Bundle = []): Term {
    const element = { type: 'class', test: naturalClass(this.#phonology, names, bundle) } as const
    return { at, size: 1, named: names.includes('tone') ? tiers.tone | tiers.stress : 0, element }
  }

  /** Brackets that give only a stress belong to the `host` that they follow, and are else any vowel of that stress. */
  #brackets(at: Token, terms: Term[], host: Term | null): void {
    const { names, bundle, isStressed } = readBrackets(at)
    const size = names.length + bundle.length
    const term: Term = { ...this.#class(at, names, bundle), size, name: names.join(' ') || undefined, bundle }
    if (isStressed === undefined) terms.push(term)
    else if (size > 0) terms.push(withStress(term, isStressed))
    else if (host) terms.splice(-1, 1, withStress(host, isStressed))
    else {
      const element: Element = { type: 'class', test: ({ isNucleus }) => isNucleus }
      terms.push(withStress({ at, size: 1, named: 0, name: 'V', element }, isStressed))
    }
  }

  /** A run of letters may hold classes and sounds side by side, as `VNt` does, and the diacritics of a `host`. */
  #letters(at: Token, starred: boolean, terms: Term[], host: Term | null): void {
    if (at.text.length > lawLimits.sounds)
      throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
    let rest = at.text.normalize('NFD')
    if (starred && !this.#classes.has(rest) && this.#phonology.has(rest))
      return void terms.push(this.#sounds(at, rest, this.#phonology.cut(rest)))
    const suffixed = (term: Term): Term => {
      const take = (found: string): string => ((rest = rest.slice(found.length)), found)
      const marks = take(diacritics.exec(rest)![0])
      const index = take(this.#indexAt(rest)).replace(/\d/, (digit) => subscripts[Number(digit)]!)
      const marked = this.#marked(term, marks + (index && take(diacritics.exec(rest)![0])))
      if (index === '') return marked
      return index === '₀' ? this.#repeated(at, marked) : this.#indexed(marked, index)
    }
    if (host && !host.phones && !this.#phonology.has(rest)) terms.splice(-1, 1, suffixed(host))
    let letters = ''
    const flush = (): void => {
      if (letters !== '') terms.push(this.#sounds(at, letters, this.#phonology.cut(letters)))
      letters = ''
    }
    while (rest !== '') {
      const named = this.#classAt(at, rest)
      const [first = ''] = rest
      if (named) {
        flush()
        rest = rest.slice(named.name!.length)
        terms.push(suffixed(named))
        continue
      }
      if (first === '₀') {
        flush()
        terms.push(this.#repeated(at, terms.pop()))
      } else if (first === '$' && !this.#phonology.has(first) && !this.#phonology.has(at.text)) {
        flush()
        terms.push(this.#syllableEdge(at))
      } else if (
        /[A-Z]/.test(first) &&
        !starred &&
        !this.#phonology.has(first) &&
        !this.#phonology.has(at.text)
      ) {
        const advice = `Define it above as ${first} = {…}, or write *${first} for a sound.`
        throw new Fault(at, `${first} is neither a class nor a sound of this project. ${advice}`)
      } else letters += first
      rest = rest.slice(first.length)
    }
    flush()
  }

  /** The user's classes come first. `N` and `T` give way to sounds of the project that are written so. */
  #classAt(at: Token, text: string): Term | null {
    const own = [...this.#classes.keys()].filter((name) => text.startsWith(name))
    const name = own.sort((left, right) => right.length - left.length)[0]
    if (name) return { ...this.#classes.get(name)!, at, name }
    const letter = text[0]!
    if (!Object.hasOwn(builtIn, letter) || ('NT'.includes(letter) && this.#phonology.has(letter))) return null
    return { ...this.#class(at, builtIn[letter]!), name: letter }
  }

  /** The index that text begins with. A plain digit is one unless the project writes a tone so. */
  #indexAt(text: string): string {
    const [index] = /^(?:[₀-₉]|\d+)?/u.exec(text)!
    return index.length > 1 || this.#phonology.has(index) ? '' : index
  }

  #marked(term: Term, marks: string): Term {
    if (marks === '') return term
    const { at, members, name } = term
    if (!name && members?.every((member) => member.length === 1 && member[0]!.element.type === 'letters')) {
      const sounds = members.map(([one]) => one!.phones!.map(({ segment }) => segment).join('') + marks)
      return setOf(
        at,
        sounds.map((sound) => [this.#sounds(at, sound, this.#phonology.cut(sound))]),
      )
    }
    const test = testOf(term.element, term.named)
    if (!test) throw new Fault(at, 'A diacritic can follow only a class of single sounds.')
    const signs = [...keyOf(marks)]
    const bare = ({ key }: Phone): Phone => this.#phonology.spelled(lacking(key, marks))
    const hasMarks = remembered(
      (phone) => signs.every((sign) => phone.key.includes(sign)) && test(bare(phone)),
    )
    const named = term.named | tiersIn(marks)
    return { ...term, members: undefined, named, marks, element: { type: 'class', test: hasMarks } }
  }

  #indexed(term: Term, index: string): Term {
    const test = testOf(term.element, term.named)
    const label = term.name ?? term.bundle?.join()
    if (!test || !label)
      throw new Fault(
        term.at,
        'An index can follow only a class of single sounds, as in C₁. Give a set a name first.',
      )
    const name = label + index
    const valueOf = (phone: Phone): string | null =>
      test(phone) ? lacking(keySeen(phone, 0), term.marks ?? '') : null
    return { ...term, members: undefined, name, element: { type: 'variable', name, valueOf } }
  }

  #repeated(at: Token, term: Term | undefined): Term {
    const test = term && testOf(term.element, term.named)
    if (!test) throw new Fault(at, '₀ goes after a sound or a class of single sounds, as in C₀.')
    return {
      at,
      size: term.size,
      named: term.named,
      element: { type: 'stretch', test, withinMorpheme: false },
    }
  }
}

function lacking(key: string, marks: string): string {
  return [...key].filter((sign) => !keyOf(marks).includes(sign)).join('')
}
