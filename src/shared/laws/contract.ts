import { z } from 'zod'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { Derivation } from '../../core/laws/derive.ts'
import type { LawProblem } from '../../core/laws/rule.ts'
import { id, nothing, request, word } from '../request.ts'

export type { Derivation, LawProblem }

/** A daughter's applied laws. `total` counts its inherited reflexes in sets with an accepted or draft protoform. */
export interface DaughterLaws {
  language: number
  text: string
  rules: number
  derived: number
  total: number
}

/** Which reflexes a trial lists. `fixed` and `broken` compare with the applied laws; `rule` is those of one line. */
export const trialLists = ['fixed', 'broken', 'missed', 'derived', 'rule'] as const
export type TrialList = (typeof trialLists)[number]

export interface TriedReflex {
  set: number
  name: string
  protoform: Word
  attested: Word
  derivation: Derivation
  right: boolean
  /** What the applied laws give, where that differs. */
  before: Word | null
}

/** What a text would do if it were applied. */
export interface Trial {
  /** For each rule, how many reflexes it changes, and how many of those come out right in the end. */
  rules: { line: number; changed: number; right: number }[]
  total: number
  counts: Record<TrialList, number>
  /** The first of the list that was asked for. */
  reflexes: TriedReflex[]
}

/** Longer than laws may be, so that the editor can point at the line that passes the limit. */
const text = z.string().max(1_000_000)

export const lawRequests = {
  'laws.daughters': request(nothing).answers<DaughterLaws[]>(),
  'laws.try': request(
    z.strictObject({
      language: id,
      text,
      list: z.enum(trialLists),
      line: z.int(),
      limit: z.int().positive(),
    }),
  ).answers<Trial | LawProblem>(),
  /** Text for the editor, empty if no change recurs. Nothing is stored. */
  'laws.draft': request(id).answers<string>(),
  'laws.apply': request(z.array(z.strictObject({ language: id, text })).min(1)).answers<void>(),
  /** For each protoform, its derivation in each daughter that has laws, by language id. */
  'laws.derive': request(z.strictObject({ protoforms: z.array(word).max(200) })).answers<
    Record<number, Derivation>[]
  >(),
}
