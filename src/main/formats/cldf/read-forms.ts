import { UserError } from '../../../core/errors.ts'
import type { Dataset, DatasetForm, DatasetMember, Notice, Part } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { ColumnRole, Question, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { previewRows } from '../reading.ts'
import type { Source } from '../source.ts'
import { columnReader, type ReadCell } from '../table/column.ts'
import type { Row } from '../table/grid.ts'
import { keptColumns } from '../table/headers.ts'
import { conventionQuestions } from '../table/questions.ts'
import { readTokens } from '../table/segmenting.ts'
import { extraOf, flagOf, originOf, readPart, statusOf, withoutBlanks } from '../table/values.ts'
import type { Citations } from './bibliography.ts'
import type { Concepts } from './read-concepts.ts'
import type { LanguageIndex } from './read-languages.ts'
import { findColumn, itemsOf, sourceOf, tokensOf, valueOf } from './records.ts'
import type { CldfColumn, CldfTable } from './tables.ts'
import { loanDetails, loanOf } from '../../../core/loans/details.ts'

/** What a row says of the memberships of one of its forms, whichever table makes those. */
export interface Marks extends Pick<DatasetMember, 'doubtful' | 'exception' | 'status'> {
  alignment?: string
  part?: Part
}

export interface FormRows {
  /** The indexes of a row's forms, by its ID. */
  byId: Map<string, number[]>
  /** The forms of each row that has cognate codes, with those. */
  coded: { forms: number[]; codes: string[] }[]
  /** By the index of the form. */
  marks: Map<number, Marks>
  /** The properties and the kept columns that the table has. */
  columns: string[]
  notices: Notice[]
  questions: Question[]
  /** With the forms' segments as they are by then. */
  preview: () => TablePreview
}

interface Context {
  dataset: Dataset
  languages: LanguageIndex
  concepts: Concepts
  citations: Citations
  options: ReadOptions
  progress: Source['progress']
}

const properties = ['segments', 'note', 'source', 'loan', ...loanDetails, 'origin'] as const

/** Adds the forms of a FormTable to the dataset. */
export function readForms(
  table: CldfTable,
  roles: readonly ColumnRole[],
  { dataset, languages, concepts, citations, options, progress }: Context,
): FormRows {
  const { columns, rows, path } = table
  const at: Partial<Record<ColumnRole, number>> = Object.fromEntries(
    roles.map((role, index) => [role, index]),
  )
  if (at.languageName === undefined)
    throw new UserError(`${path} has no column that names the language of each form.`)
  const columnFor = (role: ColumnRole): CldfColumn | undefined => columns[at[role] ?? -1]
  const cell = ({ cells }: Row, role: ColumnRole): string => (at[role] === undefined ? '' : cells[at[role]]!)
  const idAt = findColumn(table, 'id') >= 0 ? findColumn(table, 'id') : (at.id ?? -1)
  const [codeAt, wordingAt] = [findColumn(table, /^Original_ID$/), findColumn(table, /^Source_Citation$/)]
  const kept = keptColumns(
    columns.map(({ name }) => name),
    roles,
  ).filter(({ column }) => column !== codeAt && column !== wordingAt)

  const textOf = (row: Row): string => itemsOf(cell(row, 'form'), columnFor('form')).join('; ')
  const alignmentOf = (row: Row): string => tokensOf(cell(row, 'alignment'), columnFor('alignment'))
  const segmentsOf = (row: Row): string =>
    tokensOf(cell(row, 'segments'), columnFor('segments')) ||
    alignmentOf(row)
      .split(/\s+/)
      .filter((token) => !['-', '(', ')'].includes(token))
      .join(' ')
  const unsegmented = Map.groupBy(
    rows.filter((row) => segmentsOf(row) === ''),
    (row) => cell(row, 'languageName'),
  )
  const chosen = options.conventions?.[at.form ?? -1] ?? {}
  const readers = new Map(
    [...unsegmented].map(([language, own]) => [language, columnReader(own.map(textOf), chosen, 'long')]),
  )

  function entriesOf(row: Row, place: string): ReadCell {
    const [given, tokens] = [textOf(row), segmentsOf(row)]
    if (tokens === '') return readers.get(cell(row, 'languageName'))!.read(given, '', () => place)
    const text = given || tokens
    checkLimit('formLength', Math.max(text.length, tokens.length / 10), place)
    const { segments, warnings } = readTokens(tokens)
    return {
      forms: segments.length > 0 ? [{ text, segments }] : [],
      remarks: warnings.map((warning) => ({ kind: 'warning', message: `“${text}”: ${warning}` })),
    }
  }
  function meaningOf(row: Row, role: 'concept' | 'gloss', part: 'name' | 'concept'): string {
    const column = columnFor(role)
    const items = itemsOf(cell(row, role), column)
    const isReference = column?.term === 'parameterReference'
    return (isReference ? items.map((id) => concepts.meanings.get(id)?.[part] ?? id) : items).join('; ')
  }

  const [hasLanguages, strays] = [languages.ids.size > 0, new Set<string>()]
  /** Of the row's references to a language or a concept that its table lacks, those not yet reported. */
  function strayReferences(row: Row): string[] {
    const [language, column] = [cell(row, 'languageName'), columnFor('concept')]
    const isLinked = concepts.meanings.size > 0 && column?.term === 'parameterReference'
    const found = itemsOf(isLinked ? cell(row, 'concept') : '', column)
      .filter((id) => !concepts.meanings.has(id))
      .map((id) => `No parameter has the ID ${id}, so that was taken for the concept’s name.`)
    if (
      hasLanguages &&
      columnFor('languageName')!.term === 'languageReference' &&
      !languages.ids.has(language)
    )
      found.push(`No language has the ID ${language}, so that was taken for its name.`)
    return found.filter((message) => !strays.has(message) && strays.add(message))
  }

  const [byId, marks] = [new Map<string, number[]>(), new Map<number, Marks>()]
  const [coded, notices, shown]: [FormRows['coded'], Notice[], DatasetForm[][]] = [[], [], []]
  for (const [done, row] of rows.entries()) {
    if (done % 4096 === 0) progress?.(done / rows.length)
    const place = `${path}, row ${row.number}`
    const report = (kind: Notice['kind'], message: string): void =>
      void notices.push({ kind, row: row.number, message })
    const flag = (role: 'loan' | 'doubt'): boolean | undefined => {
      const value = cell(row, role) === '' ? false : flagOf(valueOf(cell(row, role), columnFor(role)))
      if (value === undefined)
        report('warning', `${columnFor(role)!.name}: “${cell(row, role)}” says neither yes nor no.`)
      return value
    }
    const [id = '', language] = [row.cells[idAt], cell(row, 'languageName')]
    if (id === '' || language === '')
      throw new UserError(
        `${place}: the row has no value for the CLDF property ${id === '' ? 'id' : 'languageReference'}.`,
      )
    const { forms: entries, remarks } = entriesOf(row, place)
    for (const { kind, message } of remarks) report(kind, message)
    if (entries.length === 0 && !remarks.some(({ kind }) => kind === 'skipped'))
      report('skipped', 'This row has no form.')

    for (const message of strayReferences(row)) report('warning', message)
    const concept = meaningOf(row, 'concept', 'concept')
    const indexes = entries.map((entry) => {
      const gloss = entry.gloss || meaningOf(row, 'gloss', 'name') || meaningOf(row, 'concept', 'name')
      const index = dataset.forms.length
      dataset.forms.push(
        withoutBlanks({
          language: languages.get(language),
          text: entry.text,
          segments: entry.segments,
          code: codeAt >= 0 && at.id === idAt ? row.cells[codeAt] : cell(row, 'id'),
          gloss,
          concept: concept === gloss ? '' : concept,
          source: citations.sourceFrom(
            sourceOf(cell(row, 'source'), columnFor('source')),
            row.cells[wordingAt] ?? '',
          ),
          note: [cell(row, 'note'), entry.note].filter(Boolean).join('; '),
          ...loanOf({
            loan: flag('loan') || entry.loan,
            donor: cell(row, 'donor'),
            sourceForm: cell(row, 'sourceForm'),
            stratum: cell(row, 'stratum'),
          }),
          ...originOf(cell(row, 'origin')),
          extra: extraOf(kept.map(({ header, column }) => [header, row.cells[column]!])),
        }),
      )
      const own: Marks = withoutBlanks({
        alignment: alignmentOf(row),
        doubtful: flag('doubt') || entry.doubtful,
        exception: cell(row, 'exception') || entry.exception,
        status: cell(row, 'status') === '' ? undefined : statusOf(cell(row, 'status')),
        part: cell(row, 'split') === '' ? undefined : readPart(cell(row, 'split'), place),
      })
      if (Object.keys(own).length > 0) marks.set(index, own)
      return index
    })
    if (shown.length < previewRows) shown.push(indexes.map((index) => dataset.forms[index]!))
    if (byId.has(id))
      report('warning', `The ID ${id} is used twice. Both rows were kept; its cognates go to the first.`)
    else byId.set(id, indexes)
    if (cell(row, 'cognates') !== '')
      coded.push({ forms: indexes, codes: itemsOf(cell(row, 'cognates'), columnFor('cognates')) })
  }

  const formAt = at.form ?? at.segments
  return {
    ...{ byId, coded, marks, notices },
    columns: [
      ...properties.filter((role) => roles.includes(role)),
      ...(roles.includes('concept') || roles.includes('gloss') ? ['gloss', 'concept'] : []),
      ...kept.map(({ header }) => header),
    ],
    questions:
      at.form === undefined ? [] : conventionQuestions(readers.values(), columns[at.form]!.name, at.form),
    preview: () => ({
      layout: 'long',
      declared: true,
      columns: columns.map(({ name }, index) => ({
        header: name,
        role: roles[index]!,
        segmented: roles[index] === 'segments',
        ...(index === at.form &&
          readers.size > 0 && { conventions: readers.values().next().value!.conventions }),
      })),
      rows: shown.map((forms, row) =>
        rows[row]!.cells.map((text, index) => ({
          text,
          forms: index === formAt ? forms.map(({ segments }) => [...segments]) : [],
        })),
      ),
    }),
  }
}
