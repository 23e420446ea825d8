import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import {
  beamSearch,
  boundary,
  type Advance,
  type Hypothesis,
} from '../../src/main/models/common/beam-search.ts'

/** A made-up distribution over the end of the word and two tokens, which depends on the whole prefix. */
function nextOf(search: number, prefix: readonly number[]): number[] {
  const random = new Random(Number([search + 1, ...prefix].join('')))
  const weights = [0, 1, 2].map(() => 0.05 + random.next())
  return weights.map((weight) =>
    Math.fround(Math.log(weight / weights.reduce((total, each) => total + each))),
  )
}

function decoder(width: number): Advance {
  let words: number[][] | undefined
  return async (tokens, parents) => {
    words = [...parents].map((parent, slot) => (words ? [...words[parent], tokens[slot]] : []))
    return Float32Array.from(words.flatMap((word, slot) => nextOf(Math.floor(slot / width), word)))
  }
}

function everyWord(search: number, maxLength: number, tokens: number[] = [], soFar = 0): Hypothesis[] {
  const next = nextOf(search, tokens)
  const ended = tokens.length > 0 ? [{ tokens, logProbability: soFar + next[boundary] }] : []
  const longer =
    tokens.length < maxLength
      ? [1, 2].flatMap((token) => everyWord(search, maxLength, [...tokens, token], soFar + next[token]))
      : []
  return [...ended, ...longer].sort((first, second) => second.logProbability - first.logProbability)
}

describe('beam search', () => {
  it('equals exhaustive search when the beam holds every prefix', async () => {
    const maxLengths = [4, 2, 0, 4, 3]
    const found = await beamSearch(decoder(16), maxLengths, 16)
    expect(found).toEqual(maxLengths.map((maxLength, search) => everyWord(search, maxLength).slice(0, 16)))
  })

  it('gives true probabilities with a narrow beam, whatever the other searches do', async () => {
    const [alone] = await beamSearch(decoder(2), [6], 2)
    const [together] = await beamSearch(decoder(2), [6, 1, 7], 2)
    expect(alone).toHaveLength(2)
    expect(together).toEqual(alone)
    expect(everyWord(0, 6)).toEqual(expect.arrayContaining(alone))
  })
})
