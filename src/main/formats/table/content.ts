// What the cells of a table look like, for the guesses at its layout and at the roles of its columns.
import { weightedDistance } from '../../../core/alignment/pairwise.ts'
import { isBasicMeaning } from '../../../core/lexicon/basic-meanings.ts'
import { isNoForm } from '../../../core/lexicon/cell.ts'
import { segment } from '../../../core/phonology/segments.ts'
import { similarityOf, type Sound, soundOf } from '../../../core/phonology/sound-classes.ts'

/** Up to `size` items, evenly spread. */
export function sampleOf<Item>(items: readonly Item[], size = 200): Item[] {
  const step = Math.max(1, items.length / size)
  return Array.from({ length: Math.min(size, items.length) }, (_, at) => items[Math.floor(at * step)]!)
}

/** The share of the items that pass a test; 0 of none. */
export function shareOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.filter(test).length / (items.length || 1)
}

export const filledOf = (cells: readonly string[]): string[] => cells.filter((cell) => !isNoForm(cell))

/** The share of distinct values among the filled cells. */
export function varietyOf(cells: readonly string[]): number {
  const filled = filledOf(cells)
  return new Set(filled).size / (filled.length || 1)
}

export const isNumber = (cell: string): boolean => /^\d+(\.\d*)?$/.test(cell)

/** Whether a cell begins as the name of a language does: `Maori`, `*PIE`, `pAP`, `(English)` or `北京`. */
export const isName = (cell: string): boolean => /^[*('’]?(p?\p{Lu}|\p{Script=Han})/u.test(cell)

const code = String.raw`[(!-]?(\d{1,6}(\.\d{1,2}|[a-z])?|[IVX]{3,5}|[A-Z]{1,2}\d{0,2}|[a-z]\d{0,2})\)?\??`
const codes = new RegExp(`^(${code}([,;&/+ ] *${code}){0,5}|#|<.*-\\d+)$`)

/** Whether a cell could give cognate sets, as `1`, `B?`, `M2`, `III`, `1 & 2` and `< Malay -1` could. Spaced letters are rather a word. */
export const isCode = (cell: string): boolean =>
  cell.length < 40 && codes.test(cell.replace(/ +(?=[,;&/+])/g, '')) && !/[a-z] +[a-z]/.test(cell)

export const areCodes = (cells: readonly string[]): boolean => shareOf(filledOf(cells), isCode) >= 0.9

/** Whether cells give meanings in English. Other languages' words are seldom a fifth of a Swadesh list. */
export function areMeanings(cells: readonly string[]): boolean {
  const filled = [...new Set(filledOf(cells))]
  const basic = filled.filter((cell) => cell.length > 2 && isBasicMeaning(cell)).length
  return basic >= 2 && basic >= filled.length * (filled.length < 20 ? 0.6 : 0.2)
}

/** Whether a cell is running text: three words in a row, outside any gloss or note. */
export function isProse(cell: string): boolean {
  return cell
    .slice(0, 300)
    .replace(/\([^)]*\)|\[[^\]]*\]|‘[^’]*’|“[^”]*”|"[^"]*"|(?<!\S)'[^']*'/g, '')
    .split(/[,;/~\n]| or /)
    .some((piece) => {
      const lengths = piece
        .trim()
        .split(/\s+/)
        .map((word) => word.match(/[\p{Ll}\p{Lu}]/gu)?.length ?? 0)
      return lengths.length >= 3 && lengths.filter((length) => length >= 3).length >= lengths.length / 2
    })
}

/** The sounds of a cell's first form, without tones and boundaries. */
export function soundsIn(cell: string): Sound[] {
  return segment(/^.[^,;/(~]{0,60}/s.exec(cell)?.[0] ?? '')
    .map(soundOf)
    .filter(({ kind }) => kind === 'vowel' || kind === 'glide' || kind === 'consonant')
}

const gap = 0.8

/** A rough test of whether two words look related. What the longer has more, such as an affix, costs little. */
export function areAlike(one: readonly Sound[], other: readonly Sound[]): boolean {
  const distance = weightedDistance(one, other, {
    gap: () => gap,
    substitution: (left, right) => 1 - similarityOf(left, right),
  })
  const surplus = Math.abs(one.length - other.length)
  return distance - 0.7 * gap * surplus < 0.42 * Math.min(one.length, other.length)
}

/** The share of the pairs of cells that are alike, and how many pairs have two words. */
export function likenessOf(pairs: readonly (readonly [string, string])[]): { share: number; pairs: number } {
  const words = sampleOf(pairs.filter((pair) => pair.every((cell) => !isNoForm(cell) && !isCode(cell))))
  return {
    share: shareOf(words, ([one, other]) => areAlike(soundsIn(one), soundsIn(other))),
    pairs: words.length,
  }
}
