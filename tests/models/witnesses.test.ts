import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { propose } from '../../src/main/models/propose.ts'
import { daughtersOf } from '../../src/main/models/seq2seq/examples.ts'
import { vocabularyOf } from '../../src/main/models/seq2seq/tokens.ts'
import { trainSystem } from '../../src/main/models/recipe.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { train } from '../../src/main/models/urform/train.ts'
import { inCanonicalOrder, Witnesses } from '../../src/main/models/witnesses/witnesses.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { projectOf, quick, quietJob } from '../support/projects.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { withSlow } from '../support/slow.ts'

const quiet = { progress() {}, curve() {}, note() {} }

describe('forty dialects that merge sounds, and five languages that keep them', () => {
  const random = new Random(3)
  const pick = (sounds: string) => sounds[random.int(sounds.length)]
  const protoforms = Array.from({ length: 112 }, () =>
    Array.from({ length: 4 }, () => [pick('ptkbdgmn'), pick('aiu')]).flat(),
  )
  const merged = { b: 'p', d: 't', g: 'k' }
  // Each has a change of its own, so that none duplicates another.
  const languages = Array.from({ length: 45 }, (_, index) => ({
    ...(index < 40 && merged),
    a: 'aeoəɛɔæɐʌ'[index % 9],
    m: 'mwvβɱ'[Math.floor(index / 9)],
  }))
  const family = (idOf: (index: number) => number) =>
    protoforms.map((protoform) => ({
      protoform,
      reflexes: languages
        .map((changes, index) => ({
          language: idOf(index),
          segments: protoform.map((sound) => changes[sound] ?? sound),
        }))
        .sort((one, other) => one.language - other.language),
    }))
  const [last, first] = [family((index) => index), family((index) => 44 - index)]

  async function proposals(sets, system: string) {
    const model = await trainSystem({ train: sets.slice(0, 100), dev: [] }, { ...quick, system }, quiet)
    const ranked = await propose(model, sets.slice(100), { top: 3, predictFor: 0 }, () => undefined)
    return ranked.map((list) => list.map(({ segments, score }) => [segments.join(''), score.toFixed(3)]))
  }

  test('give the counting model the same right proposals in either order', async () => {
    const found = await proposals(last, 'correspondence')
    expect(await proposals(first, 'correspondence')).toEqual(found)
    expect(found.map(([[best]]) => best)).toEqual(protoforms.slice(100).map((word) => word.join('')))
  })

  test('give a network the same input in either order, with the five in it', async () => {
    const brief = (encoded) => ({ ...planFor(encoded, 'quick'), steps: 3 })
    const scores = []
    for (const sets of [last, first]) {
      const { reconstructor } = await train(
        inCanonicalOrder({ train: sets.slice(0, 40), dev: [] }),
        quick,
        quiet,
        brief,
      )
      const { protoform, reflexes } = sets[100]
      const keeper = sets === last ? 44 : 0
      const altered = reflexes.map((each) =>
        each.language === keeper ? { ...each, segments: [...'gugugugu'] } : each,
      )
      scores.push(
        await reconstructor.score(
          [reflexes, altered].map((each) => ({ reflexes: each, protoforms: [protoform] })),
        ),
      )
    }
    expect(scores[0]).toEqual(scores[1])
    expect(scores[0][0]).not.toEqual(scores[0][1])
  })

  test('are read from the five on', () => {
    expect(new Witnesses(last).languages.slice(0, 5).toSorted()).toEqual([40, 41, 42, 43, 44])
    const vocabulary = vocabularyOf(last)
    const read = daughtersOf(
      {
        reflexes: last[0].reflexes.map((each) => ({
          ...each,
          segments: [...each.segments, ...each.segments],
        })),
      },
      vocabulary,
    )
    expect(read.length).toBeLessThan(40)
    expect(read.map(({ language }) => language)).toContain(vocabulary.language(44))
  })
})

test('a language that adds a contrast comes before one that repeats a greater one', () => {
  const mergers = [{ n: 'm' }, { n: 'm', a: 'e' }, { n: 'm', a: 'o' }, { b: 'p', d: 't', i: 'u' }]
  const sets = [...'pbtdmn'].flatMap((consonant) =>
    ['a', 'i', 'u', 'aa', 'ia', 'ua', 'ai', 'au'].map((vowels) => ({
      protoform: [consonant, ...vowels],
      reflexes: mergers.map((changes, language) => ({
        language,
        segments: [consonant, ...vowels].map((sound) => changes[sound] ?? sound),
      })),
    })),
  )
  expect(new Witnesses(sets).languages[1]).toBe(3)
})

test('a copy with a slip shares the vote of its original, and a dialect has its own', () => {
  const sets = Array.from({ length: 100 }, (_, index) => ({
    protoform: ['a', `${index}`],
    reflexes: [0, 1, 10].map((slips, language) => ({
      language,
      segments: [index < slips ? 'o' : 'a', `${index}`],
    })),
  }))
  expect(new Witnesses(sets).votes(sets[50].reflexes)).toEqual({ shares: [0.5, 0.5, 1], count: 2 })
})

describe("the counting model's proposals and confidence", () => {
  const read = (path: string, proto: string) =>
    readFileSync(path, 'utf8')
      .replace(proto, 'Proto')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('\t'))
  async function table(rows: string[][]) {
    const project = await projectOf(rows.map((row) => row.join('\t')).join('\n'))
    const [, ...found] = await reconstruct(
      project,
      project.node,
      { ...quick, system: 'correspondence', top: 3 },
      quietJob,
    )
    expect(found.length).toBeGreaterThan(100)
    return found.map((row) => [...row.slice(0, 4), row.at(-1)].join('\t')).sort()
  }
  function shuffled([header, ...rows]: string[][]) {
    const random = new Random(5)
    const start = header.indexOf('Proto')
    const order = [...header.keys()].slice(0, start).concat(random.shuffled([...header.keys()].slice(start)))
    return [header, ...random.shuffled(rows)].map((row) => order.map((column) => row[column]))
  }
  const sample = () => read(join(import.meta.dirname, '../../resources/sample/romance.tsv'), 'Latin')

  test.runIf(withSlow)('stay when the sample is shuffled, or gains five copies of French', async () => {
    const rows = sample()
    const french = rows[0].indexOf('French')
    const copied = rows.map((row, index) => [
      ...row,
      ...[...'ABCDE'].map((letter) => (index === 0 ? `French ${letter}` : row[french])),
    ])
    const expected = await table(rows)
    expect(await table(shuffled(rows))).toEqual(expected)
    expect(await table(copied)).toEqual(expected)
  })

  test('stay when a table is shuffled whose few protoforms leave the comparative method a say', async () => {
    const [header, ...rest] = sample()
    const rows = [
      header,
      ...rest.filter((row) => !row[2]).slice(0, 40),
      ...rest.filter((row) => row[2]).slice(0, 15),
    ]
    expect(await table(shuffled(rows))).toEqual(await table(rows))
  })

  test.skipIf(!hasSharedData)('stay when Purus is shuffled', async () => {
    const rows = read(sharedData('benchmarks/purus.tsv'), 'ProtoPurus')
    expect(await table(shuffled(rows))).toEqual(await table(rows))
  })
})
