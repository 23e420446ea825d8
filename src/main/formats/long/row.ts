import { irregularToken, isNoForm } from '../../../core/lexicon/cell.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { DatasetForm, Notice } from '../../../core/lexicon/dataset.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import type { ColumnRole, ReadOptions } from '../../../shared/import/preview.ts'
import { formCounter } from '../reading.ts'
import { type ColumnReader, columnReader, type ReadForm } from '../table/column.ts'
import { sampleOf } from '../table/content.ts'
import type { Row, Table } from '../table/grid.ts'
import { keptColumns } from '../table/headers.ts'
import { codeOf, extraOf, flagOf, joinNotes, originOf, statusOf, withoutBlanks } from '../table/values.ts'
import { alignmentFits } from '../wordlist.ts'
import { type Judgement, partialCodes } from './cognate-codes.ts'
import { loanOf } from '../../../core/loans/details.ts'

export type Report = (kind: Notice['kind'], message: string) => void

type Placed = Judgement & { alignment?: Word }

/** The header under which our export keeps forms' own IDs, where they are not the numbers that LingPy needs. */
export const originalId = 'ORIGINAL_ID'

/** A form with what its cell says of its membership. */
export type RowForm = { form: DatasetForm } & Pick<ReadForm, 'doubtful' | 'exception'>

export interface FormReader {
  /** One for each language. */
  readers: ColumnReader[]
  read(row: Row, language: number, report: Report): RowForm[]
}

/** Makes the reader of a long table's rows. A row with segments is one form; one without may list variants. */
export function createFormReader(
  table: Table,
  roles: readonly ColumnRole[],
  options: ReadOptions,
): FormReader {
  const at = Object.fromEntries(roles.map((role, column) => [role, column])) as Partial<
    Record<ColumnRole, number>
  >
  const cell = (row: Row, role: ColumnRole): string => row.cells[at[role] ?? -1] ?? ''
  const codeColumn = table.headers.includes(originalId)
    ? table.headers.indexOf(originalId)
    : roles.indexOf('id')
  const kept = keptColumns(table.headers, roles).filter(({ column }) => column !== codeColumn)
  const chosen = options.conventions?.[at.form ?? -1]
  const textsOf = (rows: readonly Row[]): string[] =>
    rows.flatMap((row) => (cell(row, 'segments') ? [] : cell(row, 'form')))
  const { spaces } = columnReader(sampleOf(textsOf(table.rows), 2000), chosen ?? {}, 'long').conventions
  const readers = new Map(
    [...Map.groupBy(table.rows, (row) => cell(row, 'languageName'))].map(([language, rows]) => [
      language,
      columnReader(textsOf(rows), { spaces, ...chosen }, 'long'),
    ]),
  )
  const count = formCounter(table.name)
  function read(row: Row, language: number, report: Report): RowForm[] {
    const { forms, remarks } = readers
      .get(cell(row, 'languageName'))!
      .read(cell(row, 'form'), cell(row, 'segments'), () => `${table.name}, row ${row.number}`)
    forms.forEach(count)
    for (const { kind, message } of remarks) if (kind !== 'skipped' || forms.length > 0) report(kind, message)
    const provenance = originOf(cell(row, 'origin'))
    const extra = extraOf([
      ['Section', row.section ?? ''],
      ...kept.map(({ header, column }) => [header, row.cells[column]!] as const),
      ['Status', statusOf(cell(row, 'status')) ? '' : cell(row, 'status')],
      ['Origin', provenance ? '' : cell(row, 'origin')],
    ])
    const meaning = cell(row, 'concept') || cell(row, 'gloss')
    return forms.map(
      ({ text, segments, note, loan, doubtful, exception, gloss = cell(row, 'gloss') || meaning }) => ({
        doubtful,
        exception,
        form: withoutBlanks({
          language,
          text,
          segments,
          code: codeOf(row.cells[codeColumn] ?? ''),
          gloss,
          concept: gloss === meaning ? '' : meaning,
          source: cell(row, 'source'),
          note: joinNotes(note, cell(row, 'note'), ...Object.values(row.comments ?? {})),
          ...loanOf({
            loan: loan || flagOf(cell(row, 'loan')),
            donor: cell(row, 'donor'),
            sourceForm: cell(row, 'sourceForm'),
            stratum: cell(row, 'stratum'),
          }),
          ...provenance,
          extra: extra && { ...extra },
        }),
      }),
    )
  }
  return { readers: [...readers.values()], read }
}

/**
 * Ties a row's judgements to the morphemes and the alignment of its form. `cells.codes` is the cell of partial
 * cognates, or null. A code for which there is no morpheme makes the whole form a doubtful member.
 */
export function placeMembers(
  form: DatasetForm,
  judgements: readonly Judgement[],
  cells: { codes: string | null; alignment: string },
  report: Report,
): Placed[] {
  if (judgements.length === 0) return []
  // An irregular sound loses its mark here if it has lost it among the segments.
  const isMarked = form.segments.some((token) => token.startsWith('!'))
  const columns = isMarked
    ? cells.alignment
    : cells.alignment.replace(irregularToken, (_, found: string) => found.replace(/^[Ø∅]$/, '-'))
  const alignment = isNoForm(cells.alignment) ? undefined : columns.split(/\s+/)
  if (alignment && !alignmentFits(alignment, form.segments)) {
    report(
      'warning',
      `The alignment “${cells.alignment}” does not fit the segments “${form.segments.join(' ')}”.`,
    )
  }
  if (cells.codes === null) return judgements.map((judgement) => ({ ...judgement, alignment }))
  const count = morphemes(form.segments).length
  const codes = partialCodes(cells.codes).length
  if (codes !== count)
    report(
      'warning',
      `“${form.text}”: the numbers of morphemes (${count}) and of cognate codes (${codes}) differ.`,
    )
  const aligned = morphemes(alignment ?? [])
  return judgements.flatMap<Placed>(({ morpheme = 0, ...judgement }, index) => {
    if (morpheme >= count) {
      const isMember = judgements.slice(0, index).some((earlier) => earlier.code === judgement.code)
      return isMember ? [] : [{ ...judgement, doubtful: true }]
    }
    return [
      {
        ...judgement,
        morpheme: count > 1 ? morpheme : undefined,
        alignment: aligned.length === count ? aligned[morpheme] : undefined,
      },
    ]
  })
}
