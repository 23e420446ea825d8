import { z } from 'zod'
import type { Hypothesis } from '../../core/hypotheses/hypothesis.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { SetName } from '../correspondences/contract.ts'
import { dictionaryFormats } from '../export/dictionary.ts'
import type { EditResult } from '../lexicon/contract.ts'
import { id, nothing, request, typed } from '../request.ts'
import { amendments } from './amendment.ts'

/** What one reconstruction costs, and what it explains. */
export interface Account {
  sounds: number
  laws: number
  /** The inherited reflexes that the laws derive, and those that they do not. */
  derived: number
  exceptions: number
  /** The protoforms that leave a place open. */
  open: number
  /** The sets whose reflexes are all derived. */
  explained: number
  /** For each amendment, why it is passed over, if it is. */
  problems: (string | null)[]
}

/** A set in which two reconstructions do not derive the same reflexes. */
export interface ContestedSet extends SetName {
  total: number
  /** `only` has the languages with a reflex that the other side does not derive. */
  sides: { protoform: Word; derived: number; only: number[] }[]
}

export interface Comparison {
  accounts: Account[]
  /** Those with a protoform and a reflex, and those of them whose protoforms differ. */
  sets: number
  differing: number
  contested: ContestedSet[]
}

/** The list from old form to new, as it is printed. */
export const concordance = z.strictObject({
  name: typed,
  amendments: z.array(typed).max(1000),
  forms: z.array(z.strictObject({ set: typed, before: typed, after: typed })).max(200_000),
})
export type Concordance = z.output<typeof concordance>

export const hypothesisRequests = {
  'hypotheses.list': request(nothing).answers<Hypothesis[]>(),
  /** The accepted reconstruction is the one without amendments. */
  'hypotheses.compare': request(z.tuple([amendments, amendments])).answers<Comparison>(),
  /** Laws for the protoforms as they are `under` a hypothesis. Nothing is stored. */
  'hypotheses.draft': request(z.strictObject({ under: amendments, language: id })).answers<string>(),
  /** Makes it the accepted reconstruction, as one step of the history. */
  'hypotheses.adopt': request(id).answers<EditResult>(),
  /** Answers with the path, or with null if none was chosen. */
  'hypotheses.print': request(z.strictObject({ concordance, format: z.enum(dictionaryFormats) })).answers<
    string | null
  >(),
}
