import {
  type Columns,
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  type Notice,
  type RecordStatus,
  recordStatuses,
} from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import {
  type ColumnRole,
  layoutRoles,
  type ReadOptions,
  type TablePreview,
} from '../../../shared/import/preview.ts'
import { choose, findName, finishReading, likelyProto, previewRows, type Reading } from '../reading.ts'
import type { Entry } from '../../../core/lexicon/cell-entry.ts'
import { type ColumnReader, columnReader } from '../table/column.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { before, keptColumns, settleRoles, withColumn } from '../table/headers.ts'
import { codeOf, extraOf, readPart, withoutBlanks } from '../table/values.ts'
import { applyDecisions } from './decisions.ts'
import { englishGlosses } from './english.ts'
import { guessRole, languageName, protoInHeader } from './roles.ts'
import { transpose } from './transpose.ts'

/** A column that holds forms. */
interface FormColumn {
  column: number
  language: number
  reader: ColumnReader
  /** For a column of protoforms that no longer stand. */
  status: RecordStatus | undefined
  /** The column that gives its segments, or -1. */
  segmentsColumn: number
}

/** Reads a table with a row for each set and a column for each language, or the other way round. */
export function readWide(given: Table, layout: 'wide' | 'transposed', options: ReadOptions): Reading {
  const { table, languageExtras } =
    layout === 'wide' ? { table: given, languageExtras: null } : transpose(given)
  const { name, headers } = table
  const notices = [...table.notices]
  const guesses = headers.map((header, column) => guessRole(header, columnOf(table, column)))
  if (layout === 'transposed' || (headers[0] === '' && !guesses.includes('gloss'))) {
    guesses[0] = roleOfSetLabels(headers[0]!, columnOf(table, 0), guesses[0]!)
  }
  const english = englishGlosses(table, guesses)
  if (english >= 0 && !options.roles?.[english] && findName([headers[english]!], options.proto ?? '') < 0) {
    const hasGloss = guesses.includes('gloss')
    if (!hasGloss) guesses[english] = 'gloss'
    const message = hasGloss
      ? 'English was read as one of the languages. If it gives meanings, head it “English (kept)”.'
      : 'English was read as the gloss. If it is one of the languages, head it “English (language)”.'
    notices.push({ kind: 'warning', row: table.headerRow, message })
  }
  const roles = settleRoles(guesses, options.roles, layoutRoles.wide, ['language', 'segments'])
  const names = findLanguages(table, roles, notices)
  const marked = findName(names, protoInHeader(headers[roles.indexOf('status')] ?? '') ?? '')
  const target = options.proto === undefined ? marked : choose(names, options.proto, 'language', name)
  const dataset: Dataset = {
    languages: names.map((language) =>
      withoutBlanks({ name: language, extra: languageExtras?.get(language) }),
    ),
    target: target < 0 ? null : target,
    forms: [],
    sets: [],
  }
  const reviewed = marked >= 0 ? marked : names.indexOf(likelyProto(dataset) ?? '')
  const formColumns = findFormColumns(table, roles, names, reviewed)
  const rowNumber = (row: Row, column: number): number =>
    layout === 'wide' ? row.number : (given.rows[column - 1]?.number ?? given.headerRow)

  function formsIn(
    row: Row,
    { column, language, reader, segmentsColumn }: FormColumn,
    account: Notice[],
  ): (DatasetForm & Entry)[] {
    const number = rowNumber(row, column)
    const place = (): string => `${name}, row ${number}, ${names[language]}`
    const { forms, remarks } = reader.read(row.cells[column]!, row.cells[segmentsColumn] ?? '', place)
    for (const { kind, message } of remarks)
      account.push({
        kind,
        row: number,
        message: `${names[language]}${kind === 'skipped' ? ':' : ''} ${message}`,
      })
    return forms.map((form) => ({ language, ...form }))
  }

  const kept = keptColumns(headers, roles)
  const codes = new Set<string>()
  const givenCodes = new Set(table.rows.map(({ cells }) => codeOf(cells[roles.indexOf('id')] ?? '')))
  /** A set without an ID goes by its number, with a suffix if another row has that as its ID. */
  function numberOf(index: number): string {
    let code = String(index + 1)
    for (let copy = 2; givenCodes.has(code); copy++) code = `${index + 1}-${copy}`
    return code
  }
  for (const [index, row] of table.rows.entries()) {
    const cell = (role: ColumnRole): string => row.cells[roles.indexOf(role)] ?? ''
    const members: DatasetMember[] = []
    for (const formColumn of formColumns) {
      for (const { doubtful, exception, ...form } of formsIn(row, formColumn, notices)) {
        const member = {
          form: dataset.forms.push(form) - 1,
          ...(doubtful && { doubtful }),
          ...(exception !== undefined && { exception }),
        }
        members.push(formColumn.status ? { ...member, status: formColumn.status } : member)
      }
    }
    const protoforms = members.filter((member) => dataset.forms[member.form]!.language === reviewed)
    const { deferred, unread } = applyDecisions(cell('status'), cell('origin'), protoforms, dataset.forms)
    const set: DatasetSet = withoutBlanks({
      code: codeOf(cell('id')) || numberOf(index),
      gloss: cell('gloss'),
      note: cell('note'),
      part: readPart(cell('split'), `${name}, row ${rowNumber(row, roles.indexOf('split'))}`),
      deferred,
      extra: extraOf([...kept.map(({ header, column }) => [header, row.cells[column]!] as const), ...unread]),
      members,
    })
    if (codes.has(set.code)) {
      const message = `The ID ${set.code} is used twice. Both sets were kept.`
      notices.push({ kind: 'warning', row: rowNumber(row, roles.indexOf('id')), message })
    }
    codes.add(set.code)
    dataset.sets.push(set)
  }

  const formColumnAt = new Map(formColumns.map((formColumn) => [formColumn.column, formColumn]))
  const preview: TablePreview = {
    layout,
    columns: headers.map((header, column) => ({
      header,
      role: roles[column]!,
      segmented: formColumnAt.get(column)?.reader.conventions.spaces === 'segments',
    })),
    rows: table.rows.slice(0, previewRows).map((row) =>
      row.cells.map((text, column) => {
        const formColumn = formColumnAt.get(column)
        return {
          text,
          forms: formColumn ? formsIn(row, formColumn, []).map((form) => [...form.segments]) : [],
        }
      }),
    ),
  }
  const columns: Columns = {
    sets: [
      ...withColumn(roles, { gloss: 'gloss', note: 'note', part: 'split', deferred: 'status' }),
      ...kept.map(({ header }) => header),
    ],
    forms: [],
    ...(marked >= 0 && { statusOf: names[marked] }),
    members: [
      'set',
      ...withColumn(roles, { status: 'status', superseded: 'superseded', rejected: 'rejected' }),
    ],
    segmented: formColumns.flatMap(({ language, segmentsColumn }) =>
      segmentsColumn < 0 ? [] : names[language]!,
    ),
  }
  const isExport = roles.includes('status') && roles.includes('origin')
  return finishReading(name, { dataset, notices, preview, columns, isExport })
}

/** The first column labels the sets if the table is transposed, or if nothing else does and its corner is empty. */
function roleOfSetLabels(corner: string, labels: readonly string[], guess: ColumnRole): ColumnRole {
  if (corner !== '' && guess !== 'language' && guess !== 'extra') return guess
  return labels.every((label) => /^\d*$/.test(label)) ? 'id' : 'gloss'
}

function findLanguages(table: Table, roles: readonly ColumnRole[], notices: Notice[]): string[] {
  const names = new Set<string>()
  for (const [column, header] of table.headers.entries()) {
    const language = languageName(header, column)
    const warn = (message: string): number => notices.push({ kind: 'warning', row: table.headerRow, message })
    if (roles[column] === 'language') {
      if (names.has(language)) warn(`${language} has two columns. Both were read as forms of that language.`)
      names.add(language)
    } else if (
      header === '' &&
      roles[column] === 'extra' &&
      table.rows.some((row) => row.cells[column] !== '')
    ) {
      warn(`Column ${column + 1} has no header. It was kept, but not read as a language.`)
    }
  }
  if (names.size === 0) {
    throw new UserError(
      `${table.name}, row ${table.headerRow}: no column is a language. The header has ${table.headers.join(', ')}.`,
    )
  }
  checkLimit('languages', names.size, table.name)
  return [...names]
}

/** The columns of forms. Protoforms that no longer stand come last, so that none is a set's preferred form. */
function findFormColumns(
  table: Table,
  roles: readonly ColumnRole[],
  names: readonly string[],
  reviewed: number,
): FormColumn[] {
  const describe = (column: number, language: number): FormColumn => {
    const follows = roles[column + 1] === 'segments'
    const owner = follows ? before(table.headers[column + 1]!, 'segments') : null
    const belongs = follows && (owner === null || owner === table.headers[column])
    const named = table.headers.findIndex(
      (header, other) => roles[other] === 'segments' && before(header, 'segments') === table.headers[column],
    )
    return {
      column,
      language,
      reader: columnReader(columnOf(table, column), {}, 'wide'),
      status: recordStatuses.find((status) => status === roles[column]),
      segmentsColumn: belongs ? column + 1 : named,
    }
  }
  const columns = table.headers.flatMap((header, column) =>
    roles[column] === 'language' ? [describe(column, names.indexOf(languageName(header, column)))] : [],
  )
  const records = recordStatuses.filter((status) => roles.includes(status))
  if (records.length > 0 && reviewed < 0)
    throw new UserError(
      `${table.name} lists ${records.join(' and ')} protoforms. Name the proto-language that they belong to.`,
    )
  return [...columns, ...records.map((status) => describe(roles.indexOf(status), reviewed))]
}
