import { beforeAll, describe, expect, it } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import type { Options } from '../../src/core/training/settings.ts'
import { aroraGru, baselineGru, gru, gruBeam } from '../../src/main/models/recurrent/learners.ts'
import type { Learner, Reconstructor, TrainedPart } from '../../src/main/models/types.ts'
import { toySets } from '../support/family.ts'

const sets = toySets(144).map(({ proto, reflexes }) => ({
  protoform: proto,
  reflexes: reflexes.map((segments, index) => ({ language: 10 + index, segments })),
}))
const [train, unseen] = [sets.slice(0, 124), sets.slice(124)]
const small = { embedding: 24, hidden: 24, feedForward: 32, epochs: 30, dropout: 0.1, learningRate: 0.01 }
const silent = { progress() {}, curve() {}, note() {} }

function trained<Part>(learner: Learner<Part>, options: Options, data = train) {
  return learner.train({ train: data, dev: [] }, { effort: 'quick', seed: 1, device: 'cpu', options }, silent)
}

const share = (found: unknown[], expected: unknown[]) =>
  found.filter((word, index) => String(word) === String(expected[index])).length / expected.length

describe('the GRU reconstructor', () => {
  let beam: TrainedPart<Reconstructor>
  // The paper's unscaled attention can saturate on the wrong place in so narrow a network: see
  // docs/published-systems.md. Rounding decides for which seeds, so the training loss tells whether to start again.
  beforeAll(async () => {
    for (let seed = 1, loss = Infinity; loss > 0.05; seed++) {
      expect(seed).toBeLessThanOrEqual(5)
      const settings = { effort: 'quick', seed, device: 'cpu', options: { ...small, alpha: 0.5 } } as const
      beam = await gruBeam.train({ train, dev: [] }, settings, {
        ...silent,
        curve: (point) => (loss = point.loss),
      })
    }
  }, 120_000)

  it('reconstructs unseen sets of a regular family', async () => {
    const best = (await beam.part.reconstruct(unseen, 5)).map(([first]) => first.segments)
    expect(
      share(
        best,
        unseen.map(({ protoform }) => protoform),
      ),
    ).toBeGreaterThanOrEqual(0.9)
  })

  it('scores given protoforms as it scores its own candidates', async () => {
    const [candidates] = await beam.part.reconstruct(unseen.slice(0, 1), 5)
    const [scores] = await beam.part.score([
      { ...unseen[0], protoforms: candidates.map(({ segments }) => segments) },
    ])
    expect(candidates.length).toBeGreaterThan(1)
    expect(scores).toEqual(candidates.map(({ logProbability }) => expect.closeTo(logProbability, 3)))
  })

  it('gives one candidate when its weights are loaded for greedy decoding', async () => {
    const greedy = await gru.load(beam.save(), 'cpu')
    const [[only, ...others]] = await greedy.part.reconstruct(unseen.slice(0, 1), 5)
    const [[first]] = await beam.part.reconstruct(unseen.slice(0, 1), 1)
    expect(others).toEqual([])
    expect(only.segments).toEqual(first.segments)
    expect(only.logProbability / (only.segments.length + 1) ** 0.5).toBeCloseTo(first.logProbability, 4)

    const again = await gruBeam.load(greedy.save(), 'cpu')
    expect(await again.part.reconstruct(unseen, 3)).toEqual(await beam.part.reconstruct(unseen, 3))
  })

  it('is not taken for a reflex predictor', async () => {
    await expect(baselineGru.load(beam.save(), 'cpu')).rejects.toThrow(UserError)
  })

  it('trains on sets of 39 languages, the same way twice', async () => {
    const wide = train.slice(0, 12).map(({ protoform, reflexes }) => ({
      protoform,
      reflexes: Array.from({ length: 39 }, (_, language) => ({ ...reflexes[language % 3], language })),
    }))
    const once = () => trained(gru, { ...small, epochs: 1, batchSize: 4 }, wide)
    const [first, second] = [await once(), await once()]
    expect(Buffer.compare(first.save(), second.save())).toBe(0)
    expect((await first.part.reconstruct(wide, 1)).flat()).toHaveLength(12)
  })
})

describe.each([
  ['the baseline GRU with every option', baselineGru, { layers: 2, gated: true, latent: true }],
  ["Arora's GRU", aroraGru, { layers: 2 }],
])('%s', (_, learner, options) => {
  it('predicts unseen reflexes, and the same ones once saved and loaded', async () => {
    const predictor = await trained(learner, { ...small, epochs: 20, ...options })
    const queries = unseen.map(({ protoform }) => ({ protoform, languages: [10, 11, 12] }))
    const attested = unseen.flatMap(({ reflexes }) => reflexes.map(({ segments }) => segments))
    expect(share((await predictor.part.predict(queries)).flat(), attested)).toBeGreaterThanOrEqual(0.9)

    const loaded = await learner.load(predictor.save(), 'cpu')
    expect(await loaded.part.alternatives(queries, 3)).toEqual(await predictor.part.alternatives(queries, 3))
  })
})

describe.each([gru, gruBeam, baselineGru, aroraGru])('the presets of $description', ({ presets, knobs }) => {
  it('set only its knobs, within their bounds', () => {
    const settings = Object.values(presets).flatMap((options) => Object.entries(options))
    const fits = ([name, value]: [string, number | boolean]) =>
      knobs.some(
        (knob) =>
          knob.name === name &&
          (knob.kind === 'switch' ? typeof value === 'boolean' : knob.least <= +value && +value <= knob.most),
      )
    expect(presets).toHaveProperty('wikihan')
    expect(settings.filter((setting) => !fits(setting))).toEqual([])
  })
})
