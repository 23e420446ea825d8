import { boundary } from '../common/beam-search.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { Form } from '../common/vocabulary.ts'

/** Words that the network reads together, and words that it writes from them, each independently of the others. */
export interface Example {
  source: readonly Form[]
  targets: readonly Form[]
}

/** Attention costs the square of a source's length, so longer ones keep only the languages that come first. */
const maxSourceSize = 320

/** What the encoder reads of a form. An empty word still takes a place, so that there is something to attend to. */
export function sourceTokens({ tokens }: Form): readonly number[] {
  return tokens.length > 0 ? tokens : [boundary]
}

/** The places that forms take as a source. */
export function sourceSize(forms: readonly Form[]): number {
  return forms.reduce((total, form) => total + sourceTokens(form).length, 0)
}

/** The places that forms take as targets: one for each token, and one for each word's end. */
export function targetSize(forms: readonly Form[]): number {
  return forms.reduce((total, form) => total + form.tokens.length + 1, 0)
}

export function exampleSize({ source, targets }: Example): number {
  return sourceSize(source) + targetSize(targets)
}

/** The first form of each language, as many of them as a source has room for. */
export function asSource(forms: readonly Form[]): Form[] {
  const distinct = [...Map.groupBy(forms, (form) => form.language).values()].map(([first]) => first as Form)
  return chunksWithin(distinct, maxSourceSize, (form) => sourceSize([form]))[0] ?? []
}
