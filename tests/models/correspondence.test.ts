import { describe, expect, it } from 'vitest'
import type { CognateSet, Evidence } from '../../src/core/lexicon/cognates.ts'
import { Random } from '../../src/core/math/random.ts'
import { Handover } from '../../src/main/models/correspondence/unsupervised.ts'
import { propose } from '../../src/main/models/propose.ts'
import { findSystem } from '../../src/main/models/registry.ts'
import type { Model } from '../../src/main/models/types.ts'

/** A merger, a conditioned change with another merger, and a loss with a prefix. */
const soundChanges: Record<number, (word: string) => string> = {
  7: (word) => word.replace(/[pb]/g, 'f'),
  12: (word) => word.replace(/k(?=i)/g, 's').replace(/u/g, 'a'),
  30: (word) => `e${word.replace(/t/g, 'k').slice(0, -1)}`,
}
const setOf = (word: string): CognateSet => ({
  protoform: [...word],
  reflexes: Object.entries(soundChanges).map(([language, change]) => ({
    language: Number(language),
    segments: [...change(word)],
  })),
})
const syllables = [...'pbtksm'].flatMap((consonant) => [...'aiu'].map((vowel) => consonant + vowel))
const family = new Random(1)
  .shuffled(syllables.flatMap((first) => syllables.map((second) => first + second)))
  .map(setOf)
const unseen = family.slice(200, 240)

const system = findSystem('correspondence')
const settings = { system: 'correspondence', effort: 'quick', seed: 1, device: 'auto' } as const
const fit = (train: readonly CognateSet[]) =>
  system.train({ train, dev: [] }, settings, { progress() {}, curve() {}, note() {} })
const proposals = (model: Model, sets: readonly Evidence[], top = 5) =>
  propose(model, sets, { top, predictFor: 1 }, () => {})
const best = async (model: Model, sets: readonly Evidence[]) =>
  (await proposals(model, sets)).map(([first]) => first.segments.join(''))
const evidence = (...forms: [number, string][]): Evidence => ({
  reflexes: forms.map(([language, word]) => ({ language, segments: [...word] })),
})

describe('the counting model of a toy family', async () => {
  const model = await fit(family.slice(0, 80))

  it('reconstructs unseen words', async () => {
    expect(await best(model, unseen)).toEqual(unseen.map(({ protoform }) => protoform?.join('')))
  })

  it('derives conditioned changes, losses and prefixes', async () => {
    const [reflexes] = await model.predictor.predict([{ protoform: [...'kiku'], languages: [7, 12, 30] }])
    expect(reflexes.map((reflex) => reflex.join(''))).toEqual(['kiku', 'sika', 'ekik'])
  })

  it('leaves a tie where a merger hides the protoform', async () => {
    const [[first, second]] = await model.reconstructor.reconstruct([evidence([7, 'fama'])], 2)
    expect([first, second].map(({ segments }) => segments.join('')).sort()).toEqual(['bama', 'pama'])
    expect(Math.exp(second.logProbability)).toBeGreaterThan(0.2)
  })

  it('scores a given form as it scores its own candidates', async () => {
    const [found] = await model.reconstructor.reconstruct([unseen[0]], 4)
    const protoforms = found.map(({ segments }) => segments)
    const [scores] = await model.reconstructor.score([{ ...unseen[0], protoforms }])
    expect(scores).toEqual(found.map(({ logProbability }) => logProbability))
  })

  it('gives the variants of a language one vote', async () => {
    const [[once], [twice]] = await proposals(model, [
      evidence([7, 'fima'], [12, 'bima']),
      evidence([7, 'fima'], [7, 'fima'], [12, 'bima']),
    ])
    expect(twice.score).toBeCloseTo(once.score, 9)
  })

  it('reads languages and segments that it never met', async () => {
    expect(await best(model, [evidence([99, 'mita']), evidence([7, 'ʘafi'], [12, 'ʘabi'])])).toEqual([
      'mita',
      'ʘabi',
    ])
  })

  it('reads a set of many languages, and none with an overlong word', async () => {
    const crowd = evidence(
      ...Array.from({ length: 60 }, (_, language): [number, string] => [language, 'mati']),
    )
    const long = evidence([7, 'fa'.repeat(250)], [12, 'm'], [30, ''])
    const [[ofCrowd], ofLong] = await proposals(model, [crowd, long])
    expect(ofCrowd.segments.join('')).toBe('mati')
    expect(ofLong).toEqual([])
  })

  it('proposes the same once saved and loaded', async () => {
    const loaded = await system.load(model.save(), 'cpu')
    expect(await proposals(loaded, unseen)).toEqual(await proposals(model, unseen))
  })

  it('refuses a damaged model', async () => {
    const saved = JSON.parse(new TextDecoder().decode(model.save()))
    saved.counted.segments.pop()
    for (const bytes of [model.save().slice(0, 200), new TextEncoder().encode(JSON.stringify(saved))]) {
      await expect(system.load(bytes, 'cpu')).rejects.toThrow(/damaged/)
    }
  })
})

describe('the counting model with thin data', () => {
  it('goes by the reflexes for sounds that its three protoforms lack', async () => {
    const model = await fit(['pata', 'mapa', 'tama'].map(setOf))
    expect(await best(model, ['sima', 'misa', 'pami'].map(setOf))).toEqual(['sima', 'misa', 'pami'])
  })

  it('learns beside a reflex far longer than its protoform', async () => {
    const model = await fit([
      ...family.slice(0, 30),
      { protoform: ['a'], ...evidence([7, 'ma'.repeat(200)]) },
    ])
    expect(await best(model, [setOf('bumi')])).toEqual(['bumi'])
  })

  const withKnown = (count: number, written = (word: string) => word) =>
    family.slice(0, 60).map(({ protoform, reflexes }, row) => ({
      reflexes,
      protoform: row < count ? [...written(protoform!.join(''))] : null,
    }))

  it('leaves the first protoforms to the comparative method, and all to counting once there are many', () => {
    expect(Handover.of(withKnown(5), {})!.share).toBe(0)
    expect(Handover.of(family.slice(0, 50), {})).toBeNull()
  })

  it('learns an ending that no reflex shows, from a dozen protoforms', async () => {
    const model = await fit(withKnown(12, (word) => `${word}rum`))
    expect(await best(model, ['mama', 'sama'].map(setOf))).toEqual(['mamarum', 'samarum'])
  })

  it('proposes without any, also when loaded', async () => {
    const model = await fit(family.slice(0, 40).map((set) => ({ ...set, protoform: null })))
    expect(await best(await system.load(model.save(), 'cpu'), [setOf('pata')])).toEqual(['pata'])
  })
})
