import { hidden } from '../../graph/attention.ts'
import { vector, type Feeds } from '../../graph/session.ts'
import type { Example, Prompt } from '../seq2seq/examples.ts'
import { marks, nameToken } from '../seq2seq/tokens.ts'
import type { Design } from './shape.ts'

/** Lays the sources out as equally long sequences. Positions restart with each form. */
export function sourceFeeds(prompts: readonly Prompt[], { reads }: Design): Feeds {
  const opening = reads === 'protoform' ? 2 : 1
  const length = prompts.reduce(
    (most, { source }) =>
      Math.max(
        most,
        source.reduce((total, { tokens }) => total + opening + tokens.length + 1, 0),
      ),
    0,
  )
  const places = prompts.length * length
  const tokens = new Int32Array(places).fill(marks.padding)
  const positions = new Int32Array(places)
  const languages = new Int32Array(places)
  const mask = new Float32Array(places).fill(hidden)
  prompts.forEach(({ source, language }, sequence) => {
    const name = reads === 'protoform' ? [nameToken(language)] : []
    let place = sequence * length
    for (const form of source) {
      for (const [position, token] of [...name, marks.start, ...form.tokens, marks.end].entries()) {
        tokens[place] = token
        positions[place] = position
        languages[place] = form.language
        mask[place++] = 0
      }
    }
  })
  return {
    sourceTokens: vector(tokens),
    sourcePositions: vector(positions),
    sourceLanguages: vector(languages),
    sourceMask: { data: mask, shape: [prompts.length, 1, 1, length] },
  }
}

/** Lays the targets out for teacher forcing. Each of their tokens, ends included, has `share` in the loss. */
export function targetFeeds(examples: readonly Example[], share: number): Feeds {
  const length = 1 + examples.reduce((most, { target }) => Math.max(most, target.length), 0)
  const places = examples.length * length
  const tokens = new Int32Array(places).fill(marks.padding)
  const expected = new Int32Array(places).fill(marks.padding)
  const shares = new Float32Array(places)
  examples.forEach(({ target }, sequence) => {
    const start = sequence * length
    tokens.set([marks.start, ...target], start)
    expected.set([...target, marks.end], start)
    shares.fill(share, start, start + target.length + 1)
  })
  const causal = new Float32Array(length * length).map((_, cell) =>
    cell % length > cell / length ? hidden : 0,
  )
  return {
    targetTokens: vector(tokens),
    targetPositions: vector(tokens.map((_, place) => place % length)),
    causalMask: { data: causal, shape: [length, length] },
    expected: vector(expected),
    shares: { data: shares, shape: [places, 1] },
  }
}
