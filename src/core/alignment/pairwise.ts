import type { Word } from '../lexicon/cognates.ts'
import { baseOf, kindOf, type SoundKind } from '../phonology/ipa.ts'
import { analysed, isBoundary } from '../phonology/segments.ts'

/** What each step of an alignment costs. */
export interface EditCosts<Item> {
  substitution(left: Item, right: Item): number
  gap(item: Item): number
}

/** One column of an alignment; null is a gap. */
export type Column<Item> = [Item | null, Item | null]

/** The cheapest cost of aligning any two prefixes, by their lengths (Wagner & Fischer 1974). */
function prefixCosts<Item>(
  left: readonly Item[],
  right: readonly Item[],
  costs: EditCosts<Item>,
): (row: number, column: number) => number {
  const width = right.length + 1
  const table = new Float64Array((left.length + 1) * width)
  const at = (row: number, column: number): number => table[row * width + column]!
  right.forEach((item, column) => (table[column + 1] = at(0, column) + costs.gap(item)))
  left.forEach((leftItem, row) => {
    table[(row + 1) * width] = at(row, 0) + costs.gap(leftItem)
    right.forEach((rightItem, column) => {
      table[(row + 1) * width + column + 1] = Math.min(
        at(row, column) + costs.substitution(leftItem, rightItem),
        at(row, column + 1) + costs.gap(leftItem),
        at(row + 1, column) + costs.gap(rightItem),
      )
    })
  })
  return at
}

/** The cost of the cheapest alignment of two sequences. */
export function weightedDistance<Item>(
  left: readonly Item[],
  right: readonly Item[],
  costs: EditCosts<Item>,
): number {
  return prefixCosts(left, right, costs)(left.length, right.length)
}

/**
 * The cheapest global alignment (Needleman & Wunsch 1970). Among equals, reading from the end, it prefers a gap
 * on the left, then a pair, then a gap on the right, as LingPy does.
 */
export function align<Item>(
  left: readonly Item[],
  right: readonly Item[],
  costs: EditCosts<Item>,
): Column<Item>[] {
  const at = prefixCosts(left, right, costs)
  const columns: Column<Item>[] = []
  let row = left.length
  let column = right.length
  while (row > 0 || column > 0) {
    const cost = at(row, column)
    if (column > 0 && cost === at(row, column - 1) + costs.gap(right[column - 1]!)) {
      columns.push([null, right[--column]!])
    } else if (
      column > 0 &&
      row > 0 &&
      cost === at(row - 1, column - 1) + costs.substitution(left[row - 1]!, right[column - 1]!)
    ) {
      columns.push([left[--row]!, right[--column]!])
    } else columns.push([left[--row]!, null])
  }
  return columns.reverse()
}

const unitCosts: EditCosts<string> = { substitution: (left, right) => (left === right ? 0 : 1), gap: () => 1 }

/** How many segments must be inserted, deleted or replaced to turn one word into the other (Levenshtein 1966). */
export function editDistance(left: Word, right: Word): number {
  return weightedDistance(left, right, unitCosts)
}

/** Consonants that often turn into each other, after Dolgopolsky (1964), and vowels by their region. */
const soundClasses = [
  ...['pbɸβfvʋ', 'tdʈɖθð', 'szʃʒʂʐɕʑʦʣʧʤʨʥ', 'kgɡqɢxɣχcɟ', 'mɱ', 'nɳɲȵŋɴ', 'rɾɹɻɽʀʁlɫɭʎɬɮ', 'hɦħʕʔ'],
  ...['iɪjyʏɥɨ', 'uʊwɯ', 'eɛøœəɘɜ', 'oɔɤʌɵ', 'aæɐɑɒ'],
]

interface Sound {
  token: string
  kind: SoundKind | 'boundary'
  base: string
  soundClass: number
}

function describe(token: string): Sound {
  const sound = analysed(token)
  const base = baseOf(sound)
  return {
    token,
    kind: isBoundary(token) ? 'boundary' : kindOf(sound),
    base,
    soundClass: base === '' ? -1 : soundClasses.findIndex((members) => members.includes(base)),
  }
}

const phoneticCosts: EditCosts<Sound> = {
  gap: () => 4,
  substitution(left, right) {
    if (left.token === right.token) return 0
    if (left.base !== '' && left.base === right.base) return 1
    if (left.soundClass >= 0 && left.soundClass === right.soundClass) return 3
    if (left.kind === right.kind) return 5
    const kinds = [left.kind, right.kind]
    if (!kinds.includes('glide')) return Infinity
    if (kinds.includes('vowel')) return 6
    return kinds.includes('consonant') ? 7 : Infinity
  },
}

/**
 * Aligns two words for the eye: vowels pair with vowels, consonants with consonants, glides with either and tones
 * with tones, the most similar first. Null is a gap.
 */
export function alignPair(left: Word, right: Word): [string | null, string | null][] {
  return align(left.map(describe), right.map(describe), phoneticCosts).map(([first, second]) => [
    first?.token ?? null,
    second?.token ?? null,
  ])
}
