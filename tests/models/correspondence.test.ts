import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import type { CognateSet, Evidence } from '../../src/core/lexicon/cognates.ts'
import { Random } from '../../src/core/math/random.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { Handover } from '../../src/main/models/correspondence/unsupervised.ts'
import { propose } from '../../src/main/models/propose.ts'
import { findSystem } from '../../src/main/models/registry.ts'
import type { Model } from '../../src/main/models/types.ts'
import { resourcePath } from '../../src/main/resources.ts'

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
    expect(twice.score).toBeCloseTo(once.score, 3)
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

describe('the counting model of whole words', () => {
  const words = family.map(({ protoform }) => protoform!.join(''))
  const derived = async (model: Model, word: string, language: number) =>
    (await model.predictor.predict([{ protoform: [...word], languages: [language] }]))[0][0].join('')

  it('finds the root beside copies and unmarked affixes', async () => {
    const shapes = [(word: string) => word, (word: string) => word + word, (word: string) => `${word}lere`]
    const model = await fit(
      words.slice(0, 60).map((word, row) => ({
        protoform: [...word],
        ...evidence(...[0, 1, 2].map((at): [number, string] => [at, shapes[(row + at) % 3](word)])),
      })),
    )
    const asked = evidence([0, 'kumikumi'], [1, 'kumikumi'], [2, 'kumilere'])
    expect(await best(model, [asked])).toEqual(['kumi'])
    expect(await derived(model, 'kumi', 1)).toBe('kumi')
  })

  it('keeps a morpheme that some reflexes lack, and learns no loss from those', async () => {
    const model = await fit(
      words.slice(0, 60).map((word, row) => {
        const whole = row % 3 ? word : `${word}+${syllables[row % 17]}`
        return {
          protoform: [...whole],
          ...evidence([0, whole], [1, row % 2 ? whole : word], [2, row % 9 ? word : whole]),
        }
      }),
    )
    expect(await best(model, [evidence([0, 'kumi+sa'], [1, 'kumi+sa'], [2, 'kumi'])])).toEqual(['kumi+sa'])
    expect(await derived(model, 'kumi+sa', 2)).toBe('kumi+sa')
  })

  it('learns that a marked ending is lost, where it always is', async () => {
    const model = await fit(
      words.slice(0, 60).map((word, row) => ({
        protoform: [...(row % 2 ? word : `${word}+om`)],
        ...evidence([0, word]),
      })),
    )
    expect(await derived(model, 'kumi+om', 0)).toBe('kumi')
  })

  it('learns a change that depends on the length of the word', async () => {
    const all = words.slice(0, 80).map((word, row) => (row % 2 ? word : word + syllables[row % 17]))
    const model = await fit(
      all.map((word) => ({
        protoform: [...word],
        reflexes: [
          {
            language: 1,
            segments: [...word.slice(0, -1)].map((sound, at) =>
              at === 1 && word.length === 4 ? `${sound}ː` : sound,
            ),
          },
        ],
      })),
    )
    expect([await derived(model, 'masi', 1), await derived(model, 'masiku', 1)]).toEqual(['maːs', 'masik'])
  })

  it('keeps a vowel in a language whose words all have one', async () => {
    // Each vowel is lost two times in three, but never all of them.
    const model = await fit(
      words.slice(0, 90).map((word, row) => {
        const [kept, long] = [row % 3, [...word, 'm', 'a']]
        return {
          protoform: long,
          ...evidence([1, long.filter((_, at) => at % 2 === 0 || at === 2 * kept + 1).join('')]),
        }
      }),
    )
    for (const word of words.slice(200, 220)) expect(await derived(model, `${word}ma`, 1)).toMatch(/[aiu]/)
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
    expect(Handover.of(family.slice(0, 80), {})!.share).toBeGreaterThan(0.75)
    expect(Handover.of(family.slice(0, 200), {})).toBeNull()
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

it('predicts the reflex that it ranks first, where word shapes have a say', async () => {
  const [, ...rows] = readFileSync(resourcePath('sample/romance.tsv'), 'utf8').trim().split('\n')
  const sets = rows
    .map((row) =>
      row
        .split('\t')
        .slice(2, 8)
        .map((cell) => segment(cell)),
    )
    .filter((words) => words.every(({ length }) => length > 0))
    .map(([protoform, ...words]) => ({
      protoform,
      reflexes: words.map((segments, language) => ({ language, segments })),
    }))
  const { predictor } = await fit(sets.slice(0, 110))
  const queries = sets.slice(110).map(({ protoform }) => ({ protoform, languages: [0, 1, 2, 3, 4, 99] }))
  expect(queries.length).toBeGreaterThan(30)
  const ranked = await predictor.alternatives(queries, 3)
  expect(await predictor.predict(queries)).toEqual(
    ranked.map((each) => each.map(([first]) => first.segments)),
  )
})
