import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import { bold, italic, joined, type Paragraph, type Run } from './document.ts'
import { type Citation, citationsOf, type Entry } from './entries.ts'
import { withCognatePart } from './forms.ts'
import { reference } from './sources.ts'
import { loanWording } from '../../../core/loans/details.ts'
import { describePreform, readPreform } from '../../../core/preforms/preform.ts'

export function anchorOf({ number }: Entry): string {
  return `entry${number}`
}

/** The headword with its homonym number, `weight` being how it is set. */
export function headwordOf({ headword, homonym }: Entry, weight: (text: string) => Run = String): Run[] {
  if (headword === null) return []
  return [weight(headword), ...(homonym ? [{ text: String(homonym), style: 'subscript' as const }] : [])]
}

/** An entry as it is printed. `extraLines` follow the reflexes, and `sources` come last. */
export function article(entry: Entry, extraLines: readonly Run[][], sources: Run[]): Paragraph[] {
  const details = [
    byLanguage('From ', entry.ancestral, entry),
    byLanguage('Lower protoforms: ', entry.lower, entry),
    byLanguage('', entry.reflexes, entry),
    byLanguage('Compare ', entry.compared, entry),
    labelled('Also reconstructed as', entry.rivals, entry),
    labelled(entry.protoform ? 'Supersedes' : 'Superseded:', entry.superseded, entry),
    labelled('Rejected:', entry.rejected, entry),
    ...extraLines,
    sources,
  ]
  return [
    { kind: 'entry', anchor: anchorOf(entry), runs: headLine(entry) },
    ...details.filter((runs) => runs.length > 0).map((runs): Paragraph => ({ kind: 'detail', runs })),
  ]
}

function headLine(entry: Entry): Run[] {
  const { set, number, protoform, proposed, gloss } = entry
  const model = set.proposal?.model
  const standing = [
    ...(proposed ? [`unreviewed proposal${model ? ` by ${model}` : ''}`] : []),
    ...(set.deferred ? ['deferred'] : []),
  ]
  const pieces: Run[][] = [
    [`${number}.`],
    [protoform?.doubtful ? '?' : '', ...headwordOf(entry, bold)],
    protoform && isPartial(protoform) ? ['(in ', ...spelled(protoform), ')'] : [],
    gloss ? [entry.headword === null ? bold(`‘${gloss}’`) : `‘${gloss}’`] : [],
    protoform ? remarks(protoform, gloss) : [],
    standing.length > 0 ? [`[${standing.join('; ')}]`] : [],
    [`(set\u00A0${set.code})`],
  ]
  return joined(
    pieces.filter((runs) => runs.some(Boolean)),
    ' ',
  )
}

function byLanguage(label: string, cited: readonly Citation[], entry: Entry): Run[] {
  const languages = [...Map.groupBy(cited, ({ language }) => language)].map(([language, forms]) => [
    italic(language),
    '\u00A0',
    ...listed(forms, entry),
  ])
  return languages.length === 0 ? [] : [label, ...joined(languages, '; ')]
}

function labelled(label: string, forms: readonly Citation[], entry: Entry): Run[] {
  return forms.length === 0 ? [] : [`${label} `, ...listed(forms, entry)]
}

function listed(forms: readonly Citation[], { gloss }: Entry): Run[] {
  return joined(
    forms.map((cited) => {
      const after = remarks(cited, gloss)
      return [cited.doubtful ? '?' : '', ...spelled(cited), after.length > 0 ? ' ' : '', ...after]
    }),
    ', ',
  )
}

function spelled(cited: Citation): Run[] {
  return withCognatePart(cited.text, cited.form.segments, cited)
}

/** A form's own gloss, where it is not the entry's, its pre-form, its labels, and the source of one that is superseded. */
function remarks({ form, status, exception, preform }: Citation, gloss: string): Run[] {
  const own = readPreform(preform)
  const labels = [
    status === 'draft' && (isUnreviewedDraft(form, { status }) ? 'unreviewed draft' : 'draft'),
    form.origin === 'model' && `proposed by ${form.originDetail || 'a model'}`,
    form.origin === 'model' && status === undefined && 'accepted',
    form.loan && loanWording(form).join(''),
    exception !== undefined && (exception ? `exception: ${exception}` : 'exception'),
  ].filter(Boolean)
  const text = [
    form.gloss && form.gloss !== gloss && `‘${form.gloss}’`,
    own && `(${describePreform(own)})`,
    labels.length > 0 && `[${labels.join('; ')}]`,
    status === 'superseded' && form.source && `(${reference(form.source)})`,
  ].filter(Boolean)
  return text.length > 0 ? [text.join(' ')] : []
}

/** The working notes on an entry's set and forms. */
export function noteLines(entry: Entry): Run[][] {
  const own = (entry.set.note ?? '').split(/[\r\n]+/).filter((line) => line.trim() !== '')
  return [
    ...own.map((line, index) => [index === 0 ? 'Note: ' : '', line]),
    ...citationsOf(entry).flatMap(({ language, text, form }) =>
      form.note ? [['On ', italic(language), ` ${text}: ${form.note}`]] : [],
    ),
  ]
}
