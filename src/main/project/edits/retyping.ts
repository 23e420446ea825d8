import { isCorrection, type Written } from '../../../core/lexicon/corrections.ts'
import { type Reader, segmentsAfter } from '../../../core/lexicon/respelling.ts'
import type { Extent } from '../../../core/lexicon/extent.ts'
import type { Sql } from '../sql.ts'
import { isWhereEntered, readerForForm, retypeForm } from './forms.ts'

export interface StoredForm extends Written {
  form: number
}

/** Whether text typed over a form is still that word, in every set that has it. */
export function corrects(sql: Sql, old: StoredForm, text: string, read: Reader): boolean {
  const cognate = sql.all<Extent>(
    'SELECT morpheme, spans FROM memberships WHERE form_id = ? AND coalesce(morpheme, spans) NOTNULL',
    old.form,
  )
  return isCorrection(old, text, readerForForm(sql, old.form, read), cognate)
}

/** Gives a form a new text, and keeps the segments that this does not touch. One that is only transcribed keeps its origin. */
export function correctForm(sql: Sql, old: StoredForm, text: string, read: Reader): void {
  retypeForm(
    sql,
    old.form,
    text,
    segmentsAfter(old.text, old.segments, text, readerForForm(sql, old.form, read)),
  )
  if (isWhereEntered(sql, old.form))
    sql.run(`UPDATE forms SET origin = 'typed', origin_detail = '' WHERE id = ?`, old.form)
}
