// What is plainly no part of the root, and would only mislead the alignment: reduplication, and long affixes.
import type { Reflex, Word } from '../lexicon/cognates.ts'
import { analysed, isBoundary, syllableBreak } from '../phonology/segments.ts'
import { similarityOf, type Sound, soundOf } from '../phonology/sound-classes.ts'
import { unmarked } from './sounds.ts'

/** A sound of a reflex, with its place among the segments and the number of its morpheme. */
export interface Cell {
  segment: string
  place: number
  morpheme: number
}

type Stem = readonly Cell[]

/** Stress belongs to no column, and neither does a boundary. */
export const isSound = (segment: string): boolean =>
  !isBoundary(segment) && !/^[ˈˌ∅]?$/u.test(analysed(segment))

function cellsOf(word: Word): Cell[] {
  let morpheme = 0
  return word.flatMap((segment, place) => {
    if (isBoundary(segment) && segment !== syllableBreak) morpheme++
    return isSound(segment) ? [{ segment: analysed(segment), place, morpheme }] : []
  })
}

/** A shorter stretch recurs by chance, as in `tata`. */
const shortestCopy = 3
/** A stretch is an affix if cutting it brings the word nearer to the others by this share of its length. */
const unmatched = 0.9
const mostCompared = 6

export class Stems {
  readonly #sounds = new Map<string, Sound & { plain: string; costs: Map<Sound, number> }>()

  /** The sounds of each reflex that are to be aligned. */
  of(reflexes: readonly Reflex[]): Stem[] {
    const order = [...reflexes.keys()].sort(
      (one, other) => reflexes[one]!.language - reflexes[other]!.language,
    )
    const stems = this.#withoutCopies(reflexes.map(({ segments }) => cellsOf(segments)))
    return stems.map((stem, row) => {
      const rows = order.filter((other) => other !== row)
      const others = rows
        .filter((_, at) => at % Math.ceil(rows.length / mostCompared) === 0)
        .map((at) => stems[at]!)
      const rest = stem.slice(this.#affixOf(stem, others, false))

      return rest.slice(
        0,
        rest.length -
          this.#affixOf(
            rest.toReversed(),
            others.map((other) => other.toReversed()),
            true,
          ),
      )
    })
  }

  /** A segment without its marks. */
  plain(segment: string): string {
    return this.#sound(segment).plain
  }

  #sound(segment: string): Sound & { plain: string; costs: Map<Sound, number> } {
    if (!this.#sounds.has(segment))
      this.#sounds.set(segment, { ...soundOf(segment), plain: unmarked(segment).plain, costs: new Map() })
    return this.#sounds.get(segment)!
  }

  /** Reduplication is undone, unless every reflex has it. */
  #withoutCopies(whole: readonly Stem[]): readonly Stem[] {
    const single = whole.map((stem) => this.#withoutCopy(stem, shortestCopy))
    if (single.every((stem, row) => stem !== whole[row])) return whole
    // A repeated syllable counts only where half of the reflexes do without it, and one is as short as the rest.
    const short = single.map((stem) => this.#withoutCopy(stem, 2))
    const others = single.filter((stem, row) => stem === short[row])
    return short.map((stem, row) =>
      2 * others.length >= single.length && others.some(({ length }) => length <= stem.length)
        ? stem
        : single[row]!,
    )
  }

  /** The second copy of a stretch may lack the last vowel, as in `kitakit`, and of two vowels one may differ. */
  #withoutCopy(stem: Stem, shortest: number): Stem {
    const sounds = stem.map(({ segment }) => this.plain(segment))
    const vowels = stem.map(({ segment }) => this.#sound(segment).kind === 'vowel')
    for (let length = (sounds.length + 1) >> 1; length >= shortest; length--) {
      for (let start = 0; start + 2 * length - 1 <= sounds.length; start++) {
        let [same, spare] = [0, length > shortestCopy ? 1 : 0]
        for (; same < length; same++) {
          const [one, other] = [start + same, start + length + same]
          if (sounds[one] !== sounds[other] && !(vowels[one] && vowels[other] && spare-- > 0)) break
        }
        const isClipped = same === length - 1 && same >= shortestCopy && vowels[start + same]
        const copy = vowels.slice(start, start + same)
        if ((same === length || isClipped) && copy.includes(true) && copy.includes(false))
          return stem.toSpliced(start + length, same)
      }
    }
    return stem
  }

  /** How many sounds at the start of a word have no counterpart in the others. It is none, or a syllable at least. */
  #affixOf(stem: Stem, others: readonly Stem[], mustBeMarked: boolean): number {
    const isMarked = (cut: number): boolean => stem[cut - 1]!.morpheme !== stem[cut]!.morpheme
    const cuts = [...stem.keys()].filter(
      (cut) => cut >= 2 && cut <= stem.length - 2 && (!mustBeMarked || isMarked(cut)),
    )
    const shorter = others.filter(({ length }) => length <= stem.length - 2)
    if (cuts.length === 0 || 3 * shorter.length < Math.max(1, 2 * others.length)) return 0
    const totals = new Float64Array(stem.length + 1)
    for (const other of shorter)
      this.#distances(stem, other).forEach((distance, cut) => (totals[cut]! += distance))
    const best = cuts.reduce((best, cut) => (totals[cut]! < totals[best]! ? cut : best))
    return totals[0]! - totals[best]! >= unmatched * best * shorter.length ? best : 0
  }

  /** The edit distance between a word, from each of its sounds on, and another. */
  #distances(stem: Stem, other: Stem): number[] {
    const sounds = stem.map(({ segment }) => this.#sound(segment))
    let row = Array.from({ length: stem.length + 1 }, (_, at) => stem.length - at)
    for (const { segment } of other.toReversed()) {
      const [sound, next] = [this.#sound(segment), row.with(-1, row.at(-1)! + 1)]
      for (let at = stem.length - 1; at >= 0; at--) {
        if (!sound.costs.has(sounds[at]!))
          sound.costs.set(sounds[at]!, 2 * (1 - similarityOf(sound, sounds[at]!)))
        next[at] = Math.min(row[at]! + 1, next[at + 1]! + 1, row[at + 1]! + sound.costs.get(sounds[at]!)!)
      }
      row = next
    }
    return row
  }
}
