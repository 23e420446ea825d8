// Cognate sets in columns, as the reconstructor reads them.
import { learnCorrespondences } from '../alignment/learning.ts'
import type { Scores } from '../alignment/scores.ts'
import { alignDaughters, type MemberWord } from '../alignment/sets.ts'
import type { CognateSet, Reflex, Word } from '../lexicon/cognates.ts'
import { kindOf } from '../phonology/ipa.ts'
import { analysed, isBoundary, syllableBreak } from '../phonology/segments.ts'
import { unmarked } from './sounds.ts'

/** A sound of a reflex, with its place among the segments and the number of its morpheme. */
export interface Cell {
  segment: string
  place: number
  morpheme: number
}

export interface Columns {
  /** One for each reflex. A cell is null for a gap. */
  rows: readonly { language: number; cells: readonly (Cell | null)[] }[]
  protoform: Word | null
}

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

/**
 * The word without the second copy of a stretch that it repeats. That copy may lack the last vowel, as in `kitakit`,
 * and of two vowels one may differ. With `shortest` at 2, a repeated syllable goes too.
 */
function withoutCopy(cells: readonly Cell[], sounds: Word, shortest: number): readonly Cell[] {
  const vowels = sounds.map((sound) => kindOf(sound) === 'vowel')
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
        return cells.toSpliced(start + length, same)
    }
  }
  return cells
}

/** About as many pairs of forms as the alignment learns from. */
const mostPairs = 20_000

/** Aligns the reflexes of any set, by the correspondences of the sets that it was made with. */
export class ColumnMaker {
  readonly #scores: Scores
  readonly #plain = new Map<string, string>()

  constructor(sets: readonly CognateSet[]) {
    const pairs = sets.reduce((all, { reflexes }) => all + reflexes.length ** 2 / 2, 0)
    const stride = Math.ceil(pairs / mostPairs)
    const sample = sets.filter((_, place) => place % stride === 0)
    this.#scores = learnCorrespondences(
      sample.map(({ reflexes }, set) => ({
        set,
        protoform: null,
        daughters: this.#words(reflexes, this.#stems(reflexes)),
      })),
    )
  }

  columnsOf(reflexes: readonly Reflex[], protoform: Word | null = null): Columns {
    const stems = this.#stems(reflexes)
    // The order of the reflexes must not decide between alignments that are equally good.
    const words = this.#words(reflexes, stems).sort((one, other) => one.language - other.language)
    const aligned = alignDaughters(this.#scores, words).rows.toSorted(
      (one, other) => one.member - other.member,
    )
    const rows = aligned.map(({ member, language, cells }) => {
      let next = 0
      return { language, cells: cells.map((cell) => (cell.length > 0 ? stems[member]![next++]! : null)) }
    })
    return { rows, protoform }
  }

  /** Reduplication is undone, unless every reflex has it. */
  #stems(reflexes: readonly Reflex[]): (readonly Cell[])[] {
    const whole = reflexes.map(({ segments }) => cellsOf(segments))
    const undone = (words: readonly (readonly Cell[])[], shortest: number): (readonly Cell[])[] =>
      words.map((cells) =>
        withoutCopy(
          cells,
          cells.map(({ segment }) => this.#plainOf(segment)),
          shortest,
        ),
      )
    const single = undone(whole, shortestCopy)
    if (single.every((cells, row) => cells !== whole[row])) return whole
    // A repeated syllable counts only where half of the reflexes do without it, and one is as short as the rest.
    const short = undone(single, 2)
    const others = single.filter((cells, row) => cells === short[row])
    return short.map((cells, row) =>
      2 * others.length >= single.length && others.some(({ length }) => length <= cells.length)
        ? cells
        : single[row]!,
    )
  }

  #words(reflexes: readonly Reflex[], stems: readonly (readonly Cell[])[]): MemberWord[] {
    return reflexes.map(({ language }, member) => ({
      member,
      language,
      regular: true,
      kept: null,
      segments: stems[member]!.map(({ segment }) => this.#plainOf(segment)),
    }))
  }

  #plainOf(segment: string): string {
    if (!this.#plain.has(segment)) this.#plain.set(segment, unmarked(segment).plain)
    return this.#plain.get(segment)!
  }
}
