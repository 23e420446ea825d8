import type { OpenAlphabet, Spelling } from './alphabet.ts'
import type { Inventory } from './inventory.ts'

/** The chance that an affix has one more segment. */
const goesOn = 0.6
/** The share of copies among what stands beside a root, that of each length, and how often a sound is copied as it is. */
const copy = { share: 0.3, length: 0.3, faithful: 0.8 }

/** How often a language's words have more than the root, before it and after it. */
export type MarginRates = readonly [before: number, after: number]

/**
 * What stems from nothing in the protoform: an affix, a part of a compound or a reduplicated copy. For each cut of a
 * word, the probability of all that is before it, and of all that is after it, given that there is something.
 */
export interface Margins {
  before: number[]
  after: number[]
}

export function marginsOf(word: Spelling, inventory: Inventory, alphabet: OpenAlphabet): Margins {
  const shares = word.map((segment) => inventory.share(segment))
  return {
    before: leading(word, shares, alphabet, false),
    after: leading(word.toReversed(), shares.reverse(), alphabet, true).reverse(),
  }
}

/** The probability of each beginning of a word. Read backwards, a copy may also be of the word's other end, as in `toŋo-toŋ`. */
function leading(
  word: Spelling,
  shares: readonly number[],
  alphabet: OpenAlphabet,
  backwards: boolean,
): number[] {
  const { plain } = alphabet
  /** The stretch from `start` to `cut` as a copy of the one that begins at `model`. */
  const copied = (start: number, cut: number, model: number): number => {
    const length = cut - start
    if (length < 2 || model < cut || model + length > word.length) return 0
    let [chance, same] = [copy.length, 0]
    for (let at = 0; at < length; at++) {
      const isSame = plain[word[start + at]!] === plain[word[model + at]!]
      if (isSame) same++
      else if (!alphabet.isVowel(word[start + at]!)) return 0
      chance *= isSame ? copy.faithful : (1 - copy.faithful) * shares[start + at]!
    }
    return 2 * same > length ? chance : 0
  }
  const chances = [0]
  let affix = (1 - goesOn) / goesOn
  for (let cut = 1; cut <= word.length; cut++) {
    // A written boundary says that an affix ends here, and costs nothing.
    const isMarked = cut > 1 && alphabet.isBoundary(word[cut - 1]!)
    const end = isMarked ? cut - 1 : cut
    let chance = (1 - copy.share) * affix * (isMarked ? 1 : goesOn * shares[cut - 1]!)
    affix *= goesOn * shares[cut - 1]!
    chance += copy.share * copied(0, end, cut)
    if (backwards) chance += copy.share * copied(0, end, word.length - end)
    for (let start = 1; start < end - 1; start++)
      chance += chances[start]! * copy.share * copied(start, end, cut)
    chances.push(chance)
  }
  return chances
}

/** For each cut, the probability that the root begins there, and that it ends there. */
export function withRates({ before, after }: Margins, rates: MarginRates): Margins {
  return {
    before: before.map((chance, cut) => (cut === 0 ? 1 - rates[0] : rates[0] * chance)),
    after: after.map((chance, cut) => (cut === after.length - 1 ? 1 - rates[1] : rates[1] * chance)),
  }
}
