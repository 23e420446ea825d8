import { expect, test } from 'vitest'
import { draftLaws } from '../../src/core/laws/drafting/draft.ts'
import { phonologyOf, run } from './support.ts'

const product = (...slots: string[]): string[] =>
  slots.reduce(
    (words, slot) => words.flatMap((word) => slot.split(' ').map((sound) => `${word} ${sound}`.trim())),
    [''],
  )

async function draft(pairs: [protoform: string, reflex: string][]): Promise<string> {
  const examples = pairs.map(([protoform, reflex]) => ({
    protoform: protoform.split(' '),
    reflex: reflex.split(' '),
  }))
  return draftLaws(examples, phonologyOf(pairs.flat().join(' ')))
}

/** Drafts from six in seven words, and gives the rules if they derive the seventh too. */
async function rediscovered(laws: string, words: string[]): Promise<string[]> {
  const text = await draft(words.filter((_, index) => index % 7 > 0).map((word) => [word, run(laws, word)]))
  expect(words.map((word) => run(text, word))).toEqual(words.map((word) => run(laws, word)))
  return text.match(/^[^;\n]+(?= {3};)/gm) ?? []
}

const words = product('p t k m s', 'a e i o u', 'p t k n', 'a e u')

test('a conditioned change comes before the general one, with a natural class', async () => {
  expect(await rediscovered('k > tʃ / _ {i, e}\nk > h', words)).toEqual(['k > tʃ / _ [front V]', 'k > h'])
})

test('parallel changes make one rule, which precedes the loss of its environment', async () => {
  const rules = await rediscovered('{p, t, k} > {b, d, g} / V _ V\ne > ∅ / _ #', [
    ...words,
    ...product('p t m', 'a i o', 'p t k'),
  ])
  expect(rules).toEqual([expect.stringMatching(/^{., ., .} > {., ., .} \/ V _ V$/), 'e > ∅ / _ #'])
})

test('a chain shift is ordered so that it does not merge', async () => {
  expect(await rediscovered('{a, e} > {e, i}', words)).toEqual(['e > i', 'a > e'])
})

test('what all vowels do alike is one rule', async () => {
  expect(await rediscovered('V > Ṽ / _ N', words)).toEqual(['V > Ṽ / _ n'])
})

test('an insertion, and a tone split by the initial', async () => {
  const clusters = [
    ...product('s', 'p t k', 'a i u', 'n s'),
    ...product('s m p', 'a i u', 'n s', 't a'),
    ...product('p k', 'r l', 'a i u'),
  ]
  expect(await rediscovered('∅ > e / # _ s C', clusters)).toEqual(['∅ > e / # _ s C'])
  const syllables = product('p t s b d m z', 'a i u', 'n ŋ', '¹ ²')
  expect(await rediscovered('¹ > ²¹ / # [voiced] … _\n¹ > ⁵⁵\nb > p', syllables)).toHaveLength(3)
})

test('environments are found across stress marks and tones', async () => {
  const marked = product('p t k m s', 'a e i o u', '¹ ² ˈ', 'p t k n', 'a u')
  expect(await rediscovered('p > b / V _', marked)).toEqual([expect.stringMatching(/^p > b \/ V _$/)])
})

test('a single accident gets no rule, and a rule states its support', async () => {
  const text = await draft([
    ['p a', 'f a'],
    ['p i', 'f i'],
    ['a p u', 'a f u'],
    ['t a', 's a'],
    ['t a', 's a'],
    ['t i', 't i'],
  ])
  expect(text).toBe('p > f   ; fits 3 of 3\n')
})
