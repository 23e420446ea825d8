import type { Form } from './vocabulary.ts'

/** Words that the network reads together, and words that it writes from them, each independently of the others. */
export interface Example {
  source: readonly Form[]
  targets: readonly Form[]
}

/** Attention costs the square of a source's length, so longer ones lose their last languages. */
const maxSourceSize = 320

/** The places that forms take: one for each token, and one for each word's boundary. */
export function sizeOf(forms: readonly Form[]): number {
  return forms.reduce((total, form) => total + form.tokens.length + 1, 0)
}

export function exampleSize({ source, targets }: Example): number {
  return sizeOf(source) + sizeOf(targets)
}

/** The first form of each language, as many of them as a source has room for. */
export function asSource(forms: readonly Form[]): Form[] {
  const distinct = [...Map.groupBy(forms, (form) => form.language).values()].map(([first]) => first as Form)
  return chunksWithin(distinct, maxSourceSize, (form) => sizeOf([form]))[0] ?? []
}

/** Cuts a list into runs whose costs add up to at most `budget`. An item that costs more stands alone. */
export function chunksWithin<Item>(
  items: readonly Item[],
  budget: number,
  cost: (item: Item) => number,
): Item[][] {
  const chunks: Item[][] = []
  let spent = Infinity
  for (const item of items) {
    spent += cost(item)
    if (spent > budget) {
      chunks.push([])
      spent = cost(item)
    }
    chunks.at(-1)?.push(item)
  }
  return chunks
}
