/** Where a loan is from. Only a form that is marked as a loan has these. */
export interface LoanDetails {
  /** The name of the lending language, which need not be one of the project's. */
  donor?: string
  /** The word in that language. */
  sourceForm?: string
  /** The layer of borrowing, in the linguist's own words. */
  stratum?: string
}

export const loanDetails = ['donor', 'sourceForm', 'stratum'] as const
export type LoanDetail = (typeof loanDetails)[number]

export const loanDetailNames: Record<LoanDetail, string> = {
  donor: 'donor',
  sourceForm: 'source form',
  stratum: 'stratum',
}

/** The mark and the details that are not empty. Any detail makes a form a loan. */
export function loanOf(said: LoanDetails & { loan?: boolean }): LoanDetails & { loan?: true } {
  const given = loanDetails.flatMap((detail) => (said[detail]?.trim() ? [[detail, said[detail].trim()]] : []))
  return said.loan || given.length > 0 ? { loan: true, ...(Object.fromEntries(given) as LoanDetails) } : {}
}

/** “loan from Spanish caballo, stratum: colonial”, in three pieces, of which the second is the source form. */
export function loanWording({ donor, sourceForm = '', stratum }: LoanDetails): [string, string, string] {
  const start = ['loan', (donor || sourceForm) && 'from', donor].filter(Boolean).join(' ')
  return [sourceForm ? `${start} ` : start, sourceForm, stratum ? `, stratum: ${stratum}` : '']
}
