import { remembered } from './classes.ts'
import { tiers, type Tiers } from './marks.ts'
import { keySeen, type Phone, type Phonology } from './phonology.ts'
import type { TermReader } from './reader.ts'
import {
  type Environment,
  lawLimits,
  type Output,
  type Rewrite,
  type Sequence,
  variablesAround,
  variablesOf,
} from './rule.ts'
import type { Slot } from './syllables.ts'
import { elementsOf, namedBy, setOf, sizeOf, type Term } from './terms.ts'
import { Fault, type Token } from './tokens.ts'

interface Surroundings extends Record<'before' | 'after', readonly Term[]> {
  slots?: readonly { slot: Slot; terms: readonly Term[] }[]
}

/** The parts of a rule as they were written. */
export interface Parts {
  left: readonly Term[]
  right: readonly Term[]
  environments: readonly Surroundings[]
  exceptions: readonly Surroundings[]
}

/** One side of the arrow. A list without braces, as in `p, t > b, d`, is a set. */
export function readSide(reader: TermReader, missing: string): Term[] {
  const at = reader.next
  if (['>', '/', 'except', 'end'].includes(at.type)) throw new Fault(at, missing)
  const terms = reader.sequence()
  return reader.take(',') ? [setOf(at, [terms, ...reader.set(at).members!])] : terms
}

/** The rest of a line: the environments after a slash, and those after `except`. */
export function readConditions(reader: TermReader): Pick<Parts, 'environments' | 'exceptions'> {
  const list = (isException: boolean): Surroundings[] => {
    const found: Surroundings[] = []
    while (reader.next.type !== 'except' || isException) {
      const at = reader.next
      const before = reader.sequence()
      const isOfSyllable = before.length === 0 && reader.next.type === 'slot'
      if (!isOfSyllable && !reader.take('_'))
        throw new Fault(reader.next, 'An environment needs _ for the place of the sound, as in / V _ V.')
      const after = reader.sequence()
      const slots = readSlots(reader)
      if (isException && before.length + after.length + slots.length === 0)
        throw new Fault(at, 'This exception holds everywhere. Name its place, as in except s _.')
      found.push({ before, after, slots })
      if (!reader.take(',')) break
    }
    return found
  }
  const environments = reader.take('/') ? list(false) : []
  const exceptions = reader.take('except') ? (reader.take('/'), list(true)) : []
  reader.expectEnd()
  return { environments, exceptions }
}

/** What an environment asks of the syllable, as in `initial = [voiced] and coda = ∅`. */
function readSlots(reader: TermReader): NonNullable<Surroundings['slots']> {
  const slots: { slot: Slot; terms: Term[] }[] = []
  for (let at = reader.next; reader.take('slot'); at = reader.next) {
    const first = reader.next
    const terms = reader.sequence()
    if (first === reader.next)
      throw new Fault(at, `Say what the ${at.text} is. For a syllable without one, write ${at.text} = ∅.`)
    if (variablesOf(elementsOf(terms)).length > 0)
      throw new Fault(at, `A class with an index cannot stand for the ${at.text}.`)
    const stray = terms
      .flatMap((term) => term.members?.flat() ?? term)
      .find(({ phones }) => phones?.some(({ tier, carried }) => at.text === 'tone' && !(tier | carried)))
    if (stray) throw new Fault(stray.at, `${stray.at.text} is no tone. Declare it as one in the Tones tab.`)
    if (at.text === 'tone' && terms.some(({ name }) => name === 'C'))
      throw new Fault(first, 'C is any consonant. For the tone, write *C.')
    slots.push({ slot: at.text as Slot, terms })
  }
  return slots
}

/** Checks that the parts fit together. A fault of the whole is put at `first`. */
export function rewriteOf(first: Token, parts: Parts, phonology: Phonology): Rewrite {
  const { left, right } = parts
  const size = [...parts.environments, ...parts.exceptions].reduce(
    (sum, { before, after, slots = [] }) =>
      sum + 1 + sizeOf([...before, ...after, ...slots.flatMap(({ terms }) => terms)]) + slots.length,
    sizeOf(left) + sizeOf(right),
  )
  if (size > lawLimits.sounds) throw new Fault(first, `A line may hold at most ${lawLimits.sounds} sounds.`)
  const isBound = ({ before, after }: Surroundings): boolean => before.length + after.length > 0
  if (left.length === 0 && !(parts.environments.length > 0 && parts.environments.every(isBound)))
    throw new Fault(first, 'An insertion needs an environment, as in ∅ > e / # _ s C.')

  const target = { elements: elementsOf(left), seen: namedBy([...left, ...right]) }
  // What changes a tone must tell it from the tone beside it. Syllable dots never stand in an environment's way.
  const seenBy = (side: readonly Term[]): Tiers =>
    (namedBy(side) | (target.seen & ~tiers.accent)) & ~tiers.syllable
  const environmentOf = ({ before, after, slots = [] }: Surroundings): Environment => ({
    slots: slots.map(({ slot, terms }) => ({
      slot,
      pattern: { elements: elementsOf(terms), seen: namedBy(terms) },
    })),
    before: { elements: elementsOf(before), seen: seenBy(before) },
    after: { elements: elementsOf(after), seen: seenBy(after) },
  })
  const [environments, exceptions] = [
    parts.environments.map(environmentOf),
    parts.exceptions.map(environmentOf),
  ]

  const own = variablesOf(target.elements)
  const around = environments.flatMap(variablesAround)
  const all = [...own, ...around, ...exceptions.flatMap(variablesAround)]
  const repeated = own.filter((one) => all.some((other) => other !== one && other.name === one.name))
  const isInEveryEnvironment = (name: string): boolean =>
    environments.length > 0 &&
    environments.every((one) => variablesAround(one).some((found) => found.name === name))
  return {
    target,
    output: outputsOf(parts, isInEveryEnvironment, phonology),
    environments,
    exceptions,
    variables: [...repeated, ...around],
    begins: remembered((phone) => canBegin(target.elements, target.seen, phone)),
  }
}

function canBegin([first]: Sequence, seen: Tiers, phone: Phone): boolean {
  if (first?.type === 'letters') return first.key.startsWith(keySeen(phone, seen))
  if (first?.type === 'class') return first.test(phone)
  if (first?.type === 'variable') return first.valueOf(phone) !== null
  if (first?.type === 'stress') return canBegin(first.within, seen, phone)
  return first?.type !== 'choice' || first.options.some((option) => canBegin(option, seen, phone))
}

/** Ties each set, class or feature bundle on the right to its counterpart on the left, or in the environment. */
function outputsOf(
  { left, right }: Parts,
  isInEveryEnvironment: (name: string) => boolean,
  phonology: Phonology,
): Output[] {
  const taken = new Set<Term>()
  const counterpart = (fits: (term: Term) => boolean): number => {
    const source = left.find((term) => fits(term) && !taken.has(term)) ?? left.findLast(fits)
    if (source) taken.add(source)
    return source ? left.indexOf(source) : -1
  }
  return right.map(
    ({ at, element, phones, members, name, marks = '', bundle = [], asksStress }, place): Output => {
      if (asksStress)
        throw new Fault(
          at,
          'Stress stays where it is, so leave it out of the result. To move it, write ˈ in the rule.',
        )
      if (phones) return { type: 'sounds', phones }
      if (bundle.length > 0 && !phonology.allows(bundle))
        throw new Fault(at, 'No sound has all of these features.')
      const copy = { type: 'copy', bundle, marks, dropped: '' } as const
      const copied = name === undefined ? -1 : counterpart((term) => term.name === name)
      if (copied >= 0) {
        const dropped = [...(left[copied]!.marks ?? '')].filter((mark) => !marks.includes(mark)).join('')
        return { ...copy, source: copied, dropped }
      }
      if (element.type === 'variable') {
        if (isInEveryEnvironment(element.name)) return { ...copy, source: element.name }
        throw new Fault(at, 'A class with an index must also be on the left, or in every environment.')
      }
      if (bundle.length > 0 && name === undefined) {
        if (place >= left.length) throw new Fault(at, 'These features have no sound on the left to change.')
        return { ...copy, source: place }
      }
      if (!members) {
        const what = name === undefined ? 'This' : 'A class that is not also on the left'
        throw new Fault(
          at,
          `${what} cannot be the result of a change. Write sounds, or features with + or -.`,
        )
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
    },
  )
}
