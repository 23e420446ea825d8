export type Edge = 0 | 1

/** By its length, how often sound change alone leaves a word so much more at one edge than its cognate has. */
const usualRates = [1, 0.1, 0.012, 0.003, 0.001, 0.0005, 0.0003]
/** How many pairs of words it takes before two languages count as much as what each shows with all others. */
const prior = 8

/** The shapes that sound change may be found to leave, and after them one that stands for any other of each length. */
const shapes = [
  ...['', 'C', 'V', 'CC', 'CV', 'VC', 'VV', 'CCV', 'CVC', 'CVV', 'VCC', 'VCV', 'VVC'],
  ...usualRates.map((_, length) => '?'.repeat(length)).slice(1),
]
const numbers = new Map(shapes.map((shape, at) => [shape, at]))

/** Its place in the result of `Overhangs.scores`. */
export function shapeNumber(shape: string): number {
  return numbers.get(shape) ?? numbers.get('?'.repeat(Math.min(shape.length, usualRates.length - 1)))!
}

/** The sounds that one language has beyond another's, at one edge. */
class Tally {
  pairs = 0
  readonly #byShape = new Map<string, { count: number; commonest: number; counts: Map<string, number> }>()

  add(shape: string, sounds: string): void {
    this.pairs++
    if (shape === '' || !numbers.has(shape)) return
    const found = this.#byShape.get(shape) ?? { count: 0, commonest: 0, counts: new Map<string, number>() }
    const count = (found.counts.get(sounds) ?? 0) + 1
    found.counts.set(sounds, count)
    found.count++
    found.commonest = Math.max(found.commonest, count)
    this.#byShape.set(shape, found)
  }

  /**
   * A syllable that comes again and again may be an affix, and counts once. If most words have one of its shape, and
   * those vary, it is sound change that keeps or adds them.
   */
  count(shape: string): number {
    const found = this.#byShape.get(shape)
    if (!found) return 0
    const isGeneral = 2 * found.count > this.pairs && 2 * found.commonest <= found.count
    return shape.length === 1 || isGeneral ? found.count : found.counts.size
  }
}

/**
 * What sound change leaves at the edges of words: the final vowel that Woleaian keeps where Chuukese lost it, or that
 * a language adds to all its words. Such a change has a direction, while either of two languages may have the affix,
 * so only what one language has more often than the other counts. All observing must precede asking.
 */
export class Overhangs {
  readonly #tallies = new Map<string, Tally>()
  readonly #scores = new Map<number, number[]>()

  observe(language: number, other: number, edge: Edge, shape: string, sounds: string): void {
    if (language === other) return
    for (const pair of [`${language} ${other}`, `${language} *`, `* ${other}`]) {
      const key = `${pair} ${edge}`
      if (!this.#tallies.has(key)) this.#tallies.set(key, new Tally())
      this.#tallies.get(key)!.add(shape, sounds)
    }
  }

  /** By the shape of an overhang, the log-odds that sound change has left it, against leaving none. */
  scores(language: number, other: number, edge: Edge): readonly number[] {
    const key = (language * 2 ** 14 + other) * 2 + edge
    let scores = this.#scores.get(key)
    if (!scores) {
      scores = shapes.map((shape) => {
        const excess = this.#rate(language, other, edge, shape) - this.#rate(other, language, edge, shape)
        return Math.min(0, Math.log(usualRates[shape.length]! + 2 * Math.max(0, excess)))
      })
      this.#scores.set(key, scores)
    }
    return scores
  }

  #rate(language: number, other: number, edge: Edge, shape: string): number {
    const rate = (pair: string, expected: number): number => {
      const tally = this.#tallies.get(`${pair} ${edge}`)
      return ((tally?.count(shape) ?? 0) + prior * expected) / ((tally?.pairs ?? 0) + prior)
    }
    return rate(`${language} ${other}`, (rate(`${language} *`, 0) + rate(`* ${other}`, 0)) / 2)
  }
}
