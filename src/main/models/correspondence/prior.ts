import { sum } from '../../../core/math/numbers.ts'
import { wordEnd, type OpenAlphabet, type Spelling } from './alphabet.ts'
import { environmentAfter } from './environments.ts'
import type { Inventory } from './inventory.ts'
import { Tally } from './tally.ts'

/** How likely a protoform is before its reflexes are seen: each segment, given those before it. */
export class Prior {
  /** The segments that occur in protoforms. */
  readonly segments: readonly number[]
  private readonly tally: Tally
  private readonly alphabet: OpenAlphabet
  private readonly family: Inventory

  /** A segment that no protoform has is as likely as it is common in the `family` of daughters. */
  constructor(protoforms: readonly Spelling[], family: Inventory, alphabet: OpenAlphabet) {
    this.alphabet = alphabet
    this.family = family
    this.tally = new Tally(
      protoforms.flatMap((word) =>
        [...word, wordEnd].map((outcome, place) => ({
          outcome,
          environment: environmentAfter(word, place, alphabet),
        })),
      ),
      (segment) => family.share(segment),
    )
    this.segments = this.tally.outcomes.filter((segment) => segment !== wordEnd)
  }

  /**
   * Prepares to ask again and again about the same segments. The answer has the probability of each after the first
   * `length` segments of a word, and the next call overwrites it.
   */
  among(segments: readonly number[]): (word: Spelling, length: number) => readonly number[] {
    const places = segments.map((segment) => this.tally.placeOf(segment))
    const overall = segments.map((segment, at) => this.tally.overall(places[at]!, this.family.share(segment)))
    const chances = overall.slice()
    return (word, length) => {
      const { overallShare, extra } = this.tally.adjust(environmentAfter(word, length, this.alphabet))
      for (let at = 0; at < places.length; at++)
        chances[at] = overallShare * overall[at]! + (places[at]! < 0 ? 0 : extra[places[at]!]!)
      return chances
    }
  }

  /** What the second half of a reduplication, as in `puku-puku`, takes off the log-probability, although it is no news. */
  costOfCopy(word: Spelling): number {
    const places = [...word.keys()].filter((place) => !this.alphabet.isBoundary(word[place]!))
    let most = 0
    for (let length = 2; 2 * length <= places.length; length++) {
      for (let start = length; start + length <= places.length; start++) {
        let same = 0
        while (same < length && word[places[start + same]!] === word[places[start + same - length]!]) same++
        if (same < length) continue
        const copy = places.slice(start, start + length)
        most = Math.max(most, -sum(copy.map((place) => this.logChance(word, place))))
      }
    }
    return most
  }

  logProbability(word: Spelling): number {
    return sum([...word, wordEnd].map((_, place) => this.logChance(word, place)))
  }

  private logChance(word: Spelling, place: number): number {
    return Math.log(this.among([word[place] ?? wordEnd])(word, place)[0]!)
  }
}
