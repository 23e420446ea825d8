import type { RankedCandidate, Reflex, Word } from '../lexicon/cognates.ts'

/** A proposed protoform, without its account of each reflex. */
type ScoredCandidate = Omit<RankedCandidate, 'reflexes'>

interface ScoredReflex extends Reflex {
  /** What the model predicts for this language from the known protoform; null where it was not asked. */
  predicted: Word | null
}

/** What a run made of one held-out set. */
export interface SetResult {
  id: number
  code: string
  gloss: string
  /** The known protoform. */
  gold: Word
  /** The attested reflexes. A language may occur several times, its main form first. */
  reflexes: readonly ScoredReflex[]
  /** All that were ranked, best first. */
  candidates: readonly ScoredCandidate[]
}

/** What a finished run keeps, as plain data. It stays true when the project changes. */
export interface RunResult {
  /** The name of each language that occurs in `sets`, in the project's order. */
  languages: readonly { id: number; name: string }[]
  sets: readonly SetResult[]
}

/** One training and its scoring. */
export interface Run extends RunResult {
  id: number
  /** Names the settings. Runs that differ only in seed or fold share it, and no others do. */
  group: string
  seed: number
  /** Its place in a cross-validation, from 1; null where one part of a split was scored. */
  fold: number | null
  /** Equal for runs that saw the same data. */
  dataHash: string
  /** Names the division of the data and the part that was scored. All folds of one division share it. */
  split: string
}
