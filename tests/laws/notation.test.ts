import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { derive } from '../../src/core/laws/derive.ts'
import { parseLaws } from '../../src/core/laws/parse.ts'
import { soundsAlike } from '../../src/core/laws/phonology.ts'
import { lawLimits } from '../../src/core/laws/rule.ts'
import { written } from '../../src/core/laws/tokens.ts'
import { phonologyOf, run } from './support.ts'

const problemOf = (text: string) => parseLaws(text, phonologyOf('a k t')).problem

describe('a rule', () => {
  test.each([
    ['k > tʃ / _ {i, e}', 'k i k a k e', 'tʃ i k a tʃ e'],
    ['*k→tʃ/_{i,e}', 'k i k a', 'tʃ i k a'],
    ['k -> tʃ / __ i ; before i\r\n// only a comment', 'k i', 'tʃ i'],
    ['{p, t, k} > {b, d, g} / V_V', 'p a t a k a p', 'p a d a g a p'],
    ['p, t > b, ∅', 'p a t a', 'b a a'],
    ['A = {p, t}\nB = b, d\nA > B', 't a p', 'd a b'],
    ['Front = {i, e}\nHigh = {Front, u}\nk > s / _High', 'k u k a k e', 's u k a s e'],
    ['kt > tʃ', 'n o k t e', 'n o tʃ e'],
    ['e > 0 / _ #', 'e n e _ t e', 'e n _ t'],
    ['∅ > e / # _ s C', 's t a _ s a', 'e s t a _ s a'],
    ['∅ > j / V _ V', 'a + a', 'a j + a'],
    ['t > s / _ (j) i, n _', 't j i t i t a n t', 's j i s i t a n s'],
    ['n > ŋ / _ {k, #}', 'n k a n a n', 'ŋ k a n a ŋ'],
    ['t > d / V _ V', 'a + t a', 'a + d a'],
    ['t > d / + _', 't a + t a', 't a + d a'],
    ['[+cons -son] > [+voice] / V _ V', 'a p a k a ts a m a t', 'a b a ɡ a d͡z a m a t'],
    ['V > [+nasal] / _ N', 'a n a t', 'ã n a t'],
    ['VN > Ṽ / _ #', 'p aː n', 'p ãː'],
    ['Vː > V', 'aː t eː', 'a t e'],
    ['Vr > rV / C _ C', 'b e r d', 'b r e d'],
    ['a > e / _ C₀ [front V]', 'a s t i + a t u', 'e s t i + a t u'],
    ['¹ > ²¹ / # [voiced] … _', 'b a ŋ ¹ _ p a ŋ ¹', 'b a ŋ ²¹ _ p a ŋ ¹'],
    ['1 > 55 / #[-voice]..._', 'p a 1', 'p a 55'],
    ['T > ∅', 'm a ˥˩', 'm a'],
    ['a > b / a _', 'a a a', 'a b b'],
    ['a > e\ne > i', 'a e', 'i i'],
    ['e > i\na > e', 'a e', 'e i'],
    ['{a, a i} > {o, e}', 'a i t a', 'e t o'],
    ['C₁ C₂ > C₂ C₂', 'o k t o', 'o t t o'],
    ['C1C2 > C2C1', 'a s k', 'a k s'],
    ['C₁ C₁ > C₁ː', 'a t t a k t', 'a tː a k t'],
    ['C₁ > ∅ / _ C₁', 'a t t a k t', 'a t a k t'],
    ['[stop] > C₁ / _ C₁', 'a k t a p m', 'a t t a m m'],
    ['∅ > V₁ / V₁ C _ #', 'p a t _ k u r', 'p a t a _ k u r u'],
    ['[stop]₁ [nasal]₂ > [nasal]₂ [stop]₁', 'a t n a', 'a n t a'],
    ['[stop] > [stop +voice]', 'a t a', 'a d a'],
    ['{p, t}ʰ > {f, θ}', 'pʰ a tʰ a t', 'f a θ a t'],
    ['[stop]ʰ > [stop]', 'pʰ a', 'p a'],
    ['∅ > e / _ #', 'a t', 'a t e'],
    ['p > f except s _', 'p a s p a', 'f a s p a'],
    ['k > tʃ / _ i except s _, _ i #', 'k i s k i k i', 'tʃ i s k i k i'],
    ['∅ > ə / C _ C except s _', 's t r', 's t ə r'],
    ['a > e except C₁ _ C₁', 't a t a k', 't a t e k'],
    ['C₁ > ∅ / _ C except _ C₁', 'a k t a t t', 'a t a t t'],
  ])('%s turns %s into %s', (text, word, result) => expect(run(text, word)).toBe(result.normalize()))

  test('goes by the segments of the project', () => {
    expect(run('a > o', 'ai t a')).toBe('ai t o')
    expect(run('ai > e', 'ai t a i')).toBe('e t e')
    expect(run('e > ai', 't e', 'ai')).toBe('t ai')
    expect(run('e > ai', 't e')).toBe('t a i')
    expect(run('ts > s', 't͡s a ts')).toBe('s a s')
    expect(run('t > d', 'ts a t')).toBe('ts a d')
    expect(run('k > ts\nt > [+voice]\nd > ɡ', 'k a t', 't͡s g')).toBe('t͡s a g')
  })

  test('tells a capital that is a sound from a class', () => {
    expect(run('*K > k\nT > t', 'K a T ⁵⁵')).toBe('k a t ⁵⁵')
    expect(run('*V > ∅', 't a t V')).toBe('t a t')
    expect(run('V > ∅', 't a t V')).toBe('t t')
    expect(run('*V > ∅', 't a t o')).toBe('t t')
  })

  test.each([
    'V',
    'C',
    'K',
    'N',
    '0',
    '-',
    '[t,d]',
    '(s)',
    'h₁',
    'ː',
    '?',
    '̃',
    '¹³',
    'tS',
    "k'",
    'a.i',
    'Ø',
    '→x',
  ])('can name the segment %s', (segment) =>
    expect(run(`${written(segment)} > x`, `p ${segment} u`)).toBe('p x u'),
  )

  test('is a step of a derivation only if it changes something', () => {
    const laws = parseLaws('p > f\nk > tʃ / _ e ; palatalisation\nt > t\ne > ∅ / _ #', phonologyOf('a'))
    expect(derive(laws, ['t', 'a', 'k', 'e'])).toEqual({
      steps: [
        { rule: 'k > tʃ / _ e', result: ['t', 'a', 'tʃ', 'e'] },
        { rule: 'e > ∅ / _ #', result: ['t', 'a', 'tʃ'] },
      ],
      result: ['t', 'a', 'tʃ'],
    })
  })
})

test('boundaries and tie bars do not count when a result is compared', () => {
  expect(soundsAlike(['t͡ʃ', 'a', '+', 'i'], ['tʃ', 'ai'])).toBe(true)
  expect(soundsAlike(['t', 'a'], ['t', 'aː'])).toBe(false)
})

test.each([
  ['k tʃ', 5, 'An arrow is missing'],
  ['k >', 4, 'The result is missing'],
  ['k > t / i', 10, 'needs _'],
  ['k > t / _ {i, e', 11, 'never closed'],
  ['k > t / _ i}', 12, 'never opened'],
  ['k > t > s', 7, 'one arrow'],
  ['{p, t} > {b}', 10, '2 on the left, 1 on the right'],
  ['k > t / _ [+voise]', 11, '“voise” is not a feature'],
  ['k > t / _ F', 11, 'F is neither a class nor a sound'],
  ['k > V', 5, 'cannot be the result'],
  ['∅ > e', 1, 'needs an environment'],
  ['k # > t', 3, 'belong in the environment'],
  ['# a remark', 1, 'A comment begins with a semicolon'],
  ['a > e / _ C* #', 12, 'write C₀'],
  ['C₁ > C₂', 6, 'must also be on the left'],
  ['C₁ > C₂ / _ C₂, _ #', 6, 'in every environment'],
  ['(C₁) a > a', 2, 'cannot be in a set'],
  ['k > [+voice -voice]', 5, 'No sound is all of these'],
  ['[stop fricative] > t', 1, 'No sound is all of these'],
  ['a > [+lat +syl +velaric +lo]', 5, 'No sound has all'],
  ['a > [+stress]', 5, 'Stress stays where it is'],
  ['[stressed a] > t', 1, 'e[+stress]'],
  ['V[+stress +long] > a', 2, 'inside the brackets'],
  ['k > t except a', 15, 'needs _'],
  ['k > t except _', 14, 'holds everywhere'],
  ['k > t / !a _', 9, 'except'],
])('the fault in %s is at column %i', (line, column, message) => {
  const problem = problemOf(`; first\n${line}\nk > >`)
  expect(problem).toMatchObject({ line: 2, column, message: expect.stringContaining(message) })
})

test('a stored line that is refused does not stop the others', () => {
  const laws = parseLaws('p > f\nC₁ > C₂\nt > θ', phonologyOf('a'))
  expect(laws.problem).toMatchObject({ line: 2 })
  expect(derive(laws, ['p', 'a', 't']).result).toEqual(['f', 'a', 'θ'])
})

describe('limits', () => {
  test('text past a limit is refused', () => {
    expect(problemOf('a > k\n'.repeat(501))).toMatchObject({ line: 501 })
    expect(problemOf(`a > k / _ ${'('.repeat(5000)}`)?.message).toContain('at most 4 deep')
    expect(problemOf(`a > ${'k'.repeat(5000)}`)?.message).toContain('at most 200 sounds')
    const doubling = Array.from({ length: 40 }, (_, index) => `X${index + 1} = {X${index}, X${index}}`)
    expect(problemOf(['X0 = {a, k}', ...doubling].join('\n'))?.message).toContain('at most 200 sounds')
  })

  test('rules that double a word stop short of the longest word', () => {
    expect(run('a > aa\n'.repeat(400), 'a').split(' ')).toHaveLength(64)
  })

  test('a pattern that would make a backtracking matcher hang is answered', () => {
    const word = Array(90).fill('a').join(' ')
    expect(run(`a > e / _ ${'… (a) '.repeat(50)} k`, word)).toBe(word)
  })

  test('any text gives a fault at a real place, or rules that keep a word within bounds', () => {
    const sounds = ['a', 'k', 'ts', 'ai', '⁵⁵', '+', '_', 'V', 'K', 'ˈ', '.', 'á']
    const items =
      'a k ts V C N *K 0 # + … C₀ Vː [+voice] [-cont] {a,k} {ts,∅} (a) (C) X C₁ V₂ . ˈ [-stress]'.split(' ')
    const signs = [...'>/_{}()[],*="; \ñ₀']
    const side = fc.array(fc.constantFrom(...items), { maxLength: 2 }).map((chosen) => chosen.join(' '))
    const source = fc.constantFrom('a', 'V', 'C', '0', '{a,k}', '(a) C', 'X', 'V +', '[-cont]')
    const result = fc.constantFrom('0', 'ts', 'a a k', 'VV', 'Vː', '{ts,∅}', '[+voice]', '+ a', 'C₁')
    const rule = fc
      .tuple(fc.oneof(source, source, side), fc.oneof(result, result, side), side, side)
      .map(([from, to, left, right]) => `${from}>${to}/${left}_${right}`)
    const noise = fc.array(fc.constantFrom(...items, ...signs)).map((chosen) => chosen.join(''))
    const phonology = phonologyOf(sounds.join(' '))
    let changed = 0
    const holds = (line: string, word: string[]) => {
      const text = `X = {a, k a}\n${`${line}\n`.repeat(8)}`
      const laws = parseLaws(text, phonology)
      const { problem } = laws
      if (problem)
        expect(problem.column).toBeLessThanOrEqual(text.split(/\r\n?|\n/)[problem.line - 1]!.length + 1)
      const { steps, result } = derive(laws, word)
      expect(result.length).toBeLessThanOrEqual(lawLimits.segments)
      if (steps.length > 0) changed++
    }
    const line = fc.oneof(rule, rule, rule, noise, fc.string({ unit: 'binary' }))
    fc.assert(fc.property(line, fc.array(fc.constantFrom(...sounds)), holds), { seed: 7, numRuns: 3000 })
    expect(changed).toBeGreaterThan(50)
  })
})
