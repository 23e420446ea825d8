import { expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { crossovers, withCrossovers } from '../../src/main/models/urform/crossover.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { encodeSets } from '../../src/main/models/urform/sampling.ts'
import { vocabularyOf } from '../../src/main/models/urform/tokens.ts'
import { toyFamily } from '../support/networks.ts'

const setOf = (row: string) => {
  const [proto, ...reflexes] = row.split(' ')
  return {
    protoform: proto === '?' ? null : [...proto],
    reflexes: reflexes.flatMap((word, language) => (word === '_' ? [] : { language, segments: [...word] })),
  }
}

const crossed = (...rows: string[]) =>
  [
    ...new Set(
      crossovers(rows.map(setOf), 40, new Random(1)).map(({ protoform, reflexes }) =>
        [protoform, ...reflexes.map(({ segments }) => segments)].map((word) => word.join('')).join(' '),
      ),
    ),
  ].sort()

it('cuts each reflex where its protoform is cut, in the languages that both sets have', () => {
  expect(crossed('tama kama am tama', 'limu rimo lim _')).toEqual(['lima rima lim', 'tamu kamo am'])
})

it('keeps a tone with its initial, and joins only protoforms of one tone', () => {
  expect(crossed('ban¹ pan⁴ bã²', 'tak¹ tak⁵ taʔ³', 'sam² sam¹ sã¹')).toEqual([
    'bak¹ pak⁴ baʔ²',
    'tan¹ tan⁵ tã³',
  ])
})

it('invents nothing from open sets, or from sets with nothing in common', () => {
  expect(crossed('? kama am', '? rimo lim', 'tama kama am', 'piko fiko fik')).toEqual([])
})

const planOf = (copies: number, languages = 1) => {
  const sets = Array.from({ length: copies }, () => toyFamily)
    .flat()
    .map(({ protoform, reflexes }) => ({
      protoform,
      reflexes: Array.from({ length: languages }, (_, round) =>
        reflexes.map(({ language, segments }) => ({ language: 10 * round + language, segments })),
      ).flat(),
    }))
  const vocabulary = vocabularyOf(sets)
  const encoded = encodeSets(sets, vocabulary)
  return { sets, vocabulary, encoded, plan: planFor(encoded, 'quick') }
}

it('adds as many invented sets as real ones in a small family, and none in a large', () => {
  const small = planOf(1)
  const taught = withCrossovers(small.encoded, small, new Random(1))
  expect(taught.filter((set) => small.encoded.includes(set)).length).toBe(taught.length / 2)
  const large = planOf(150)
  expect(withCrossovers(large.encoded, large, new Random(1))).toBe(large.encoded)
})

it('plans the decay by the number of sets alone, and without a step', () => {
  expect(planOf(24, 13).plan.weightDecay).toBe(planOf(24).plan.weightDecay)
  const decays = [20, 40, 62, 63, 90, 110].map((copies) => planOf(copies).plan.weightDecay)
  expect(decays).toEqual([0.3, 0.275, 0.241, 0.24, 0.211, 0.2].map((decay) => expect.closeTo(decay, 2)))
})
