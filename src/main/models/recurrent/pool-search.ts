import { boundary, keepBest, threshold, type Extension, type Hypothesis } from '../common/beam-search.ts'
import type { Search } from '../seq2seq/decoder.ts'

interface Entry extends Hypothesis {
  /** Whether it holds the end of a word. */
  ended: boolean
}

/** The paper's m: a word's log-probability over a power of its length, its end included (Wu et al. 2016). */
export function normalized(logProbability: number, segments: number, alpha: number): number {
  return logProbability / (segments + 1) ** alpha
}

/**
 * The vectorised beam search of Lu, Wang & Mortensen (2024). Each step keeps the likeliest extensions, and copies
 * those that end a word to a pool. They also stay in the beam, and the search stops when it holds no others.
 * It gives the whole pool, best first, with m in place of the log-probability. No word is empty.
 */
export function poolSearch(alpha: number): Search {
  return async (advance, maxLengths, width) => {
    const searches = maxLengths.map((maxLength) => ({
      maxLength,
      beam: [{ tokens: [], logProbability: 0, ended: false }] as Entry[],
      pool: [] as Hypothesis[],
    }))
    const isOpen = ({ beam }: { beam: Entry[] }): boolean => beam.some(({ ended }) => !ended)
    const tokens = new Int32Array(searches.length * width).fill(boundary)
    const parents = Int32Array.from(tokens.keys())

    for (let length = 0; searches.some(isOpen); length++) {
      const next = await advance(tokens, parents)
      const tokenCount = next.length / tokens.length
      for (const [index, search] of searches.entries()) {
        if (!isOpen(search)) continue
        const first = index * width
        const allowed = {
          from: length > 0 ? boundary : boundary + 1,
          to: length < search.maxLength ? tokenCount : boundary + 1,
        }
        const rows = search.beam.map((_, slot) => next.subarray((first + slot) * tokenCount))
        search.beam = bestExtensions(search.beam, rows, allowed, width).map(
          ({ parent, token, logProbability }, slot) => {
            const { tokens: word, ended } = search.beam[parent] as Entry
            tokens[first + slot] = token
            parents[first + slot] = first + parent
            if (token === boundary && !ended)
              search.pool.push({
                tokens: word,
                logProbability: normalized(logProbability, word.length, alpha),
              })
            return { tokens: [...word, token], logProbability, ended: ended || token === boundary }
          },
        )
      }
    }
    return searches.map(({ pool }) => pool.sort((left, right) => right.logProbability - left.logProbability))
  }
}

function bestExtensions(
  beam: readonly Hypothesis[],
  rows: readonly Float32Array[],
  { from, to }: { from: number; to: number },
  width: number,
): Extension[] {
  const best: Extension[] = []
  beam.forEach((entry, parent) => {
    for (let token = from; token < to; token++) {
      const logProbability = entry.logProbability + (rows[parent]?.[token] as number)
      if (logProbability > threshold(best, width)) keepBest(best, { parent, token, logProbability }, width)
    }
  })
  return best
}
