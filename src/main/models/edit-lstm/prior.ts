import { type Code, tokenAt } from './alphabet.ts'

type Bigrams = (last: number, next: number) => number

/** The log-probability of a protoform before any reflex is seen. */
export type Prior = (word: Code) => number

/**
 * Bigrams of the known protoforms. They back off to those of the samples, which stand alone where no protoform is
 * known, and then to the samples' single segments.
 */
export function priorOf(sets: readonly { sample: Code; known: boolean }[], tokenCount: number): Prior {
  const samples = sets.map(({ sample }) => sample)
  const known = sets.filter((set) => set.known).map(({ sample }) => sample)
  const single = smoothed(samples, () => 1 / tokenCount, false)
  const chance = smoothed(known, smoothed(samples, single, true), true)
  const rows: Float64Array[] = []
  return (word) => {
    let total = 0
    for (let place = 0; place <= word.length; place++) {
      const last = tokenAt(word, place)
      const row = (rows[last] ??= Float64Array.from({ length: tokenCount }, (_, next) =>
        Math.log(chance(last, next)),
      ))
      total += row[tokenAt(word, place + 1)]!
    }
    return total
  }
}

/** Witten & Bell (1991): a context backs off by one count for each different token that has followed it. */
function smoothed(words: readonly Code[], fallback: Bigrams, inContext: boolean): Bigrams {
  const contexts: { total: number; counts: Map<number, number> }[] = []
  for (const word of words) {
    for (let place = 0; place <= word.length; place++) {
      const context = (contexts[inContext ? tokenAt(word, place) : 0] ??= { total: 0, counts: new Map() })
      const next = tokenAt(word, place + 1)
      context.total++
      context.counts.set(next, (context.counts.get(next) ?? 0) + 1)
    }
  }
  return (last, next) => {
    const context = contexts[inContext ? last : 0]
    if (!context) return fallback(last, next)
    const { total, counts } = context
    return ((counts.get(next) ?? 0) + counts.size * fallback(last, next)) / (total + counts.size)
  }
}
