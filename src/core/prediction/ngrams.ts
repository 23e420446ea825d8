/** What has followed one context. `longer` has the contexts that reach one symbol further back. */
interface Context {
  total: number
  counts: Map<number, number>
  longer: Map<number, Context>
}

/** A logarithm on a scale from 0 to 1, for a chance from 1 in 1,000 up. */
export const logScaled = (chance: number): number => 1 + Math.log(chance + 0.001) / 7

const emptyContext = (): Context => ({ total: 0, counts: new Map(), longer: new Map() })

/** An n-gram model of words with Witten-Bell smoothing. The symbol 0 stands before and after each word. */
export class NGrams {
  readonly #root = emptyContext()
  readonly #order: number

  constructor(order: number) {
    this.#order = order
  }

  /** Counts a word, or with -1 takes it out again. */
  count(word: readonly number[], times: 1 | -1): void {
    for (let at = 0; at <= word.length; at++) {
      const symbol = word[at] ?? 0
      let context = this.#root
      for (let back = 1; back <= this.#order; back++) {
        const count = (context.counts.get(symbol) ?? 0) + times
        if (count > 0) context.counts.set(symbol, count)
        else context.counts.delete(symbol)
        context.total += times
        if (back === this.#order || back > at + 1) break
        const earlier = back > at ? 0 : word[at - back]!
        if (!context.longer.has(earlier)) context.longer.set(earlier, emptyContext())
        context = context.longer.get(earlier)!
      }
    }
  }

  chance(start: readonly number[], symbol: number): number {
    let chance = 0.01
    let context: Context | undefined = this.#root
    for (let at = start.length - 1; context && context.total > 0; at--) {
      const novelty = 2 * context.counts.size
      chance = ((context.counts.get(symbol) ?? 0) + novelty * chance) / (context.total + novelty)
      context = at < -1 ? undefined : context.longer.get(at < 0 ? 0 : start[at]!)
    }
    return chance
  }

  /** Whether the word has a symbol that has never followed a context which was met `often` times or more. */
  rulesOut(word: readonly number[], often: number): boolean {
    return [...word, 0].some((symbol, place) => {
      let context: Context | undefined = this.#root
      for (let at = place - 1; context && context.total >= often; at--) {
        if (!context.counts.has(symbol)) return true
        context = at < -1 ? undefined : context.longer.get(at < 0 ? 0 : word[at]!)
      }
      return false
    })
  }
}
