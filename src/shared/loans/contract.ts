import { nothing, request } from '../request.ts'

export const loanRequests = {
  'loans.terms': request(nothing).answers<Record<'donors' | 'strata', string[]>>(),
}
