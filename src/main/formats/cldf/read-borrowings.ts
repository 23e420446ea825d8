import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import { loanDetails, loanOf } from '../../../core/loans/details.ts'
import { joinNotes } from '../table/values.ts'
import { foundIn, recordsOf } from './records.ts'
import type { CldfTable } from './tables.ts'

/** CLDF has no terms for a donor outside the dataset. The second names are those of the World Loanword Database. */
const finders = {
  target: 'targetFormReference',
  origin: 'sourceFormReference',
  comment: 'comment',
  source: 'source',
  donor: /^(Donor|Source_languoid)$/i,
  sourceForm: /^Source_(Form|word)$/i,
  stratum: /^Stratum$/i,
}

/** The properties of forms that a BorrowingTable has a place for. */
export function borrowingColumns(table: CldfTable | null): string[] {
  return table ? ['loan', ...loanDetails.filter((detail) => foundIn(table, finders).includes(detail))] : []
}

/** Marks the forms that a BorrowingTable lists as loans. `byId` has the forms of each row of the FormTable. */
export function readBorrowings(
  table: CldfTable | null,
  { forms, languages }: Dataset,
  byId: ReadonlyMap<string, readonly number[]>,
): Notice[] {
  const notices: Notice[] = []
  for (const { fields, place } of recordsOf(table, finders, [])) {
    const targets = byId.get(fields.target)
    if (!targets) {
      notices.push({
        kind: 'skipped',
        message: `${place}: no form has the ID “${fields.target}”, so this borrowing was left out.`,
      })
      continue
    }
    const origin = forms[byId.get(fields.origin)?.[0] ?? -1]
    if (fields.origin !== '' && !origin)
      notices.push({
        kind: 'warning',
        message: `${place}: no form has the ID “${fields.origin}”, which is given as the source of a loan.`,
      })
    const said = loanOf({
      loan: true,
      donor: fields.donor || (origin && languages[origin.language]!.name),
      sourceForm: fields.sourceForm || origin?.text,
      stratum: fields.stratum,
    })
    for (const form of targets.map((index) => forms[index]!)) {
      const isRival = loanDetails.some(
        (detail) => form[detail] && said[detail] && form[detail] !== said[detail],
      )
      const rival = ['Or from', said.donor, said.sourceForm, said.stratum && `(${said.stratum})`]
        .filter(Boolean)
        .join(' ')
      if (!isRival) Object.assign(form, said)
      const cited = fields.source === form.source ? '' : fields.source
      const notes = [isRival ? rival : '', fields.comment, cited && `Loan according to ${cited}`]
      if (notes.some(Boolean)) form.note = joinNotes(form.note, ...notes)
    }
  }
  return notices
}
