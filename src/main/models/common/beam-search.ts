/** The token that ends a word, and also the one that a decoder is given first. */
export const boundary = 0

export interface Hypothesis {
  tokens: readonly number[]
  logProbability: number
}

/**
 * Advances a decoder that holds one word in each of its slots. Slot `index` continues the word that was in slot
 * `parents[index]` with `tokens[index]`. Returns, slot after slot, the log-probability of every next token.
 */
export type Advance = (tokens: Int32Array, parents: Int32Array) => Promise<Float32Array>

/** The same, but it need only answer for the slots in `live`, and the next call may overwrite its answer. */
export type AdvanceLive = (
  tokens: Int32Array,
  parents: Int32Array,
  live: readonly number[],
) => Promise<Float32Array>

export interface Extension {
  parent: number
  token: number
  logProbability: number
}

/**
 * Runs one beam search for each of `maxLengths`, all in step; search `index` owns the `width` slots from
 * `index * width` on. Each gives its likeliest non-empty words, best first. A search ends once no unfinished
 * word can overtake a finished one (Huang, Zhao & Ma 2017), so it never depends on the others.
 */
export async function beamSearch(
  advance: AdvanceLive,
  maxLengths: readonly number[],
  width: number,
): Promise<Hypothesis[][]> {
  const searches = maxLengths.map((maxLength) => ({
    maxLength,
    open: (maxLength > 0 ? [{ tokens: [], logProbability: 0 }] : []) as Hypothesis[],
    finished: [] as Hypothesis[],
  }))
  const tokens = new Int32Array(searches.length * width).fill(boundary)
  const parents = Int32Array.from(tokens.keys())

  for (let length = 0; searches.some(({ open }) => open.length > 0); length++) {
    const live = searches.flatMap(({ open }, search) => open.map((_, slot) => search * width + slot))
    const next = await advance(tokens, parents, live)
    const tokenCount = next.length / tokens.length
    searches.forEach(({ maxLength, open, finished }, search) => {
      const first = search * width
      const extensions: Extension[] = []
      let bar = -Infinity
      open.forEach((word, parent) => {
        const offset = (first + parent) * tokenCount
        const ended = word.logProbability + next[offset + boundary]!
        if (length > 0) keepBest(finished, { tokens: word.tokens, logProbability: ended }, width)
        for (let token = boundary + 1; length < maxLength && token < tokenCount; token++) {
          const logProbability = word.logProbability + next[offset + token]!
          if (!(logProbability > bar)) continue
          keepBest(extensions, { parent, token, logProbability }, width)
          bar = threshold(extensions, width)
        }
      })
      const survivors = extensions
        .filter(({ logProbability }) => logProbability > threshold(finished, width))
        .map(({ parent, token, logProbability }, slot) => {
          tokens[first + slot] = token
          parents[first + slot] = first + parent
          return { tokens: [...(open[parent] as Hypothesis).tokens, token], logProbability }
        })
      open.splice(0, open.length, ...survivors)
    })
  }
  return searches.map(({ finished }) => finished)
}

/** What a newcomer must beat to be among the best `width`. */
export function threshold(best: readonly { logProbability: number }[], width: number): number {
  return best[width - 1]?.logProbability ?? -Infinity
}

export function keepBest<Item extends { logProbability: number }>(
  best: Item[],
  item: Item,
  width: number,
): void {
  let place = best.length
  for (; place > 0 && best[place - 1]!.logProbability < item.logProbability; place--)
    if (place < width) best[place] = best[place - 1]!
  if (place < width) best[place] = item
}
