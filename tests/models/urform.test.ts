import { beforeAll, describe, expect, it } from 'vitest'
import type { CognateSet, Evidence, RankedCandidate } from '../../src/core/lexicon/cognates.ts'
import { UserError } from '../../src/core/errors.ts'
import { Random } from '../../src/core/math/random.ts'
import type { CurvePoint, TrainingData } from '../../src/core/training/settings.ts'
import { logTotal, NoisyChannel } from '../../src/main/models/correspondence/noisy-channel.ts'
import { propose } from '../../src/main/models/propose.ts'
import { findSystem } from '../../src/main/models/registry.ts'
import type { Model } from '../../src/main/models/types.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { train } from '../../src/main/models/urform/train.ts'
import { weightsFor } from '../../src/main/models/urform/weights.ts'

/** Each daughter merges something, so that none gives the protoform away alone. */
const soundChanges: Record<number, (word: string) => string> = {
  7: (word) => word.replace(/[pb]/g, 'f'),
  12: (word) => word.replace(/k(?=i)/g, 's').replace(/u/g, 'a'),
  30: (word) => word.replace(/t/g, 'k').replace(/.$/, 'e'),
}
const syllables = [...'pbtksm'].flatMap((consonant) => [...'aiu'].map((vowel) => consonant + vowel))
const family: CognateSet[] = new Random(1)
  .shuffled(syllables.flatMap((first) => syllables.map((second) => first + second)))
  .map((word) => ({
    protoform: [...word],
    reflexes: Object.entries(soundChanges).map(([language, change]) => ({
      language: Number(language),
      segments: [...change(word)],
    })),
  }))
const taught = family.slice(0, 80).map((set, index) => (index < 60 ? set : { ...set, protoform: null }))
const [dev, unseen] = [family.slice(200, 210), family.slice(210, 250)]

const urform = findSystem('urform')
const quiet = { progress() {}, curve() {}, note() {} }
const settings = { system: 'urform', effort: 'quick', seed: 1, device: 'cpu' } as const
const proposals = (model: Model, sets: readonly Evidence[], top = 5) =>
  propose(model, sets, { top, predictFor: 1 }, () => {})
const roughly = (list: RankedCandidate[]) =>
  list.map(({ segments, score }) => ({ segments, score: expect.closeTo(score, 3) }))

describe('a model of a toy family', () => {
  let model: Model
  const reports = { fractions: [] as number[], curve: [] as CurvePoint[], notes: [] as string[] }

  beforeAll(async () => {
    model = await urform.train({ train: taught, dev }, settings, {
      progress: (fraction) => reports.fractions.push(fraction),
      curve: (point) => reports.curve.push(point),
      note: (message) => reports.notes.push(message),
    })
  })

  it('reconstructs unseen words and derives their reflexes', async () => {
    const best = (await proposals(model, unseen)).map(([first]) => first)
    const right = best.filter(({ segments }, set) => segments.join() === unseen[set].protoform?.join())
    const derived = best.filter(({ reflexes }, set) =>
      reflexes.every(
        ({ predicted }, index) => predicted?.join() === unseen[set].reflexes[index].segments.join(),
      ),
    )
    expect(right.length).toBeGreaterThanOrEqual(36)
    expect(derived.length).toBeGreaterThanOrEqual(34)
  })

  it('reports its device, progress and curves', () => {
    expect(reports.notes).toEqual(['Training on the CPU.'])
    expect(reports.fractions).toEqual(reports.fractions.toSorted((first, second) => first - second))
    expect(reports.fractions.at(-1)).toBe(1)
    expect(reports.curve.at(-1)?.loss).toBeLessThan(reports.curve[0].loss / 2)
    expect(reports.curve.at(-1)?.devAccuracy).toBeGreaterThanOrEqual(0.8)
  })

  it('scores a protoform as its beam search does', async () => {
    const beams = await model.reconstructor.reconstruct(unseen, 10)
    const scores = await model.reconstructor.score(
      unseen.map(({ reflexes }, set) => ({
        reflexes,
        protoforms: beams[set].map(({ segments }) => segments),
      })),
    )
    expect(scores).toEqual(
      beams.map((beam) => beam.map(({ logProbability }) => expect.closeTo(logProbability, 3))),
    )
  })

  it('ranks by the beam score, the mean likelihood of the reflexes and the counts', async () => {
    const [ranked] = await proposals(model, unseen.slice(0, 1), 10)
    expect(new Set(ranked.map(({ segments }) => segments.join())).size).toBe(10)
    expect(ranked).toEqual(ranked.toSorted((first, second) => second.score - first.score))
    const counts = new NoisyChannel(taught).scorerFor(unseen[0].reflexes)
    const total = logTotal(counts.search())
    const counted = ranked.map(({ segments }) => Math.min(0, counts.evaluate(segments).score - total))
    // By hand, from the formula in docs/methods.md, with ln 3 = 1.09861.
    const weights = { reflexes: 0.95931, doubt: 3.38026 }
    for (const [place, { score, beamScore, reflexes }] of ranked.entries()) {
      expect(score).toBeCloseTo(
        beamScore -
          weights.doubt * Math.log(1 - counted[place]) +
          reflexes.reduce((total, each) => total + (weights.reflexes * each.logLikelihood) / 3, 0),
      )
      expect(reflexes[0].predicted === null).toBe(place > 0)
    }
  })

  it('numbers its candidates by the beam score', async () => {
    const [ranked] = await proposals(model, unseen.slice(0, 1), 10)
    const byBeam = ranked.toSorted((first, second) => second.beamScore - first.beamScore)
    expect(byBeam.map(({ beamRank }) => beamRank)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
  })

  it('scores a form that is given alone as it does among its proposals', async () => {
    const { reflexes } = unseen[1]
    const [[, , third]] = await proposals(model, [{ reflexes }])
    const [[logProbability]] = await model.reconstructor.score([{ reflexes, protoforms: [third.segments] }])
    const [[alone]] = await model.reranker.rerank(
      [{ reflexes }],
      [[{ segments: third.segments, logProbability }]],
    )
    expect(alone.score).toBeCloseTo(third.score, 3)
  })

  it('takes from the counts a segment that the network cannot write', async () => {
    const { reflexes } = unseen[0]
    const clicking = reflexes.map(({ language, segments }) => ({ language, segments: segments.with(0, 'ʘ') }))
    const [ranked] = await proposals(model, [{ reflexes: clicking }], 10)
    expect(ranked.map(({ segments }) => segments)).toContainEqual(unseen[0].protoform?.with(0, 'ʘ'))
  })

  it('proposes the same for a set alone, among others, and without its protoform', async () => {
    const together = await proposals(model, family.slice(100, 250))
    const [alone] = await proposals(model, [{ reflexes: family[240].reflexes }])
    expect(together[140]).toMatchObject(roughly(alone))
  })

  it('gives an unknown language no say', async () => {
    const { reflexes } = unseen[0]
    const [plain, joined] = await proposals(model, [
      { reflexes },
      { reflexes: [...reflexes, { language: 99, segments: [...'mimi'] }] },
    ])
    expect(joined).toMatchObject(roughly(plain))
  })

  it('copes with odd sets', async () => {
    const odd = [
      [{ language: 7, segments: ['ʘ', 'a', 'm', 'i'] }],
      [{ language: 99, segments: [...'mami'] }],
      [{ language: 7, segments: [] }],
      [{ language: 7, segments: [...'ma'.repeat(24)] }],
      Array.from({ length: 200 }, (_, index) => ({ language: index % 2 ? index : 7, segments: [...'tama'] })),
    ]
    const [empty, ...found] = await proposals(
      model,
      [[], ...odd].map((reflexes) => ({ reflexes })),
    )
    expect(empty).toEqual([])
    for (const [set, candidates] of found.entries()) {
      expect(candidates).toHaveLength(5)
      expect(candidates.every(({ score, segments }) => Number.isFinite(score) && segments.length > 0)).toBe(
        true,
      )
      expect(candidates[0].reflexes.map(({ language }) => language)).toEqual(
        odd[set].map(({ language }) => language),
      )
    }
  })

  it('proposes the same after saving and loading', async () => {
    const loaded = await urform.load(model.save(), 'cpu')
    expect(await proposals(loaded, dev)).toEqual(await proposals(model, dev))
  })

  it('refuses a damaged copy', async () => {
    const saved = JSON.parse(new TextDecoder().decode(model.save()))
    const altered = [{ format: 2 }, { members: ['AAAAAA=='] }, { segments: [] }, { counted: {} }].map(
      (change) => new TextEncoder().encode(JSON.stringify({ ...saved, ...change })),
    )
    for (const bytes of [model.save().slice(0, 500), ...altered])
      await expect(urform.load(bytes, 'cpu')).rejects.toThrow(UserError)
  })
})

describe('training', () => {
  const briefly = (seed: number, data: TrainingData) =>
    train(data, { ...settings, seed }, quiet, (encoded, effort) => ({
      ...planFor(encoded, effort),
      members: 2,
      steps: 12,
    }))

  it('follows from the seed, and dev sets have no part in it', async () => {
    const saved = async (seed: number, dev: CognateSet[]) =>
      Buffer.from((await briefly(seed, { train: family, dev })).save())
    const first = await saved(1, [])
    expect(
      first.equals(await saved(1, [{ protoform: ['ʘ'], reflexes: [{ language: 99, segments: ['ǃ'] }] }])),
    ).toBe(true)
    expect(first.equals(await saved(2, []))).toBe(false)
  })

  it('gives an ensemble that scores as it searches, also after loading', async () => {
    const model = await briefly(1, { train: family, dev: [] })
    const [beam] = await model.reconstructor.reconstruct(dev.slice(0, 1), 5)
    const { reconstructor } = await urform.load(model.save(), 'cpu')
    const [scores] = await reconstructor.score([
      { ...dev[0], protoforms: beam.map(({ segments }) => segments) },
    ])
    expect(scores).toEqual(beam.map(({ logProbability }) => expect.closeTo(logProbability, 3)))
  })

  it('takes sets with very many languages, variants and very long words', async () => {
    const long = [...'ma'.repeat(500)]
    const reflexes = Array.from({ length: 300 }, (_, index) => ({ language: index % 150, segments: long }))
    const model = await briefly(1, {
      train: [...family.slice(0, 20), { protoform: long, reflexes }],
      dev: [],
    })
    const [[best]] = await proposals(model, dev.slice(0, 1))
    expect(Number.isFinite(best.score)).toBe(true)
  })

  it.each([0, 5])('is the counting model with %i protoforms, also when loaded and updated', async (known) => {
    const train = family.slice(0, 60).map((set, index) => (index < known ? set : { ...set, protoform: null }))
    const model = await urform.train({ train, dev }, settings, quiet)
    const expected = await proposals(model, dev.slice(0, 3))
    expect(expected.every(({ length }) => length > 0)).toBe(true)
    const loaded = await urform.load(model.save(), 'cpu')
    const updated = await urform.update!(loaded.save(), { train, dev }, settings, quiet)
    expect(await proposals(loaded, dev.slice(0, 3))).toEqual(expected)
    expect(await proposals(updated, dev.slice(0, 3))).toEqual(expected)
  })
})

it.each([
  [0, 0.41, 4.38],
  [1, 0.41, 4.38],
  [10, 1.56129, 2.28465],
  [40, 2.25444, 1.02312],
  [400, 2.25444, 1.02312],
])(
  'weighs the reflexes of %i languages by %f, and the doubt of the counts by %f',
  (votes, reflexes, doubt) => {
    expect(weightsFor(votes)).toEqual({
      reflexes: expect.closeTo(reflexes, 4),
      doubt: expect.closeTo(doubt, 4),
    })
  },
)

it('lists the systems when asked for an unknown one', () => {
  expect(() => findSystem('oracle')).toThrow(
    /^There is no system called "oracle"\. The systems are: urform, correspondence, gru, /,
  )
})
