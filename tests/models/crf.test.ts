import { describe, expect, test } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { Random } from '../../src/core/math/random.ts'
import { fuse, worthAmong } from '../../src/main/models/crf/fusion.ts'
import { crf } from '../../src/main/models/crf/learner.ts'
import { planOf, presets } from '../../src/main/models/crf/plan.ts'
import { trainFamily } from '../../src/main/models/crf/train.ts'
import { serve } from '../../src/main/models/service.ts'
import type { Monitor } from '../../src/main/models/types.ts'
import { toySets } from '../support/family.ts'

const silent: Monitor = { progress: () => {}, curve: () => {}, note: () => {} }
const settings = { effort: 'quick', seed: 1, device: 'cpu', options: {} } as const
const sets = toySets(100).map(({ proto, reflexes }) => ({
  protoform: proto,
  reflexes: reflexes.map((segments, index) => ({ language: 10 + index, segments })),
}))
const data = { train: sets.slice(0, 70), dev: [] }
const asked = sets.slice(70)
const trained = await crf.train(data, settings, silent)
const { part } = trained
const setOf = (...forms: [number, string][]) => ({
  reflexes: forms.map(([language, text]) => ({ language, segments: [...text] })),
})
const propose = async (...forms: [number, string][]) => (await part.reconstruct([setOf(...forms)], 10))[0]!

test('fusion weighs confidence by rank, and averages over the daughters', () => {
  const list = (...entries: [string, number][]) => ({
    list: entries.map(([text, probability]) => ({ segments: [text], probability })),
  })
  const fused = fuse(
    new Map([
      [1, list(['a', 0.64], ['b', 0.25])],
      [2, list(['b', 0.5625], ['c', 0.0625])],
    ]),
    worthAmong(2),
  )
  expect(fused.map(({ segments, score }) => [segments[0], score])).toEqual([
    ['b', 0.5],
    ['a', 0.4],
    ['c', 0.0625],
  ])
  expect(fused[0]!.votes).toEqual([
    { language: 1, rank: 2, probability: 0.25 },
    { language: 2, rank: 1, probability: 0.5625 },
  ])
})

describe('on a toy family', () => {
  test('every daughter votes for the right protoform', async () => {
    const proposals = await part.reconstruct(asked, 3)
    expect(proposals.map(([best]) => best!.segments)).toEqual(asked.map(({ protoform }) => protoform))
    for (const [best] of proposals) expect(best!.votes!.map(({ rank }) => rank)).toEqual([1, 1, 1])
  })

  test('variants share one vote', async () => {
    const candidates = await propose([10, 'foso'], [10, 'miku'])
    expect(
      candidates
        .slice(0, 2)
        .map(({ segments }) => segments.join(''))
        .sort(),
    ).toEqual(['miku', 'pata'])
    expect(candidates[0]!.votes).toEqual([{ language: 10, rank: 1, probability: expect.closeTo(0.5, 1) }])
  })

  test('a new segment is read as a similar one, or else stands for itself', async () => {
    expect((await propose([10, 'fozo']))[0]!.segments.join('')).toBe('pata')
    expect((await propose([10, 'fo5o']))[0]!.segments.join('')).toBe('pa5a')
  })

  test('a new language has no vote, and is copied if it stands alone', async () => {
    expect(await propose([10, 'foso'], [99, 'lulu'])).toEqual(await propose([10, 'foso']))
    expect(await propose([99, 'lulu'])).toEqual([
      { segments: [...'lulu'], logProbability: Math.log(1e-12), votes: [] },
    ])
    expect(await propose([10, ''])).toEqual([])
  })

  test('a form of the greatest length gets an answer', async () => {
    const [best] = await propose([10, 'foso'.repeat(125)])
    expect(best!.segments.join('')).toBe('pata'.repeat(125))
    expect(best!.logProbability).toBeGreaterThan(-28)
  })

  test('a saved model answers exactly as before', async () => {
    const loaded = await crf.load(trained.save(), 'cpu')
    expect(await loaded.part.reconstruct(asked, 5)).toEqual(await part.reconstruct(asked, 5))
    expect(loaded.save()).toEqual(trained.save())
  })

  test.each([
    ['cut short', (text: string) => text.slice(0, -9)],
    ['of another format', (text: string) => text.replace('"format":1', '"format":2')],
    ['with weights for another window', (text: string) => text.replace('"window":3', '"window":1')],
    ['with a label missing', (text: string) => text.replace('"labels":[[],', '"labels":[')],
  ])('a model %s is refused', async (_, damage) => {
    const bytes = new TextEncoder().encode(damage(new TextDecoder().decode(trained.save())))
    await expect(crf.load(bytes, 'cpu')).rejects.toThrow(UserError)
  })

  test('too few protoforms are refused', async () => {
    await expect(crf.train({ train: sets.slice(0, 4), dev: [] }, settings, silent)).rejects.toThrow(/only 4/)
  })

  test('a resumed training skips the finished daughters, and ends as an unbroken one', async () => {
    const stored = new Map<string, Uint8Array>()
    let saves = 0
    const fractions: number[] = []
    const monitor: Monitor = {
      ...silent,
      progress: (fraction) => fractions.push(fraction),
      checkpoints: {
        load: (name) => stored.get(name),
        save: (name, state) => (saves++, stored.set(name, state)),
      },
    }
    await crf.train(data, settings, monitor)
    expect(fractions).toEqual(fractions.toSorted((one, other) => one - other))
    expect(fractions.at(-1)).toBe(1)
    stored.set([...stored.keys()].at(-1)!, new Uint8Array(3))
    expect((await crf.train(data, settings, monitor)).save()).toEqual(trained.save())
    expect(saves).toBe(4)
    await crf.train(data, { ...settings, options: { l2: 2 } }, monitor)
    expect(saves).toBe(7)
  })
})

describe('where a vowel decides the consonant three segments before it', () => {
  const random = new Random(3)
  const pick = (letters: string) => letters[random.int(letters.length)]!
  const family = Array.from({ length: 160 }, () => {
    const rest = [pick('aou'), pick('mnl'), pick('ie')]
    return {
      protoform: [rest[2] === 'i' ? 'p' : 'b', ...rest],
      reflexes: [{ language: 1, segments: ['f', ...rest] }],
    }
  })
  const train = family.slice(0, 120)

  test('the dev sets choose a window that reaches it', () => {
    const notes: string[] = []
    const { daughters } = trainFamily(
      { train, dev: family.slice(120), names: new Map([[1, 'North']]) },
      { effort: 'standard', options: {} },
      { ...silent, note: (message) => notes.push(message) },
    )
    expect(daughters.get(1)!.features.window).toBeGreaterThanOrEqual(3)
    expect(notes).toEqual([
      `Windows chosen on the held-out sets: North ${daughters.get(1)!.features.window}.`,
    ])
  })

  test('a window that is set, or too few dev sets, leave nothing to choose', () => {
    const windowOf = (dev: typeof family, options = {}) =>
      trainFamily({ train, dev }, { effort: 'standard', options }, silent).daughters.get(1)!.features.window
    expect(windowOf(family.slice(120), { window: 1 })).toBe(1)
    expect(windowOf(family.slice(150))).toBe(planOf('quick', {}).usualWindow)
    expect(planOf('quick', presets.dinu)).toMatchObject({ windows: [1, 2, 3, 4, 5], trialIterations: 100 })
  })

  test.each([undefined, 'correspondence'])(
    'a tried form gets the score and votes of a proposed one, with predictor %s',
    async (predictor) => {
      const tasks = serve(() => {})
      const options = { window: 1, ...(predictor && { beamWidth: 5, lambda: 1 }) }
      await tasks.train({
        data: { train, dev: [] },
        settings: { ...settings, system: 'crf', predictor, options },
      })
      const set = setOf([1, 'fami'])
      const [proposed = []] = await tasks.propose({ sets: [set], top: 5, predictFor: 0 })
      expect(proposed.map(({ votes }) => votes![0]!.rank).sort()).toEqual([1, 2])
      const protoforms = [...proposed.map(({ segments }) => segments), [...'kuku']]
      const [tried = []] = await tasks.assess({ sets: [{ ...set, protoforms }] })
      expect(tried.map(({ votes, beamScore }) => [votes, beamScore])).toEqual([
        ...proposed.map(({ votes, beamScore }) => [votes, beamScore]),
        [[], Math.log(1e-12)],
      ])
    },
  )
})
