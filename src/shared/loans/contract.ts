import { z } from 'zod'
import type { SetName } from '../correspondences/contract.ts'
import { id, nothing, request } from '../request.ts'

/** What a form has dismissed when the linguist finds it to be no loan. */
export const loanProblem = 'May be a loan'

/** A sound that speaks for a loan. The counts are of the other sets in which the donor has `lent`. */
export interface LoanReason {
  found: string
  expected: string
  lent: string
  withExpected: number
  withFound: number
}

export interface DonorView {
  language: number
  /** Its word in the set; null if it has none. */
  text: string | null
  /** `lent` is what the donor has, or should have if it lacks the word. */
  cells: { found: string; expected: string; lent: string; tells: boolean }[]
  reasons: LoanReason[]
}

export interface OfferView extends SetName {
  member: number
  form: number
  language: number
  text: string
  /** The likeliest first. */
  donors: DonorView[]
  /** The set's other words, each with its languages. */
  cognates: { text: string; languages: number[] }[]
}

export const offerQuery = z.strictObject({
  refused: z.boolean().default(false),
  language: id.optional(),
  limit: z.int().positive().default(100),
})

export interface OfferList {
  total: number
  /** The likeliest first. */
  offers: OfferView[]
}

export const loanRequests = {
  'loans.terms': request(nothing).answers<Record<'donors' | 'strata', string[]>>(),
  'loans.offers': request(offerQuery).answers<OfferList>(),
}
