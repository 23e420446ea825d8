import { featureNamed, isClassName, naturalClass, remembered, type Test } from './classes.ts'
import { type Bundle, isSound, keyOf, type Phone, type Phonology } from './phonology.ts'
import { type Element, lawLimits } from './rule.ts'
import { Fault, type Token } from './tokens.ts'

/** One item of a rule as it was written, before it is known on which side it stands. */
export interface Term {
  at: Token
  element: Element
  /** How many sounds it stands for, against the limit. */
  size: number
  /** What it writes, if it is plain sounds. */
  phones?: readonly Phone[]
  /** The members of a set, or of the user's class. */
  members?: readonly Term[][]
  /** The name of a class, and the diacritics after it. */
  name?: string
  marks?: string
  bundle?: Bundle
}

const builtIn: Record<string, string[]> = { V: ['V'], C: ['C'], N: ['nasal', 'C'], T: ['tone'] }
const closers = new Set(['>', '/', '_', '=', ',', '}', ')', 'end'])

export const sizeOf = (terms: readonly Term[]): number => terms.reduce((sum, { size }) => sum + size, 0)
export const elementsOf = (terms: readonly Term[]): Element[] => terms.map(({ element }) => element)

/** The test for one sound that an element amounts to, if it is a class or a set of single sounds. */
function testOf(element: Element): Test | null {
  if (element.type === 'class') return element.test
  if (element.type === 'letters') return ({ key }) => key === element.key
  if (element.type !== 'choice') return null
  const tests = element.options.map((option) => (option.length === 1 ? testOf(option[0]!) : null))
  return tests.includes(null) ? null : remembered((phone) => tests.some((test) => test!(phone)))
}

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
      this.#position++
      if (at.type === 'letters') this.#letters(at, starred, terms)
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
    const size = members.reduce((sum, member) => sum + Math.max(1, sizeOf(member)), 0)
    if (size > lawLimits.sounds) throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
    return { at, size, members, element: { type: 'choice', options: members.map(elementsOf) } }
  }

  #term(at: Token, depth: number): Term {
    if (at.type === 'quoted') return this.#sounds(at, at.text, [this.#phonology.spelled(at.text)])
    if (at.type === 'features') return this.#features(at)
    if (at.type === '#') return { at, size: 1, element: { type: 'edge' } }
    if (at.type === '…') return { at, size: 1, element: { type: 'stretch', test: isSound } }
    if (at.type === '+')
      return { at, size: 1, element: { type: 'boundary' }, phones: [this.#phonology.phone('+')] }
    if (depth >= lawLimits.nesting)
      throw new Fault(at, `Brackets may lie at most ${lawLimits.nesting} deep inside each other.`)
    const set = this.set(at, depth + 1)
    const closer = at.type === '{' ? '}' : ')'
    if (!this.take(closer)) throw new Fault(at, `This bracket is never closed: ${closer} is missing.`)
    if (at.type === '{') return set
    return {
      at,
      size: set.size + 1,
      element: { type: 'choice', options: [...set.members!.map(elementsOf), []] },
    }
  }

  #sounds(at: Token, letters: string, phones: readonly Phone[]): Term {
    return { at, phones, size: Math.max(1, phones.length), element: { type: 'letters', key: keyOf(letters) } }
  }

  #features(at: Token): Term {
    const names: string[] = []
    const bundle: [string, number][] = []
    for (const [, sign, word = ''] of at.text.matchAll(/([+\-−–]?)\s*([^\s,+\-−–]+)/gu)) {
      const feature = featureNamed(word.toLowerCase())
      if (sign && feature) bundle.push([feature, sign === '+' ? 1 : -1])
      else if (sign && word === 'front') bundle.push(['back', sign === '+' ? -1 : 1])
      else if (sign)
        throw new Fault(at, `“${word}” is not a feature that Urform knows, such as voice or high.`)
      else if (isClassName(word)) names.push(word)
      else if (feature) throw new Fault(at, `A feature needs a sign: [+${word}] or [-${word}].`)
      else throw new Fault(at, `“${word}” is no class or feature. Sounds are listed in braces, as in {i, e}.`)
    }
    const size = names.length + bundle.length
    if (size === 0) throw new Fault(at, 'These brackets are empty. Features are written as in [+voice].')
    const element = { type: 'class', test: naturalClass(this.#phonology, names, bundle) } as const
    return names.length > 0 ? { at, size, element, name: names.join(' ') } : { at, size, element, bundle }
  }

  /** A run of letters may hold classes and sounds side by side, as `VNt` does. */
  #letters(at: Token, starred: boolean, terms: Term[]): void {
    if (at.text.length > lawLimits.sounds)
      throw new Fault(at, `A line may hold at most ${lawLimits.sounds} sounds.`)
    let rest = at.text.normalize('NFD')
    if (starred && !this.#classes.has(rest) && this.#phonology.has(rest))
      return void terms.push(this.#sounds(at, rest, this.#phonology.cut(rest)))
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
        const marks = /^[\p{M}\p{Lm}:]*/u.exec(rest.slice(named.name!.length))![0]
        terms.push(this.#marked(named, marks))
        rest = rest.slice(named.name!.length + marks.length)
        continue
      }
      if (first === '₀') {
        flush()
        terms.push(this.#repeated(at, terms.pop()))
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
    const element = { type: 'class', test: naturalClass(this.#phonology, builtIn[letter]!) } as const
    return { at, size: 1, name: letter, element }
  }

  #marked(term: Term, marks: string): Term {
    if (marks === '') return term
    const test = testOf(term.element)
    if (!test) throw new Fault(term.at, 'A diacritic can follow only a class of single sounds.')
    const signs = [...keyOf(marks)]
    const bare = ({ key }: Phone): Phone =>
      this.#phonology.spelled([...key].filter((sign) => !signs.includes(sign)).join(''))
    const hasMarks = remembered(
      (phone) => signs.every((sign) => phone.key.includes(sign)) && test(bare(phone)),
    )
    return {
      at: term.at,
      size: term.size,
      name: term.name,
      marks,
      element: { type: 'class', test: hasMarks },
    }
  }

  #repeated(at: Token, term: Term | undefined): Term {
    const test = term && testOf(term.element)
    if (!test) throw new Fault(at, '₀ goes after a sound or a class of single sounds, as in C₀.')
    return { at, size: term.size, element: { type: 'stretch', test } }
  }
}
