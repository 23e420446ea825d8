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

  /** The probability of each segment, or of the word's end, after the first `length` segments of a word. Valid until the next call. */
  after(word: Spelling, length: number): (segment: number) => number {
    const { overallShare, extra } = this.tally.adjust(environmentAfter(word, length, this.alphabet))
    return (segment) => {
      const place = this.tally.placeOf(segment)
      return (
        overallShare * this.tally.overall(place, this.family.share(segment)) + (place < 0 ? 0 : extra[place]!)
      )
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
        most = Math.max(most, -sum(copy.map((place) => Math.log(this.after(word, place)(word[place]!)))))
      }
    }
    return most
  }

  logProbability(word: Spelling): number {
    return [...word, wordEnd].reduce(
      (sum, segment, place) => sum + Math.log(this.after(word, place)(segment)),
      0,
    )
  }
}
