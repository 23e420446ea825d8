import { describe, expect, test } from 'vitest'
import { run } from './support.ts'

const turns = (cases: string[][]) =>
  test.each(cases)('%s turns %s into %s', (text, word, result) =>
    expect(run(text, word).normalize()).toBe(result.normalize()),
  )

describe('marks that a rule does not name block nothing, and are kept', () =>
  turns([
    ['p > f / # _', 'ˈ p a t a', 'ˈ f a t a'],
    ['p > b / V _ V', 'a ˈ p a', 'a ˈ b a'],
    ['k > ʔ / _ #', 'p a k ⁵⁵', 'p a ʔ ⁵⁵'],
    ['a a > aː', 'p a . a', 'p aː'],
    ['aa > aː', 'p a . a', 'p aː'],
    ['a i > a j', 'p a ˈ i', 'p ˈ a j'],
    ['k t > t t', 'a k . t a', 'a t . t a'],
    ['kt > tʃ', 'a k ˈ t a', 'a ˈ tʃ a'],
    ['V N > Ṽ', 'p a ⁵⁵ n', 'p ã ⁵⁵'],
    ['a > e / _ C₀ i', 'a s . t i + a s + t i', 'e s . t i + e s + t i'],
    ['a > e / _ st', 'a s ˈ t a s + t', 'e s ˈ t e s + t'],
    ['a > e / _ … i', 'a . t u . t i', 'e . t u . t i'],
    ['p > b / V _ V ⁵⁵', 'a ²¹ p a ⁵⁵', 'a ²¹ b a ⁵⁵'],
    ['⁵⁵ > ³³ / # C V _', 'ˈ p a ⁵⁵', 'ˈ p a ³³'],
    ['∅ > e / # _ s C', 'ˈ s t a', 'e ˈ s t a'],
    ['∅ > ʔ / # _ V', 'ˈ a', 'ˈ ʔ a'],
    ['∅ > ʔ / V _ #', 'p a ⁵⁵', 'p a ʔ ⁵⁵'],
    ['∅ > j / V _ V', 'a ⁵⁵ . a', 'a ⁵⁵ . j a'],
    ['p > f / # _ a', 'ˈp a⁵⁵', 'ˈf a⁵⁵'],
  ]))

describe('nor does an accent on a vowel', () =>
  turns([
    ['k > tʃ / _ i', 'k í k ì k î', 'tʃ í tʃ ì tʃ î'],
    ['i > e', 'k í', 'k é'],
    ['a i > eː', 'k a í', 'k éː'],
    ['V > Ṽ / _ n', 'á n', 'ã́ n'],
    ['F = {i, e}\nFː > F', 'éː', 'é'],
    ['V₁ V₁ > V₁ː', 'á a', 'áː'],
    ['s > h', 'ś a š a s', 'ś a š a h'],
    ['a > e', 'ā ã a', 'ā ã e'],
  ]))

describe('a rule that names marks sees them', () =>
  turns([
    ['a > aː / ˈ C _', 'ˈ p a t a', 'ˈ p aː t a'],
    ['t > d / VˈC₀ _', 'a ˈ t a t a', 'a ˈ d a t a'],
    ['k > ʔ / _ ⁵⁵', 'a k ⁵⁵ a k ²¹', 'a ʔ ⁵⁵ a k ²¹'],
    ['⁵ > ³ / _ #', 'a ⁵ ¹ _ a ⁵', 'a ⁵ ¹ _ a ³'],
    ['a > e / _ C₀ ¹', 'a ² n ¹', 'a ² n ¹'],
    ['∅ > ⁵⁵ / V _ #', 'a ²¹ _ a', 'a ²¹ _ a ⁵⁵'],
    ['T > ∅', 'ˈ m a ⁵⁵', 'm a'],
    ['V1 > V2', 'a 1 e 2', 'a 2 e 2'],
    ['"." > ∅', 'a . t a', 'a t a'],
    ['{a, á} > {ə, o}', 'á t a', 'o t ə'],
    ['í > e', 'í t i', 'e t i'],
    ['V́ > V', 'í', 'i'],
    ['"a" > ə', 'á t a', 'á t ə'],
  ]))

describe('stress', () =>
  turns([
    ['[unstressed V] > ə', 'p a ˈ t a k a', 'p ə ˈ t a k ə'],
    ['[-stress] > ∅ / _ #', 'ˈ p a t a _ p a ˈ t a', 'ˈ p a t _ p a ˈ t a'],
    ['[stressed V] > Vː', 'p a t ˈ a k a', 'p a t ˈ aː k a'],
    ['e[+stress] > i', 'p e t é', 'p e t í'],
    ['{e, o}[-stress] > {i, u}', 'ˈ p e t o t e', 'ˈ p e t u t i'],
    ['t > d / V[+stress] _', 'a t á t a', 'a t á d a'],
    ['t[+stress] > tʰ', 't a ˈ t a', 't a ˈ tʰ a'],
  ]))

describe('syllable edges', () =>
  turns([
    ['V > Vː / _ .', 'p a . t a n . t a', 'p aː . t a n . t aː'],
    ['V > Vː / _ .', 'p a t r a n t a', 'p aː t r a n t aː'],
    ['V > Vː / _ $', 'p a t . r a', 'p a t . r aː'],
    ['k > ʔ / _ .', 'k a k ⁵⁵ + a k ²¹', 'k a ʔ ⁵⁵ + a ʔ ²¹'],
    ['s > h / . _', 's a ˈ s t a s t a', 'h a ˈ h t a s t a'],
    ['a > e / _ .', 'p a i ⁵⁵', 'p a i ⁵⁵'],
    ['a . i > e', 'p a . i _ p a i', 'p e _ p a i'],
    ['t > d / + _', 'a . t a + t a', 'a . t a + d a'],
  ]))
