import { describe, expect, it } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { editLstm } from '../../src/main/models/edit-lstm/system.ts'
import { propose } from '../../src/main/models/propose.ts'
import { toySets } from '../support/family.ts'

/** The words without *p and *t, in which two daughters of the three keep each sound. */
const family = toySets(144)
  .filter(({ proto }) => !proto.includes('p') && !proto.includes('t'))
  .map(({ proto, reflexes }) => ({
    protoform: proto,
    reflexes: reflexes.map((segments, index) => ({ language: 10 * index + 7, segments })),
  }))
const bare = family.slice(0, 28).map(({ reflexes }) => ({ reflexes, protoform: null }))
const unseen = family.slice(28)

const silent = { progress() {}, curve() {}, note() {} }
const small = { width: 12, rounds: 2, firstSteps: 25, steps: 5, learningRate: 0.05 }
const fit = (train, options = {}, monitor = {}) =>
  editLstm.train(
    { train, dev: [] },
    { system: 'edit-lstm', effort: 'quick', seed: 1, device: 'cpu', options: { ...small, ...options } },
    { ...silent, ...monitor },
  )
const proposals = (model, sets) => propose(model, sets, { top: 5, predictFor: 1 }, () => {})
const best = async (model, sets) => (await proposals(model, sets)).map(([first]) => first.segments.join(''))
const evidence = (...forms: [number, string][]) => ({
  reflexes: forms.map(([language, word]) => ({ language, segments: [...word] })),
})

describe.each([
  ['the networks', {}, 0],
  // The start may settle on one daughter's innovation in some contexts, which the networks then undo.
  ['the count tables', { rounds: 0 }, 1],
])('%s, given no protoform', async (_, options, slips) => {
  const model = await fit(bare, options)

  it('reconstruct unseen words, even those that no daughter keeps whole', async () => {
    const kept = unseen.filter(({ protoform, reflexes }) =>
      reflexes.some(({ segments }) => `${segments}` === `${protoform}`),
    )
    expect(kept.length).toBeLessThan(unseen.length)
    const found = await best(model, unseen)
    const missed = unseen.filter(({ protoform }, at) => protoform.join('') !== found[at])
    expect(missed.length).toBeLessThanOrEqual(slips)
    expect(unseen.filter((set) => !kept.includes(set) && !missed.includes(set))).not.toEqual([])
  })

  it('predict reflexes', async () => {
    const [reflexes] = await model.predictor.predict([{ protoform: [...'kamu'], languages: [7, 17, 27] }])
    expect(reflexes.map((reflex) => reflex.join(''))).toEqual(['komu', 'hanu', 'kamy'])
  })

  it('rank distinct candidates in the joint order, and score them as they were found', async () => {
    const [ranked] = await proposals(model, unseen)
    expect(ranked.map(({ beamRank }) => beamRank)).toEqual([1, 2, 3, 4, 5])
    const protoforms = ranked.map(({ segments }) => segments)
    expect(new Set(protoforms.map(String)).size).toBe(5)
    const [scores] = await model.reconstructor.score([{ reflexes: unseen[0].reflexes, protoforms }])
    expect(scores).toEqual(ranked.map(({ beamScore }) => expect.closeTo(beamScore, 3)))
  })

  it('propose from one reflex, variants, unknown languages, unknown sounds and long words', async () => {
    const sets = [
      evidence([17, 'hanu']),
      evidence([7, 'komu'], [7, 'kom'], [17, 'hanu']),
      evidence([99, 'kamu']),
      evidence([7, 'koʘu'], [17, 'haʘu'], [27, 'kaʘy']),
      evidence([7, 'ko'.repeat(24)], [17, 'ha'.repeat(24)]),
    ]
    const ranked = await proposals(model, sets)
    expect(ranked.every((list) => list.length > 0 && list.every(({ score }) => Number.isFinite(score)))).toBe(
      true,
    )
    const found = ranked.map(([first]) => first.segments.join(''))
    expect([found[0], found[1], found[3]]).toEqual([
      'kamu',
      expect.stringMatching(slips ? /^kam[uy]$/ : /^kamu$/),
      'kaʘu',
    ])
  })

  it('propose the same after saving and loading', async () => {
    expect(await proposals(await editLstm.load(model.save(), 'cpu'), unseen)).toEqual(
      await proposals(model, unseen),
    )
  })
})

it('keeps known protoforms, and so learns sounds that every daughter has lost', async () => {
  const latinate = family.map((set) => ({ ...set, protoform: [...set.protoform, 's'] }))
  const model = await fit([...latinate.slice(0, 14), ...bare.slice(14)])
  expect(await best(model, unseen)).toEqual(unseen.map(({ protoform }) => `${protoform.join('')}s`))
})

it('reports progress and a falling loss, and a resumed training ends as an unbroken one', async () => {
  const [fractions, losses, states] = [[], [], []]
  const whole = await fit(
    bare,
    { firstSteps: 6, steps: 2 },
    {
      progress: (fraction) => fractions.push(fraction),
      curve: ({ loss }) => losses.push(loss),
      checkpoints: { load() {}, save: (_, state) => states.push(state) },
    },
  )
  expect(fractions).toEqual(fractions.toSorted((first, second) => first - second))
  expect(fractions.at(-1)).toBe(1)
  expect(losses.at(-1)).toBeLessThan(losses[0] / 2)
  expect(states).toHaveLength(3)

  const steps = []
  const resumed = await fit(
    bare,
    { firstSteps: 6, steps: 2 },
    { curve: (point) => steps.push(point), checkpoints: { load: () => states[1], save() {} } },
  )
  expect(steps).toHaveLength(2)
  expect(Buffer.from(resumed.save()).equals(whole.save())).toBe(true)
})

it('refuses sets that show no change', async () => {
  const lonely = bare.map(({ reflexes }) => ({ reflexes: reflexes.slice(0, 1), protoform: null }))
  await expect(fit(lonely)).rejects.toThrow(/at least 5 cognate sets .* there are none/)
})

it('refuses a damaged model', async () => {
  const saved = JSON.parse(Buffer.from((await fit(bare, { rounds: 1, firstSteps: 1 })).save()).toString())
  for (const damaged of [
    { ...saved, format: 2 },
    { ...saved, samples: saved.samples.slice(1) },
    { ...saved, samples: saved.samples.with(0, '\u0100') },
    { ...saved, network: { ...saved.network, width: 13 } },
  ]) {
    await expect(editLstm.load(Buffer.from(JSON.stringify(damaged)), 'cpu')).rejects.toThrow(UserError)
  }
})
