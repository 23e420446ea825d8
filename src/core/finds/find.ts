import type { HeldForm } from './holdings.ts'
import type { Target } from './language.ts'
import type { Link } from './meanings.ts'

/** A form that may belong to a set, or two sets that may be one. */
export interface Find {
  target: Target
  /** For two sets, a typical member of the `twin`, with the segments of its cognate part. */
  form: HeldForm
  twin: Target | null
  /** The log-odds from the sounds, the meaning and the languages of the set. */
  score: number
  /** The chance that one of the `trials` would match so well without being related: by sound alone, and with the meaning. */
  bySound: number
  chance: number
  trials: { count: number; of: 'forms' | 'sets' }
  link: Link | null
  isRefused: boolean
}

export const bestFirst = (one: Find, other: Find): number => other.score - one.score
