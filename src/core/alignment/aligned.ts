import type { Word } from '../lexicon/cognates.ts'

/** One member of an aligned set. */
export interface AlignedRow {
  /** The id of the membership. */
  member: number
  language: number
  /** One for each column: empty for a gap, and several segments where they are grouped. */
  cells: readonly Word[]
  /**
   * Whether it counts as evidence: it is no loan, declared exception, doubtful member or incomplete form,
   * and has no pre-form of its own.
   */
  regular: boolean
}

/** A cognate set in columns. Rejected protoforms are not part of it. */
export interface AlignedSet {
  /** The id of the set. */
  set: number
  /** The daughters' forms, each language's preferred one first. */
  rows: readonly AlignedRow[]
  /** The preferred accepted protoform, in the same columns. It never changes how the daughters align with each other. */
  protoform: AlignedRow | null
  /** For each column, whether the linguist has set it aside, as one does an affix. */
  aside: readonly boolean[]
  /** Whether it was imported or edited, and is therefore never realigned. */
  kept: boolean
}
