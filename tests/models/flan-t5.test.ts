import { readdirSync, rmSync } from 'node:fs'
import { beforeAll, describe, expect, it, vi } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import type { CurvePoint, Options, TrainingData } from '../../src/core/training/settings.ts'
import { flanT5 } from '../../src/main/models/flan-t5/learner.ts'
import { scheduleOf } from '../../src/main/models/flan-t5/plan.ts'
import { Text } from '../../src/main/models/flan-t5/text.ts'
import { optionsOf, recipeOf } from '../../src/main/models/recipe.ts'
import type { Monitor } from '../../src/main/models/types.ts'
import { shelf } from '../../src/main/pretrained/cache.ts'
import { openTokenizer } from '../../src/main/pretrained/tokenizer.ts'
import { toySets } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { writeTinyT5 } from '../support/tiny-t5.ts'

const path = scratch()
const tiny = writeTinyT5(path('tiny'))
vi.stubEnv('URFORM_CACHE', path('cache'))

// The tiny model stands in for small. Base is missing.
vi.mock(import('../../src/main/pretrained/store.ts'), async (original) => {
  const store = await original()
  return { ...store, folderOf: (name) => (name === 'flan-t5-small' ? tiny : store.folderOf(name)) }
})

const names = new Map(['North', 'South', 'West', 'Proto'].entries())
const sets = toySets(60).map(({ proto, reflexes }) => ({
  protoform: proto.map((sound) => (sound === 'a' ? 'a:' : sound)),
  reflexes: reflexes.map((segments, language) => ({ language, segments })),
}))
const data = { train: sets.slice(0, 48), dev: sets.slice(48), names }

async function train(options: Options, given: TrainingData = data, more: Partial<Monitor> = {}) {
  const [curve, notes]: [CurvePoint[], string[]] = [[], []]
  const monitor = { progress() {}, curve: curve.push.bind(curve), note: notes.push.bind(notes), ...more }
  const trained = await flanT5.train(given, { effort: 'quick', seed: 1, device: 'cpu', options }, monitor)
  return { ...trained, curve, notes }
}

describe('the text', () => {
  const tokenizer = openTokenizer(tiny)
  const inventory = Object.entries({ a: 9, 'a:': 5, p: 5, t: 1, s: 1, ts: 6, 'e\u0301': 2, ŋ: 2, ʔ: 1 })
  const textOf = (subwords: boolean, promptLength = 64) =>
    new Text(tokenizer, { subwords, promptLength, names: [...names], inventory })
  const shown = (tokens: number[]) => tokens.map((token) => tokenizer.id_to_token(token)).join('')
  const reflexes = [
    { language: 2, segments: ['b', 'a'] },
    { language: 0, segments: ['p', 'a'] },
    { language: 2, segments: ['z'] },
  ]

  it("is the paper's prompt, with each daughter's main form", () => {
    expect(shown(textOf(true).prompt({ reflexes })).replaceAll('▁', ' ')).toBe(
      ' What is the etymon given the following cognates: North: pa West: ba</s>',
    )
    expect(shown(textOf(false).prompt({ reflexes }))).toMatch(/cognates:▁North:pa▁West:ba<\/s>$/)
    expect(shown(textOf(false, 4).prompt({ reflexes }))).toBe('▁What▁is▁the</s>')
  })

  it.each([true, false])("comes back as the project's segments (subwords: %s)", (subwords) => {
    const text = textOf(subwords)
    const word = ['p', 'a:', 'ts', 'e\u0301', 'ŋ', 'a']
    expect(text.segmentsOf(text.word(word))).toEqual(word)
    expect(text.segmentsOf(text.word(['ʔ', 'a', 'z', 'p']))).toEqual(['ŋ', 'a', 'p'])
  })
})

describe('a model with adapters', () => {
  let trained: Awaited<ReturnType<typeof train>>
  beforeAll(async () => {
    trained = await train(
      { epochs: 40, learningRate: 0.05, rank: 8, dropout: 0, patience: 40 },
      { ...data, dev: [] },
    )
  })

  it('learns, and reports its curve', () => {
    expect(trained.curve.at(-1)?.fraction).toBe(1)
    expect(trained.curve.at(-1)?.loss).toBeLessThan(trained.curve[0].loss / 3)
  })

  it("ranks ten distinct candidates of the project's segments, and scores them alike", async () => {
    const beams = await trained.part.reconstruct(data.dev, 10)
    const protoforms = beams.map((beam) => beam.map(({ segments }) => segments))
    expect(new Set(protoforms[0].map(String)).size).toBe(10)
    expect(new Set(protoforms.flat(2))).toEqual(new Set(sets.flatMap(({ protoform }) => protoform)))
    const scores = await trained.part.score(
      data.dev.map((set, at) => ({ ...set, protoforms: protoforms[at].slice(0, at % 3) })),
    )
    expect(scores).toEqual(
      beams.map((beam, at) =>
        beam.slice(0, at % 3).map(({ logProbability }) => expect.closeTo(logProbability, 3)),
      ),
    )
  })

  it('takes languages and sounds that it never saw', async () => {
    const set = { reflexes: [{ language: 99, segments: ['ʘ', 'z'] }] }
    expect((await trained.part.reconstruct([set], 1))[0]).toHaveLength(1)
    const [[score]] = await trained.part.score([{ ...set, protoforms: [['ʘ', 'z']] }])
    expect(score).toBeLessThan(-5)
    expect(score).toBeGreaterThan(-Infinity)
  })

  it('is saved whole in the project, and refuses damage', async () => {
    const bytes = trained.save()
    expect(readdirSync(path(''))).not.toContain('cache')
    const { part } = await flanT5.load(bytes, 'cpu')
    expect(await part.reconstruct(data.dev, 3)).toEqual(await trained.part.reconstruct(data.dev, 3))
    await expect(flanT5.load(bytes.subarray(0, -4), 'cpu')).rejects.toThrow(/damaged/)
    await expect(flanT5.load(new Uint8Array(3), 'cpu')).rejects.toThrow(UserError)
  })
})

describe('training', () => {
  it('says how to get missing weights, and needs protoforms', async () => {
    await expect(train({ base: true })).rejects.toThrow(/flan-t5-base .* are not on this computer/)
    await expect(train({}, { train: sets.slice(0, 3), dev: [] })).rejects.toThrow(/at least 10/)
  })

  it('first names what it cannot write, stops when Cov1 stalls, and keeps the best check', async () => {
    const dev = [{ protoform: ['ŋ', 'z', '\u0325', 'z'], reflexes: sets[0].reflexes }]
    const { notes, curve, part } = await train(
      { epochs: 50, patience: 2, dropout: 0, devBeams: 2 },
      { ...data, dev },
    )
    expect(notes[0]).toMatch(/cannot write .*: ŋ ◌\u0325$/)
    expect(notes.at(-1)).toMatch(/^Stopped after/)
    const losses = curve.flatMap(({ devLoss }) => devLoss ?? [])
    expect(losses.indexOf(Math.min(...losses))).toBe(losses.length - 3)
    const [[score]] = await part.score([{ ...dev[0], protoforms: [dev[0].protoform] }])
    expect(-score / 5).toBeCloseTo(Math.min(...losses), 4)
  })

  it('in full resumes exactly, and leaves only the model in the cache', async () => {
    const options = { full: true, subwords: true, wholeVocabulary: true, epochs: 4, dropout: 0.1 }
    const stored = new Map<string, Uint8Array>()
    const checkpoints = { load: stored.get.bind(stored), save: stored.set.bind(stored) }
    const progress = (fraction: number) => {
      if (fraction > 0.8) throw new Error('Cut off')
    }
    await expect(train(options, data, { checkpoints, progress })).rejects.toThrow('Cut off')
    expect(readdirSync(shelf('tuned'))).toHaveLength(2)
    const resumed = await train(options, data, { checkpoints })
    expect(resumed.curve[0].fraction).toBeGreaterThan(0.75)
    const bytes = resumed.save()
    expect(bytes.length).toBeLessThan(2000)
    expect(bytes).toEqual((await train(options)).save())
    expect(readdirSync(shelf('tuned'))).toHaveLength(1)

    const { part } = await flanT5.load(bytes, 'cpu')
    expect(await part.reconstruct(data.dev, 2)).toEqual(await resumed.part.reconstruct(data.dev, 2))
    rmSync(shelf('tuned'), { recursive: true })
    await expect(flanT5.load(bytes, 'cpu')).rejects.toThrow(/not on this computer/)
  })

  it("checks on 200 dev sets at quick effort, but on all of them with the paper's preset", async () => {
    const dev = Array.from({ length: 250 }, (_, index) => data.dev[index < 200 ? 0 : 1])
    const devLoss = async (options: Options, count: number) => {
      const brief = { ...options, base: false, epochs: 1, devBeams: 1 }
      return (await train(brief, { ...data, dev: dev.slice(0, count) })).curve.at(-1).devLoss
    }
    expect(await devLoss({}, 250)).toBe(await devLoss({}, 200))
    expect(await devLoss(flanT5.presets.dinu, 250)).not.toBe(await devLoss(flanT5.presets.dinu, 200))
  })

  it("offers the paper's settings", () => {
    const settings = { system: 'flan-t5', effort: 'quick', seed: 1, device: 'cpu' } as const
    const options = optionsOf(recipeOf(settings), { ...settings, options: flanT5.presets.dinu })
    expect(scheduleOf({ examples: 1000, tokens: 40_000 }, 'quick', options)).toMatchObject({
      steps: 6000,
      checkEvery: 20,
      learningRate: 1e-4,
      relativeRate: false,
      warmupSteps: 500,
    })
  })
})
