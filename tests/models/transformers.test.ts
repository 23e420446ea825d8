import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest'
import type { CognateSet } from '../../src/core/lexicon/cognates.ts'
import { UserError } from '../../src/core/errors.ts'
import type { CurvePoint, Options } from '../../src/core/training/settings.ts'
import {
  aroraTransformer,
  kimPredictor,
  kimTransformer,
} from '../../src/main/models/transformers/learners.ts'
import type { Monitor, Reconstructor, ReflexPredictor, TrainedPart } from '../../src/main/models/types.ts'
import { toySets } from '../support/family.ts'

const languages = [7, 12, 30]
const family = toySets(110).map(({ proto, reflexes }) => ({
  protoform: proto,
  reflexes: reflexes.map((segments, index) => ({ language: languages[index] as number, segments })),
}))
const data = { train: family.slice(0, 80), dev: family.slice(80, 90) }
const unseen = family.slice(90)

const quiet: Monitor = { progress() {}, curve() {}, note() {} }
const small = { width: 32, heads: 2, layers: 1, encoderLayers: 1, decoderLayers: 1, dropout: 0.05 }
const settings = (options: Options, seed = 1) =>
  ({ effort: 'quick', seed, device: 'cpu', options: { ...small, ...options } }) as const
const shareEqual = (found: unknown[], expected: unknown[]) =>
  found.filter((each, index) => String(each) === String(expected[index])).length / expected.length

describe('the reconstructing Transformer', () => {
  let trained: TrainedPart<Reconstructor>
  const curve: CurvePoint[] = []
  beforeAll(async () => {
    const monitor = { ...quiet, curve: (point: CurvePoint) => curve.push(point) }
    trained = await kimTransformer.train(data, settings({ epochs: 50 }), monitor)
  })

  it('proposes one protoform for each set, mostly the right one', async () => {
    const found = await trained.part.reconstruct(unseen, 5)
    expect(found.map((candidates) => candidates.length)).toEqual(unseen.map(() => 1))
    const words = found.map(([best]) => best?.segments)
    expect(
      shareEqual(
        words,
        unseen.map(({ protoform }) => protoform),
      ),
    ).toBeGreaterThan(0.8)
  })

  it('draws its curve, with the dev sets now and then', () => {
    expect(curve).toHaveLength(50)
    expect(curve.filter(({ devLoss }) => devLoss !== undefined)).toHaveLength(13)
    expect(curve.at(-1)?.fraction).toBe(1)
    expect(curve.at(-1)?.devAccuracy).toBeGreaterThan(0.7)
  })

  it('scores a word as it did while writing it, whatever else is in the batch', async () => {
    const sets = unseen.map(({ reflexes }, index) => ({ reflexes: reflexes.slice(index % 3) }))
    const found = await trained.part.reconstruct(sets, 1)
    for (const [index, set] of sets.entries()) {
      const { segments = [], logProbability = NaN } = found[index]?.[0] ?? {}
      const scores = await trained.part.score([{ ...set, protoforms: [segments] }])
      expect(scores).toEqual([[expect.closeTo(logProbability, 3)]])
    }
  })

  it('answers for no reflexes, strange ones and very many', async () => {
    const long = Array.from({ length: 500 }, () => 'ʘ')
    const sets = [
      { reflexes: [] },
      { reflexes: [{ language: 7, segments: [] }] },
      { reflexes: Array.from({ length: 300 }, (_, index) => ({ language: 100 + index, segments: long })) },
    ]
    for (const [best] of await trained.part.reconstruct(sets, 1)) {
      expect(best?.segments.join('')).toMatch(/^[ptkmaiu]+$/)
      expect(best?.logProbability).toBeLessThan(0)
    }
    expect(await trained.part.reconstruct([], 1)).toEqual([])
    const [scores] = await trained.part.score([{ reflexes: [], protoforms: [long, []] }])
    expect(scores?.map(Number.isFinite)).toEqual([true, true])
  })

  it('is the same once saved and loaded', async () => {
    const loaded = await kimTransformer.load(trained.save(), 'cpu')
    expect(await loaded.part.reconstruct(unseen, 1)).toEqual(await trained.part.reconstruct(unseen, 1))
  })

  it("refuses a damaged model, or another learner's", async () => {
    const saved = JSON.parse(new TextDecoder().decode(trained.save()))
    const altered = (change: object) => new TextEncoder().encode(JSON.stringify({ ...saved, ...change }))
    for (const bytes of [
      trained.save().slice(0, 900),
      altered({ weights: saved.weights.slice(16) }),
      altered({ shape: { ...saved.shape, encoderLayers: 1e9 } }),
    ])
      await expect(kimTransformer.load(bytes, 'cpu')).rejects.toThrow(UserError)
    await expect(kimPredictor.load(trained.save(), 'cpu')).rejects.toThrow(UserError)
  })
})

describe.each([kimPredictor, aroraTransformer])('the predictor $name', (learner) => {
  let trained: TrainedPart<ReflexPredictor>
  const queries = unseen.map(({ protoform }) => ({ protoform, languages }))
  beforeAll(async () => {
    trained = await learner.train(data, settings({ epochs: 50 }), quiet)
  })

  it('learns the sound changes', async () => {
    const expected = unseen.flatMap(({ reflexes }) => reflexes.map(({ segments }) => segments))
    expect(shareEqual((await trained.part.predict(queries)).flat(), expected)).toBeGreaterThan(0.8)
  })

  it('gives alternatives with their own likelihoods', async () => {
    const found = await trained.part.alternatives(queries.slice(0, 2), 4)
    for (const [index, { protoform }] of queries.slice(0, 2).entries()) {
      const beam = found[index]?.[1] ?? []
      expect(new Set(beam.map(({ segments }) => segments.join())).size).toBe(4)
      const reflexes = beam.map(({ segments }) => ({ language: 12, segments }))
      expect(await trained.part.logLikelihood([{ protoform, reflexes }])).toEqual([
        beam.map(({ logProbability }) => expect.closeTo(logProbability, 3)),
      ])
    }
  })

  it('is the same once saved and loaded', async () => {
    const loaded = await learner.load(trained.save(), 'cpu')
    expect(await loaded.part.alternatives(queries, 2)).toEqual(await trained.part.alternatives(queries, 2))
  })
})

describe.each([kimTransformer, kimPredictor, aroraTransformer])('training $name', (learner) => {
  afterEach(() => vi.restoreAllMocks())

  it('ends after a break exactly as without one', async () => {
    const brief = settings({ epochs: 4, dropout: 0.2 })
    const unbroken = await learner.train(data, brief, quiet)
    let now = 0
    vi.spyOn(Date, 'now').mockImplementation(() => (now += 61_000))
    const kept = new Map<string, Uint8Array>()
    const checkpoints = { load: kept.get.bind(kept), save: kept.set.bind(kept) }
    const stop = (fraction: number) => {
      if (fraction > 0.6) throw new Error('Stopped')
    }
    await expect(learner.train(data, brief, { ...quiet, checkpoints, progress: stop })).rejects.toThrow(
      'Stopped',
    )

    const progress = vi.fn()
    const resumed = await learner.train(data, brief, { ...quiet, checkpoints, progress })
    expect(progress).toHaveBeenNthCalledWith(1, 0.5)
    expect(Buffer.compare(resumed.save(), unbroken.save())).toBe(0)

    const note = vi.fn()
    const other = await learner.train(data, { ...brief, seed: 2 }, { ...quiet, checkpoints, note })
    expect(note).toHaveBeenCalledWith(expect.stringContaining('starts afresh'))
    expect(Buffer.compare(other.save(), unbroken.save())).not.toBe(0)
  })

  it('names what keeps it from starting', async () => {
    const train: CognateSet[] = family.map((set, index) => (index < 3 ? set : { ...set, protoform: null }))
    await expect(learner.train({ train, dev: [] }, settings({}), quiet)).rejects.toThrow(
      'only 3 to learn from',
    )
    await expect(learner.train(data, settings({ heads: 5 }), quiet)).rejects.toThrow('among 5 heads')
  })

  it('has presets that set every knob within its bounds', () => {
    for (const preset of Object.values(learner.presets)) {
      expect(Object.keys(preset).sort()).toEqual(learner.knobs.map(({ name }) => name).sort())
      for (const knob of learner.knobs.filter((each) => each.kind !== 'switch')) {
        expect(preset[knob.name]).toBeGreaterThanOrEqual(knob.least)
        expect(preset[knob.name]).toBeLessThanOrEqual(knob.most)
      }
    }
  })
})
