// What may follow a class or a sound in a rule: a stress, diacritics, an index, or ₀.
import { remembered, type Test } from './classes.ts'
import { type Tiers, tiersIn } from './marks.ts'
import { keyOf, keySeen, type Phone, type Phonology } from './phonology.ts'
import type { Element } from './rule.ts'
import { setOf, soundsTerm, type Term } from './terms.ts'
import { Fault, type Token } from './tokens.ts'

/** The test for one sound that an element amounts to, if it is a class or a set of single sounds. */
function testOf(element: Element, seen: Tiers): Test | null {
  if (element.type === 'class') return element.test
  if (element.type === 'letters') return (phone) => keySeen(phone, seen) === element.key
  if (element.type !== 'choice') return null
  const tests = element.options.map((option) => (option.length === 1 ? testOf(option[0]!, seen) : null))
  return tests.includes(null) ? null : remembered((phone) => tests.some((test) => test!(phone)))
}

/** The same item, but only in a syllable of this stress. */
export function withStress(term: Term, isStressed: boolean): Term {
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

export function withMarks(term: Term, marks: string, phonology: Phonology): Term {
  if (marks === '') return term
  const { at, members, name } = term
  if (!name && members?.every((member) => member.length === 1 && member[0]!.element.type === 'letters')) {
    const sounds = members.map(([one]) => one!.phones!.map(({ segment }) => segment).join('') + marks)
    return setOf(
      at,
      sounds.map((sound) => [soundsTerm(at, sound, phonology.cut(sound))]),
    )
  }
  const test = testOf(term.element, term.named)
  if (!test) throw new Fault(at, 'A diacritic can follow only a class of single sounds.')
  const signs = [...keyOf(marks)]
  const bare = ({ key }: Phone): Phone => phonology.spelled(lacking(key, marks))
  const hasMarks = remembered((phone) => signs.every((sign) => phone.key.includes(sign)) && test(bare(phone)))
  const named = term.named | tiersIn(marks)
  return { ...term, members: undefined, named, marks, element: { type: 'class', test: hasMarks } }
}

export function withIndex(term: Term, index: string): Term {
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

export function repeated(at: Token, term: Term | undefined): Term {
  const test = term && testOf(term.element, term.named)
  if (!test) throw new Fault(at, '₀ goes after a sound or a class of single sounds, as in C₀.')
  return {
    at,
    size: term.size,
    named: term.named,
    element: { type: 'stretch', test, withinMorpheme: false },
  }
}

function lacking(key: string, marks: string): string {
  return [...key].filter((sign) => !keyOf(marks).includes(sign)).join('')
}
