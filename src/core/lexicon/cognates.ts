/** A form as a list of segments. */
export type Word = readonly string[]

/** An attested descendant. `language` is a stable id, not a position in a list. */
export interface Reflex {
  language: number
  segments: Word
}

/** What a model may know of a set when it proposes. A language may occur several times, its main form first. */
export interface Evidence {
  reflexes: readonly Reflex[]
}

/** A cognate set as a model learns from it. */
export interface CognateSet extends Evidence {
  protoform: Word | null
}

export function countReflexes(sets: readonly { reflexes: readonly unknown[] }[]): number {
  return sets.reduce((total, { reflexes }) => total + reflexes.length, 0)
}

/** How a candidate accounts for one attested reflex. */
interface ReflexCheck {
  language: number
  /** The reflex that the candidate predicts; null where predictions were not asked for. */
  predicted: Word | null
  /** The log-probability of the attested reflex, given the candidate; null where the reranker has no use for it. */
  logLikelihood: number | null
}

/** What one daughter, on its own, makes of a candidate. */
export interface Vote {
  language: number
  /** The candidate's place in that daughter's list, from 1. */
  rank: number
  probability: number
}

/** A proposed protoform with the reasons for its place. Lists of them are ordered best first. */
export interface RankedCandidate {
  segments: Word
  /** Its place before reranking, from 1. */
  beamRank: number
  /** The reconstructor's log-probability. */
  beamScore: number
  /** The reranker's measure of how well it accounts for the reflexes. */
  reflexScore: number
  /** What it is ranked by; higher is better. */
  score: number
  /** One for each of the set's reflexes, in their order. */
  reflexes: ReflexCheck[]
  /** From a system whose daughters vote. A daughter that does not list the candidate is absent. */
  votes?: Vote[]
}
