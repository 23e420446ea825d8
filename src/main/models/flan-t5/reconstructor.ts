import type { Word } from '../../../core/lexicon/cognates.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { Candidate, Reconstructor } from '../types.ts'
import type { Example } from './layout.ts'
import { maxTokens } from './network.ts'
import type { Text } from './text.ts'
import type { Decoder } from './decoder.ts'

/** The protoforms of a set share one reading of its prompt, up to this many tokens of them. */
const sharedTokens = 256

/** A word may be this many tokens longer than the longest that is known. */
export const lengthMargin = 4

export interface Decoding {
  /** The tokens that the model can write. */
  outputs: readonly number[]
  /** The most tokens in a word that it writes, unless the reflexes are longer. */
  maxLength: number
}

/** The search has `beams` beams, or one for each candidate if more are asked for. */
export function reconstructorOf(
  decoder: Decoder,
  text: Text,
  { outputs, maxLength }: Decoding,
  beams: number,
): Reconstructor {
  const writable = new Set(outputs)
  const tokensOf = (protoform: Word): number[] => {
    const tokens = text.word(protoform)
    return (tokens.every((token) => writable.has(token)) ? tokens : text.letters(protoform)).slice(
      0,
      maxTokens,
    )
  }
  return {
    async reconstruct(sets, count) {
      const sources = sets.map((set) => text.prompt(set))
      const maxLengths = sets.map(({ reflexes }) =>
        Math.max(maxLength, ...reflexes.map(({ segments }) => tokensOf(segments).length + lengthMargin)),
      )
      return (await decoder.write(sources, Math.max(count, beams), maxLengths)).map((beam) => {
        const distinct = new Map<string, Candidate>()
        for (const { tokens, logProbability } of beam) {
          const segments = text.segmentsOf(tokens)
          const key = JSON.stringify(segments)
          if (segments.length > 0 && !distinct.has(key)) distinct.set(key, { segments, logProbability })
        }
        return [...distinct.values()].slice(0, count)
      })
    },
    async score(queries) {
      const examples = queries.flatMap((query): Example[] =>
        chunksWithin(query.protoforms.map(tokensOf), sharedTokens, ({ length }) => length + 1).map(
          (targets) => ({
            source: text.prompt(query),
            targets,
          }),
        ),
      )
      const scores = (await decoder.read(examples)).map(({ logProbability }) => logProbability)
      let end = 0
      return queries.map(({ protoforms }) => scores.slice(end, (end += protoforms.length)))
    },
  }
}
