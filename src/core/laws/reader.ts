import type { Bundle } from './articulation.ts'
import { readBrackets } from './brackets.ts'
import { naturalClass, type Test } from './classes.ts'
import { tiers } from './marks.ts'
import type { Phonology } from './phonology.ts'
import { type Element, lawLimits } from './rule.ts'
import { repeated, withIndex, withMarks, withStress } from './suffixes.ts'
import { elementsOf, setOf, sizeOf, soundsTerm, type Term } from './terms.ts'
import { Fault, type Token } from './tokens.ts'

const builtIn: Record<string, string[]> = { V: ['V'], C: ['C'], N: ['nasal', 'C'], T: ['tone'] }
const closers = new Set(['>', '/', '_', '=', ',', '}', ')', 'slot', 'except', 'end'])
const misplaced: Partial<Record<Token['type'], string>> = {
  '>': 'A rule has one arrow. Write each step on a line of its own.',
  '/': 'A rule has one slash. Part its environments with commas, as in / _ i, _ #.',
  _: 'An environment follows a slash and has one _, as in k > tʃ / _ i.',
  '=': 'A class is defined on a line of its own, as in N = {m, n}.',
  ',': 'A set goes in braces, as in {i, e}.',
  slot: 'What is asked of the syllable ends an environment, as in a > o / _ ŋ and tone = B.',
  except: 'A rule ends in one “except”. Part its exceptions with commas, as in except s _, _ t.',
}
const diacritics = /^(?:(?![ˈˌ])[\p{M}\p{Lm}:])*/u
const subscripts = '₀₁₂₃₄₅₆₇₈₉'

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
      const term = soundsTerm(at, at.text, [this.#phonology.spelled(at.text)])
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
    else if (host && names.length === 0 && size > 0)
      throw new Fault(
        at,
        'Put the class inside the brackets, as in [V +stress +long], or a space before them.',
      )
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
      return void terms.push(soundsTerm(at, rest, this.#phonology.cut(rest)))
    const suffixed = (term: Term): Term => {
      const take = (found: string): string => ((rest = rest.slice(found.length)), found)
      const marks = take(diacritics.exec(rest)![0])
      const index = take(this.#indexAt(rest)).replace(/\d/, (digit) => subscripts[Number(digit)]!)
      const marked = withMarks(term, marks + (index && take(diacritics.exec(rest)![0])), this.#phonology)
      if (index === '') return marked
      return index === '₀' ? repeated(at, marked) : withIndex(marked, index)
    }
    if (host && !host.phones && !this.#phonology.has(rest)) terms.splice(-1, 1, suffixed(host))
    let letters = ''
    const flush = (): void => {
      if (letters !== '') terms.push(soundsTerm(at, letters, this.#phonology.cut(letters)))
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
        terms.push(repeated(at, terms.pop()))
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
}
