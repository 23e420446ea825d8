import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { DatasetForm, Notice } from '../../../core/lexicon/dataset.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import type { ColumnRole } from '../../../shared/import/preview.ts'
import { columnReader } from '../table/column.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { keptColumns } from '../table/headers.ts'
import { codeOf, extraOf, flagOf, originOf, statusOf, withoutBlanks } from '../table/values.ts'
import { alignmentFits } from '../wordlist.ts'
import { type Judgement, partialCodes } from './cognate-codes.ts'

export type Report = (kind: Notice['kind'], message: string) => void

type Placed = Judgement & { alignment?: Word }

/** The header under which our export keeps forms' own IDs, where they are not the numbers that LingPy needs. */
export const originalId = 'ORIGINAL_ID'

/** Makes the reader of a long table's rows. A row with segments is one form; one without may list variants. */
export function createFormReader(
  table: Table,
  roles: readonly ColumnRole[],
): (row: Row, language: number, report: Report) => DatasetForm[] {
  const codeColumn = table.headers.includes(originalId)
    ? table.headers.indexOf(originalId)
    : roles.indexOf('id')
  const kept = keptColumns(table.headers, roles).filter(({ column }) => column !== codeColumn)
  const reader = columnReader(
    roles.includes('form') ? columnOf(table, roles.indexOf('form')) : [],
    {},
    'long',
  )
  return (row, language, report) => {
    const cell = (role: ColumnRole): string => row.cells[roles.indexOf(role)] ?? ''
    const { forms, remarks } = reader.read(
      cell('form'),
      cell('segments'),
      () => `${table.name}, row ${row.number}`,
    )
    for (const { kind, message } of remarks) if (kind !== 'skipped') report(kind, message)
    const provenance = originOf(cell('origin'))
    const extra = [
      ...kept.map(({ header, column }) => [header, row.cells[column]!] as const),
      ['Status', statusOf(cell('status')) ? '' : cell('status')] as const,
      ['Origin', provenance ? '' : cell('origin')] as const,
    ]
    return forms.map(({ text, segments, note }) => {
      return withoutBlanks({
        language,
        text,
        segments,
        code: codeOf(row.cells[codeColumn] ?? ''),
        gloss: cell('gloss'),
        source: cell('source'),
        note: [note, cell('note')].filter(Boolean).join('; '),
        loan: flagOf(cell('loan')),
        ...provenance,
        extra: extraOf(extra),
      })
    })
  }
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
  const alignment = isNoForm(cells.alignment) ? undefined : cells.alignment.split(/\s+/)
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
