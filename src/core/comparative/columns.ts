// Cognate sets in columns, as the reconstructor reads them.
import { learnCorrespondences } from '../alignment/learning.ts'
import type { Scores } from '../alignment/scores.ts'
import { alignDaughters, type MemberWord } from '../alignment/sets.ts'
import type { CognateSet, Reflex, Word } from '../lexicon/cognates.ts'
import { type Cell, Stems } from './stems.ts'

export interface Columns {
  /** One for each reflex. A cell is null for a gap. */
  rows: readonly { language: number; cells: readonly (Cell | null)[] }[]
  protoform: Word | null
}

/** About as many pairs of forms as the alignment learns from. */
const mostPairs = 20_000

/** Aligns the reflexes of any set, by the correspondences of the sets that it was made with. */
export class ColumnMaker {
  readonly #scores: Scores
  readonly #stems = new Stems()

  constructor(sets: readonly CognateSet[]) {
    const pairs = sets.reduce((all, { reflexes }) => all + reflexes.length ** 2 / 2, 0)
    const stride = Math.ceil(pairs / mostPairs)
    const sample = sets.filter((_, place) => place % stride === 0)
    this.#scores = learnCorrespondences(
      sample.map(({ reflexes }, set) => ({
        set,
        protoform: null,
        daughters: this.#words(reflexes, this.#stems.of(reflexes)),
      })),
    )
  }

  columnsOf(reflexes: readonly Reflex[], protoform: Word | null = null): Columns {
    const stems = this.#stems.of(reflexes)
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

  #words(reflexes: readonly Reflex[], stems: readonly (readonly Cell[])[]): MemberWord[] {
    return reflexes.map(({ language }, member) => ({
      member,
      language,
      regular: true,
      kept: null,
      segments: stems[member]!.map(({ segment }) => this.#stems.plain(segment)),
    }))
  }
}
