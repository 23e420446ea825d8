/** Batches as a recurrent network reads them: step after step, with every row's place in each step. */
import { hidden } from '../../graph/attention.ts'
import { vector, type Feeds, type Values } from '../../graph/session.ts'
import { input, type Tensor } from '../../graph/tensor.ts'
import type { Example, Prompt, Task } from '../seq2seq/examples.ts'
import { marks, nameToken, pseudoLanguages } from '../seq2seq/tokens.ts'

type Side = 'source' | 'target'

interface Place {
  token: number
  language: number
}

/** `goals` holds each row's target language. The others are named for what they hold. */
export function indexInput(
  name: `${Side}${'Tokens' | 'Languages'}` | 'sourceLengths' | 'goals' | 'expected',
): Tensor {
  return input(name, [null], 'int32')
}

/** Sources × 1 × steps. */
export function maskInput(): Tensor {
  return input('sourceMask', [null, 1, null])
}

export function laySources(task: Task, prompts: readonly Prompt[]): Feeds & Record<'sourceMask', Values> {
  const rows = prompts.map(task === 'reconstruction' ? cognateSet : taggedProtoform)
  const steps = longest(rows)
  const mask = new Float32Array(rows.length * steps)
  rows.forEach(({ length }, row) => mask.fill(hidden, row * steps + length, (row + 1) * steps))
  return {
    sourceTokens: bySteps(rows, ({ token }) => token),
    sourceLanguages: bySteps(rows, ({ language }) => language),
    sourceLengths: vector(Int32Array.from(rows, ({ length }) => length)),
    sourceMask: { data: mask, shape: [rows.length, 1, steps] },
  }
}

/** For teacher forcing. `expected` is the token that follows each place, and `counted` is 0 for padding. */
export function layTargets(examples: readonly Example[]): Feeds {
  const rows = examples.map(({ target }) => [...target, marks.end])
  const given = examples.map(({ target, language }) => [
    mark(marks.start),
    ...target.map((token) => ({ token, language })),
  ])
  const counted = Float32Array.from(bySteps(rows, () => 1).data)
  return {
    targetTokens: bySteps(given, ({ token }) => token),
    targetLanguages: bySteps(given, ({ language }) => language),
    goals: vector(Int32Array.from(examples, ({ language }) => language)),
    expected: bySteps(rows, (token) => token),
    counted: { data: counted, shape: [counted.length, 1] },
  }
}

/** One step of decoding, in which each row is given a token of the language in `goals`. */
export function layStep(tokens: Int32Array, goals: Int32Array): Feeds {
  const languages = goals.map((goal, row) => (tokens[row] === marks.start ? pseudoLanguages.separator : goal))
  return { targetTokens: vector(tokens), targetLanguages: vector(languages), goals: vector(goals) }
}

/** The daughters in one sequence, as in `*Cantonese:mei*Mandarin:mei*`. */
function cognateSet({ source }: Prompt): Place[] {
  const places = [mark(marks.start)]
  for (const { language, tokens } of source) {
    places.push(mark(marks.star), mark(nameToken(language)), mark(marks.colon))
    for (const token of tokens) places.push({ token, language })
  }
  return [...places, mark(marks.star), mark(marks.end)]
}

function taggedProtoform({ source, language }: Prompt): Place[] {
  return [nameToken(language), marks.start, ...source.flatMap(({ tokens }) => tokens), marks.end].map(mark)
}

function mark(token: number): Place {
  return { token, language: pseudoLanguages.separator }
}

function longest(rows: readonly (readonly unknown[])[]): number {
  return rows.reduce((most, { length }) => Math.max(most, length), 0)
}

/** Padding is zero. No result depends on it. */
function bySteps<Item>(
  rows: readonly (readonly Item[])[],
  valueOf: (item: Item) => number,
): Values<Int32Array> {
  const values = new Int32Array(rows.length * longest(rows))
  rows.forEach((items, row) =>
    items.forEach((item, step) => (values[step * rows.length + row] = valueOf(item))),
  )
  return vector(values)
}
