import { expect, test } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { findSystem } from '../../src/main/models/registry.ts'
import type { Reconstructor } from '../../src/main/models/types.ts'
import { withGuesses } from '../../src/main/models/urform/self-training.ts'
import { halfOf, crossFitted } from '../../src/main/models/urform/halves.ts'
import { drawExamples, encodeSets } from '../../src/main/models/urform/sampling.ts'
import { planFor, suitedTo } from '../../src/main/models/urform/plan.ts'
import { fromBytes } from '../../src/main/models/urform/saved.ts'
import { train } from '../../src/main/models/urform/train.ts'
import { updateRun } from '../../src/main/models/urform/update.ts'
import { protoLanguage, vocabularyOf } from '../../src/main/models/urform/tokens.ts'
import { toySets } from '../support/family.ts'
import { quietMonitor, settingsOn } from '../support/networks.ts'

const whole = toySets(80).map(({ proto, reflexes }) => ({
  protoform: proto,
  reflexes: reflexes.map((segments, language) => ({ language, segments })),
}))
const sets = whole.map((set, index) => (index < 30 ? set : { ...set, protoform: null }))
const vocabulary = vocabularyOf(sets)
const data = { train: sets, dev: [] }

test('an ensemble teaches itself where many sets lack a protoform', () => {
  const rounds = (some: typeof sets, effort: 'quick' | 'standard') =>
    planFor(encodeSets(some, vocabulary), effort).rounds.length
  expect([rounds(sets, 'standard'), rounds(sets, 'quick'), rounds(whole, 'standard')]).toEqual([3, 1, 1])
})

test('guesses are made for one half of the open sets, and never teach the derivation of reflexes', async () => {
  const model = await findSystem('correspondence').train(data, settingsOn('cpu'), quietMonitor)
  const guessed = async (share: number) =>
    (await withGuesses(model, { sets, vocabulary }, 1, share)).filter((set) => set.guessed)
  const half = whole.slice(30).filter((set) => halfOf(set) === 1)
  const encoded = await guessed(1)
  expect(half.length).toBeGreaterThan(15)
  expect(encoded).toHaveLength(half.length)
  expect(encoded).toEqual(
    expect.arrayContaining(encodeSets(half, vocabulary).map((set) => ({ ...set, guessed: true }))),
  )
  expect(await guessed(0.5)).toHaveLength(Math.round(half.length / 2))
  const { sampling } = planFor(encoded, 'quick')
  const sources = encoded
    .flatMap((set) => drawExamples(set, sampling, new Random(1)))
    .flatMap(({ source }) => source)
  expect(sources.map(({ language }) => language)).not.toContain(protoLanguage)
})

test('a set is judged by the members that learned no guess for it, also when it has gained a reflex', async () => {
  const judge = (mark: number): Reconstructor => ({
    reconstruct: async (asked) => asked.map(() => [{ segments: [], logProbability: mark }]),
    score: async (asked) => asked.map(() => [mark]),
  })
  const routed = crossFitted(judge(2), [judge(0), judge(1)], sets)
  const asked = sets.map(({ reflexes }) => ({
    reflexes: [{ language: 9, segments: ['a'] }, ...reflexes],
    protoforms: [],
  }))
  const expected = sets.map((set) => (set.protoform ? 2 : 1 - halfOf(set)))
  expect((await routed.score(asked)).flat()).toEqual(expected)
  expect((await routed.reconstruct(asked, 1)).map(([best]) => best.logProbability)).toEqual(expected)
})

test('a self-taught model stays so through saving and Update', async () => {
  const model = await train(data, settingsOn('cpu', { effort: 'standard' }), quietMonitor, (...task) => ({
    ...planFor(...task),
    ...{ architecture: { width: 16, heads: 2, layers: 1 }, members: 2, steps: 9 },
  }))
  const asked = [{ reflexes: sets[40].reflexes, protoforms: [whole[40].protoform] }]
  const loaded = await findSystem('urform').load(model.save(), 'cpu')
  expect(await loaded.reconstructor.score(asked)).toEqual(await model.reconstructor.score(asked))
  expect(fromBytes(model.save()).selfTaught).toBe(true)
  expect(updateRun(model.save(), data, 1).plan.rounds.at(-1)?.guesses).toBe(1)
})

test('a card takes fewer and larger steps, but not on a small family', () => {
  const small = planFor(encodeSets(sets, vocabulary), 'quick')
  const large = { ...small, batchSize: 1400, steps: 2000 }
  expect([suitedTo('cuda', small), suitedTo('cpu', large)]).toEqual([small, large])
  expect(suitedTo('webgpu', large)).toMatchObject({ batchSize: 5600, steps: 1000 })
})
