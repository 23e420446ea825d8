import { afterEach, beforeEach, expect, test } from 'vitest'
import { initialClassOf } from '../../src/core/tones/classes.ts'
import { useTones } from '../../src/core/tones/declared.ts'
import { likelyTones } from '../../src/core/tones/likely.ts'
import { Alphabet } from '../../src/main/formats/dictionary/alphabet.ts'
import { run } from '../laws/support.ts'

beforeEach(() => useTones(['A', 'B', 'C']))
afterEach(() => useTones([]))

test.each([
  ['k > ʔ / _ #', 'p a k A', 'p a ʔ A'],
  ['V > ə', 'p a A₂', 'p ə A₂'],
  ['A > ²¹ / initial = [voiced]', 'b j a ŋ A p j a ŋ A', 'b j a ŋ ²¹ p j a ŋ A'],
  ['A > ⁵⁵ / initial = [glottalised]', 'ˀm a A m a A', 'ˀm a ⁵⁵ m a A'],
  ['A > ²¹ / initial = ∅', 'p a A + a A', 'p a A + a ²¹'],
  ['A > ⁵ / coda = {p, t, k}', 'm a j k A t a A', 'm a j k ⁵ t a A'],
  ['b > p / tone = B', 'b a A b a ŋ B', 'b a A p a ŋ B'],
  ['b > p / tone = *C', 'b a C b a B', 'p a C b a B'],
  ['b > p / tone = ²', 'b a ²¹ b a ²', 'b a ²¹ p a ²'],
  ['b > p / tone = V́', 'b a b á', 'b a p á'],
  ['a > o / _ ŋ and tone = B', 'a ŋ A a ŋ B a B', 'a ŋ A o ŋ B a B'],
  ['a > o / coda = ∅ and initial = m', 'm a A m a n A n a A', 'm o A m a n A n a A'],
  ['a > o / tone = A, coda = N', 'a A a B a n B', 'o A a B o n B'],
  ['a > o except tone = B', 'm a A m a B', 'm o A m a B'],
  ['a > e / coda = C', 'p a n t a t a', 'p e n t a t a'],
  ['∅ > ʔ / V _ T and tone = B', 'm a A m a B', 'm a A m a ʔ B'],
])('%s makes %s into %s', (law, word, result) => expect(run(law, word, 'A B')).toBe(result))

test.each([
  ['a > o / tone =', 'Say what the tone is'],
  ['a > o / tone = D', 'D is no tone'],
  ['a > o / tone = C', 'write *C'],
  ['a > o / tone = A _ n', 'has one _'],
  ['a > o / initial = C₁', 'index'],
])('%s is refused', (law, message) => expect(() => run(law, 'a A', 'D')).toThrow(message))

test('initials fall into the classes that tones go by', () => {
  const classes = {
    aspirated: ['pʰ', 'tsʰ j', 'k h'],
    'voiceless stop': ['p', 'tʃ', 'k r'],
    'voiceless fricative': ['s', 'h', 'ɬ', 'ç'],
    'voiceless sonorant': ['m̥', 'h n'],
    glottalised: ['ˀp', 'ʔ', 'ˀm', 'ɓ'],
    sonorant: ['m', 'l', 'j', 'ŋ w'],
    'voiced obstruent': ['b', 'dz', 'ɣ', 'ⁿd', 'm b'],
  }
  for (const [name, initials] of Object.entries(classes))
    expect(initials.map(initialClassOf)).toEqual(initials.map(() => name))
})

test('a declared tone only settles ties in the dictionary', () => {
  expect(new Alphabet().sorted(['*mabB', '*maB', '*maaA', '*maA'], String)).toEqual([
    '*maA',
    '*maB',
    '*maaA',
    '*mabB',
  ])
  expect(new Alphabet().initialOf('*Bta')).toBe('t')
})

test('capitals that end the words are likely tones, and cover symbols are not', () => {
  const words = (text: string) => text.split(' ').map((word) => [...word])
  expect(likelyTones(words('maX taY kaX Nat paA'))).toEqual(['X', 'Y'])
  expect(likelyTones(words('matV kVta pat tuk'))).toEqual([])
})
