// The rows of a wide table with their forms, before those are put into sets.
import type { DatasetForm, DatasetMember, Notice } from '../../../core/lexicon/dataset.ts'
import type { ColumnRole } from '../../../shared/import/preview.ts'
import { formCounter } from '../reading.ts'
import type { ReadForm } from '../table/column.ts'
import { filledOf } from '../table/content.ts'
import type { Row } from '../table/grid.ts'
import { codeOf, joinNotes, withoutBlanks } from '../table/values.ts'
import type { FormColumn } from './columns.ts'
import type { Turned } from './transpose.ts'

/** A form, and what its cell says of its membership. */
export interface Word {
  form: DatasetForm
  marks: Omit<DatasetMember, 'form'>
  /** The codes of the sets that it was put into. */
  sets?: string[]
}

export interface FormCell extends FormColumn {
  words: Word[]
}

export interface WideRow {
  row: Row
  id: string
  gloss: string
  note: string
  commentary: string
  /** Whether it only adds forms to the row above, with which it shares merged cells. */
  continues: boolean
  cells: FormCell[]
}

/** A table with the meaning of its columns settled. */
export interface Wide {
  table: Turned
  roles: readonly ColumnRole[]
  names: readonly string[]
  formColumns: readonly FormColumn[]
  notices: Notice[]
  isExport: boolean
}

/** The row of the file that a cell is in. */
export const sourceRow = ({ sourceRows }: Turned, row: Row, column: number): number =>
  sourceRows?.[column] ?? row.number

export function* readRows({ table, roles, names, formColumns, notices }: Wide): Generator<WideRow> {
  const [id, gloss] = [roles.indexOf('id'), roles.indexOf('gloss')]
  const [note, commentary] = [roles.indexOf('note'), roles.indexOf('commentary')]
  const count = formCounter(table.name)
  for (const [index, row] of table.rows.entries()) {
    if (index % 1024 === 0) table.progress?.(index / table.rows.length)
    const continues = index > 0 && continuesRow(row, table.rows[index - 1]!, [id, gloss], formColumns)
    const isOwn = (column: number): boolean => !continues || !row.inherited!.includes(column)
    const cells = formColumns.map((formColumn): FormCell => {
      const { column, language, reader, companions, status } = formColumn
      const beside = (role: ColumnRole): string => row.cells[companions[role] ?? -1] ?? ''
      const number = sourceRow(table, row, column)
      const place = (): string => `${table.name}, row ${number}, ${names[language]}`
      const { forms, remarks } = reader.read(
        isOwn(column) ? row.cells[column]! : '',
        beside('segments'),
        place,
      )
      forms.forEach(count)
      for (const { kind, message } of remarks)
        notices.push({
          kind,
          row: number,
          message: `${names[language]}${kind === 'skipped' ? ':' : ''} ${message}`,
        })
      const words = forms.map(({ doubtful, exception, preform, ...form }: ReadForm, at): Word => ({
        form: withoutBlanks({
          language,
          ...form,
          gloss: form.gloss ?? shareOut(beside('formGloss'), forms.length)[at],
          note: joinNotes(form.note, beside('formNote'), row.comments?.[column]),
          source: beside('source'),
        }),
        marks: {
          ...(doubtful && { doubtful }),
          ...(exception !== undefined && { exception }),
          ...(preform && { preform }),
          ...(status && { status }),
        },
      }))
      return { ...formColumn, words }
    })
    const remarks = Object.entries(row.comments ?? {}).flatMap(([column, text]) =>
      cells.some((cell) => cell.column === Number(column) && cell.words.length > 0) ? [] : text,
    )
    yield {
      row,
      id: codeOf(row.cells[id] ?? ''),
      gloss: row.cells[gloss] ?? '',
      note: joinNotes(isOwn(note) ? row.cells[note] : '', ...remarks),
      commentary: (isOwn(commentary) && row.cells[commentary]) || '',
      continues,
      cells,
    }
  }
}

/** A gloss for each form of a cell: its own if semicolons part as many, else the whole text. */
function shareOut(glosses: string, forms: number): string[] {
  const parts = forms > 1 ? glosses.split(/\s*;\s*/) : []
  return parts.length === forms ? parts : Array<string>(forms).fill(filledOf([glosses])[0] ?? '')
}

/** A merged gloss alone may span several sets, unless all that the row adds is one more form for a language. */
function continuesRow(
  { cells, inherited }: Row,
  above: Row,
  labels: readonly number[],
  formColumns: readonly FormColumn[],
): boolean {
  if (
    !inherited ||
    labels.some((column) => column >= 0 && cells[column] !== '' && !inherited.includes(column))
  )
    return false
  const filled = formColumns.filter(({ column }) => filledOf([cells[column]!]).length > 0)
  return (
    inherited.includes(labels[0]!) ||
    filled.some(({ column }) => inherited.includes(column)) ||
    (filled.length === 1 && filledOf([above.cells[filled[0]!.column]!]).length > 0)
  )
}
