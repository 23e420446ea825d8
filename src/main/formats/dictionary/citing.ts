// How the forms of an entry are cited.
import { loanWording } from '../../../core/loans/details.ts'
import { describePreform, readPreform } from '../../../core/preforms/preform.ts'
import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import type { Book } from './book.ts'
import { italic, joined, type Run, tidied } from './document.ts'
import type { Citation, Entry } from './entries.ts'
import { withCognatePart } from './forms.ts'
import { isSameGloss, quoted } from './glosses.ts'
import { reference } from './sources.ts'

/** What the label of a line has said of all its forms. */
type Said = 'loan' | 'doubtful'

export function byLanguage(book: Book, cited: readonly Citation[], entry: Entry, said?: Said): Run[] {
  return joined(
    [...Map.groupBy(cited, ({ language }) => language)].map(([language, forms]) => [
      italic(book.abbreviated(language)),
      '\u00A0',
      ...listed(book, forms, entry, said),
    ]),
    '; ',
  )
}

/** A form that is there twice, and differs in nothing but its gloss, is cited once with both. */
export function listed(book: Book, cited: readonly Citation[], entry: Entry, said?: Said): Run[] {
  const { fields } = book.settings
  const written = cited.map((each) => ({
    form: tidied([each.doubtful && said !== 'doubtful' ? '?' : '', ...spelled(each)]),
    gloss: each.form.gloss || entry.gloss,
    remarks: remarks(book, each, said),
  }))
  const alike =
    written.length > 1
      ? [...Map.groupBy(written, ({ form, remarks }) => JSON.stringify([form, remarks])).values()]
      : [written]
  return joined(
    alike.map((copies) => {
      const glosses = [...new Set(copies.map(({ gloss }) => gloss))].filter(Boolean)
      const isOwn = fields.glosses && glosses.some((gloss) => !isSameGloss(gloss, entry.gloss))
      return [...copies[0]!.form, isOwn ? ` ${quoted(glosses.join('; '))}` : '', ...copies[0]!.remarks]
    }),
    ', ',
  )
}

export function spelled(cited: Citation): Run[] {
  return withCognatePart(cited.text, cited.form.segments, cited)
}

export function labelsOf({ form, status, exception }: Citation, said?: Said): string[] {
  const loan = form.loan && loanWording(form).join('')
  return [
    status === 'draft' && (isUnreviewedDraft(form, { status }) ? 'unreviewed draft' : 'draft'),
    form.origin === 'model' && `proposed by ${form.originDetail || 'a model'}`,
    form.origin === 'model' && status === undefined && 'accepted',
    loan && said === 'loan' ? loan.replace(/^loan,? ?/, '') : loan,
    exception !== undefined && (exception ? `exception: ${exception}` : 'exception'),
  ].flatMap((label) => label || [])
}

/** A form's pre-form, its labels, and the source of one that is superseded. */
function remarks(book: Book, cited: Citation, said?: Said): Run[] {
  const { form, status } = cited
  const [preform, labels] = [readPreform(cited.preform), labelsOf(cited, said)]
  return [
    preform ? ` (${describePreform({ ...preform, language: book.abbreviated(preform.language) })})` : '',
    labels.length > 0 ? ` [${labels.join('; ')}]` : '',
    ...(status === 'superseded' && form.source ? [' (', reference(form.source), ')'] : []),
  ]
}
