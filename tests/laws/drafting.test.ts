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
  expect(rules).toEqual(['{p, t, k} > {b, d, g} / V _ V', 'e > ∅ / _ #'])
})

test('a chain shift is ordered so that it does not merge', async () => {
  expect(await rediscovered('{a, e} > {e, i}', words)).toEqual(['e > i', 'a > e'])
})

test('what all vowels do alike is one rule', async () => {
  expect(await rediscovered('V > Ṽ / _ N', words)).toEqual(['V > Ṽ / _ n'])
})

test('a contraction is one rule for all vowels, after the loss that feeds it', async () => {
  const rules = await rediscovered('ʔ > ∅\nV₁ V₁ > V₁ː', product('p t m', 'a e i o u', 'ʔ k', 'a e i o u'))
  expect(rules).toEqual(['ʔ > ∅', 'V₁ V₁ > V₁ː'])
})

test('a class is lost by one rule', async () => {
  expect(await rediscovered('V > ∅ / _ #', words)).toEqual(['V > ∅ / _ #'])
})

test('a change and the loss of its cause are one rule', async () => {
  const diphthongs = [...product('p t k m s', 'a e i', 'u i', 'p t'), ...product('p t k', 'a u i', 'p t n')]
  expect(await rediscovered('a u > o', diphthongs)).toEqual(['a u > o'])
})

test('a loss that leaves a vowel long is one rule', async () => {
  const hiatus = [
    ...product('p t k m s', 'o e u', 'a i', 'p t'),
    ...product('p t k', 'a o i', 'p t n', 'a o'),
  ]
  expect(await rediscovered('o a > oː', hiatus)).toEqual(['o a > oː'])
})

test('a vowel heeds a distant vowel, and a consonant does not', async () => {
  expect(await rediscovered('a > e / _ C e', words)).toEqual([expect.stringMatching(/^a > e \/ _ C₀? e$/)])
  const pairs = words.map((word): [string, string] => [word, run('s > h / _ V C u', word)])
  expect(await draft(pairs)).toBe('')
})

test('no rule fits a small part of the words that it changes', async () => {
  const reflexes = 'e e o u i ə ɛ ɔ'.split(' ')
  const frames = product('p t', 'a', 'k n s m')
  expect(await draft(frames.map((word, at) => [word, word.replace('a', reflexes[(at * 5) % 8]!)]))).toBe('')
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
