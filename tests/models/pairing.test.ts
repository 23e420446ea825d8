import { describe, expect, test, vi } from 'vitest'
import type { CognateSet, Word } from '../../src/core/lexicon/cognates.ts'
import { augmented } from '../../src/main/models/common/augmentation.ts'
import { exactMatchReranker } from '../../src/main/models/pairing/exact-match-reranker.ts'
import { searchReranking } from '../../src/main/models/pairing/grid-search.ts'
import { propose } from '../../src/main/models/propose.ts'
import { loadSystem, optionsOf, recipeOf, trainSystem } from '../../src/main/models/recipe.ts'
import { toySets } from '../support/family.ts'
import { quick } from '../support/projects.ts'
import { withSlow } from '../support/slow.ts'

/** A predictor by which each protoform gets its first so many languages right. The right reflex is always `x`. */
const matching = (counts: Record<string, number>) => ({
  predict: async (queries: readonly { protoform: Word; languages: readonly number[] }[]) =>
    queries.map(({ protoform, languages }) =>
      languages.map((_, index) => [index < counts[protoform.join('')]! ? 'x' : 'y']),
    ),
})
const eight = { reflexes: Array.from({ length: 8 }, (_, language) => ({ language, segments: ['x'] })) }
const candidate = (word: string, logProbability: number) => ({ segments: [...word], logProbability })

test('Algorithm 1 gives the order and scores of Figure 1 in Lu, Wang & Mortensen 2024', async () => {
  const beam = Object.entries({
    pjet入: -0.1114,
    pet入: -0.2711,
    pit入: -0.503,
    pep入: -1.5533,
    pij去: -1.6329,
  })
  const reranker = exactMatchReranker(matching({ pjet入: 2, pet入: 2, pit入: 7, pep入: 2, pij去: 1 }), 1.26)
  const [ranked] = await reranker.rerank([eight], [beam.map(([word, score]) => candidate(word, score))])
  expect(
    ranked!.map(({ segments, beamRank, score }) => [segments.join(''), beamRank, score.toFixed(4)]),
  ).toEqual([
    ['pit入', 3, '0.5995'],
    ['pjet入', 1, '0.2036'],
    ['pet入', 2, '0.0439'],
    ['pep入', 4, '-1.2383'],
    ['pij去', 5, '-1.4754'],
  ])
})

test('a language with variants has one vote, which any of them wins', async () => {
  const reflexes = [
    [0, 'z'],
    [0, 'x'],
    [1, 'x'],
  ].map(([language, sound]) => ({ language: Number(language), segments: [String(sound)] }))
  const [ranked] = await exactMatchReranker(matching({ a: 1 }), 1).rerank(
    [{ reflexes }],
    [[candidate('a', 0)]],
  )
  expect(ranked![0]!.reflexScore).toBe(0.5)
})

describe('the grid search', () => {
  // The right form is third in the beam. It needs k ≥ 3, and λ × 6/8 > 1.
  const beam = [candidate('a', -1), candidate('b', -1.5), candidate('c', -2)]
  const reconstructor = {
    reconstruct: async (sets: readonly unknown[], count: number) => sets.map(() => beam.slice(0, count)),
  }
  const search = (count: number, fixed = {}) =>
    searchReranking(
      reconstructor,
      matching({ a: 2, b: 0, c: 8 }),
      Array(count).fill({ ...eight, protoform: ['c'] }),
      fixed,
      () => {},
    )

  test('takes the smallest k and λ that do best', async () => {
    expect(await search(20)).toEqual({ beamWidth: 4, lambda: 1.5 })
  })

  test('keeps what the user fixed, and does not tune on a handful of sets', async () => {
    expect(await search(20, { beamWidth: 3 })).toEqual({ beamWidth: 3, lambda: 1.5 })
    expect(await search(5, { lambda: 2 })).toEqual({ beamWidth: 7, lambda: 2 })
  })
})

test('augmentation adds a filled copy of each set that has a protoform and a gap', async () => {
  const set = (protoform: string | null, ...languages: number[]): CognateSet => ({
    protoform: protoform === null ? null : [protoform],
    reflexes: languages.map((language) => ({ language, segments: ['r'] })),
  })
  const sets = [set('a', 1, 2, 3), set('b', 2), set(null, 1)]
  const predict = vi.fn(async (queries: readonly { languages: readonly number[] }[]) =>
    queries.map(({ languages }) => languages.map((language) => [`p${language}`])),
  )
  const result = await augmented(sets, { predict })
  expect(result.slice(0, 3)).toEqual([set('a', 1, 2, 3), set('b', 2), set(null, 1)])
  expect(
    result
      .slice(3)
      .map(({ protoform, reflexes }) => [protoform, reflexes.flatMap(({ segments }) => segments)]),
  ).toEqual([[['b'], ['p1', 'r', 'p3']]])
  expect(predict).toHaveBeenCalledWith([{ reflexes: sets[1]!.reflexes, languages: [1, 3] }])
})

describe('settings', () => {
  const options = (more: object) => {
    const settings = { ...quick, system: 'reranked', ...more }
    return optionsOf(recipeOf(settings), settings)
  }

  test('take a preset for both parts, and let an option replace it', () => {
    const preset = options({ preset: 'wikihan' })
    expect(preset).toMatchObject({
      dropout: expect.closeTo(0.405, 3),
      'predictor.dropout': expect.any(Number),
      ...{ beamWidth: 7, lambda: 1.26 },
    })
    expect(options({ preset: 'wikihan', options: { dropout: 0.1 } })).toEqual({ ...preset, dropout: 0.1 })
  })

  test.each([
    [{ preset: 'constructor' }, /no preset "constructor".*wikihan/],
    [{ predictor: 'oracle' }, /no reflex predictor called "oracle".*arora-gru/],
    [{ options: { depth: 3 } }, /no option "depth".*lambda/],
    [{ options: { beamWidth: 2.5 } }, /whole number from 1 to 100/],
    [{ system: 'urform', options: { lambda: 1 } }, /It has no options/],
  ])('%j is refused', (more, message) => expect(() => options(more)).toThrow(message))
})

describe.runIf(withSlow)('a pair', () => {
  const sets = toySets(100).map(({ proto, reflexes }, index) => ({
    protoform: proto,
    reflexes: reflexes
      .map((segments, language) => ({ language, segments }))
      .filter(({ language }) => language !== index % 7),
  }))
  const data = { train: sets.slice(0, 70), dev: sets.slice(70, 90) }
  const monitor = { progress: () => {}, curve: () => {}, note: () => {} }

  test.for([
    { system: 'reranked' },
    { system: 'transformer', predictor: 'correspondence', options: { beamWidth: 3 } },
    { system: 'correspondence', predictor: 'gru', augment: true },
  ])('%j learns a family, and proposes the same once saved and loaded', async (choice) => {
    const model = await trainSystem(data, { ...quick, ...choice }, monitor)
    const proposals = (from: typeof model) =>
      propose(from, sets.slice(90), { top: 3, predictFor: 1 }, () => {})
    const ranked = await proposals(model)
    const right = ranked.filter(
      ([best], index) => best?.segments.join() === sets[90 + index]!.protoform.join(),
    )
    expect(right.length).toBeGreaterThanOrEqual(8)
    expect(ranked.some((list) => list.length > 1)).toBe(true)
    expect(await proposals(await loadSystem(choice, model.save(), 'cpu'))).toEqual(ranked)
  })
})
