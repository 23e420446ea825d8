import { type LoanDetail, type LoanDetails, loanDetails, loanOf } from '../../../core/loans/details.ts'
import type { Sql } from '../sql.ts'

export const loanColumns = {
  donor: 'donor',
  sourceForm: 'source_form',
  stratum: 'stratum',
} as const satisfies Record<LoanDetail, string>

export type LoanRow = { loan: number } & Record<(typeof loanColumns)[LoanDetail], string | null>

/** After a merge, a row may have details without the mark. They do not count then. */
export function loanIn({ loan, donor, source_form, stratum }: LoanRow): ReturnType<typeof loanOf> {
  return loan
    ? loanOf({ loan: true, donor: donor ?? '', sourceForm: source_form ?? '', stratum: stratum ?? '' })
    : {}
}

/** Stores what is given. A detail marks the form as a loan, and taking the mark off drops the details. */
export function changeLoan(sql: Sql, form: number, change: LoanDetails & { loan?: boolean }): void {
  if (change.loan === false)
    return void sql.run(
      'UPDATE forms SET loan = 0, donor = NULL, source_form = NULL, stratum = NULL WHERE id = ?',
      form,
    )
  if (loanOf(change).loan) sql.run('UPDATE forms SET loan = 1 WHERE id = ?', form)
  for (const detail of loanDetails) {
    const value = change[detail]?.trim()
    if (value !== undefined)
      sql.run(`UPDATE forms SET ${loanColumns[detail]} = ? WHERE id = ?`, value || null, form)
  }
}

/** The donors and the strata that loans have so far, the commonest first. */
export function loanTerms(sql: Sql): Record<'donors' | 'strata', string[]> {
  const used = (column: string): string[] =>
    sql.column(
      `SELECT ${column} FROM forms WHERE loan AND ${column} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1`,
    )
  return { donors: used('donor'), strata: used('stratum') }
}
