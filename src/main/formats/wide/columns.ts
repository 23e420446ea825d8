import { type RecordStatus, recordStatuses } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import {
  type ColumnRole,
  companionRoles,
  layoutRoles,
  type Question,
  type ReadOptions,
} from '../../../shared/import/preview.ts'
import { type ColumnReader, columnReader } from '../table/column.ts'
import { filledOf, isNumber, sampleOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { settleRoles } from '../table/headers.ts'
import { scoresColumn } from './codes.ts'
import { ownersOf, withCompanions } from './companions.ts'
import { askAboutUnnamed, setOthersAside } from './other-columns.ts'
import { guessRole, isExportTable, languageName } from './roles.ts'

/** The role of each column of a wide table. In Urform's own export, the headers alone tell. */
export function findRoles(
  table: Table,
  isTurned: boolean,
  options: ReadOptions,
): { roles: ColumnRole[]; questions: Question[]; isExport: boolean } {
  const { headers } = table
  const sample = { ...table, rows: sampleOf(table.rows, 400) }
  const isBare = headers.every((header, column) => header === '' || options.names?.[column] !== undefined)
  let guesses = headers.map((header, column) => {
    const cells = columnOf(table, column)
    return guessRole(header || (isBare && filledOf(cells).length > 0 ? 'Unnamed' : ''), cells)
  })
  const isExport = isExportTable(table)
  const labels = filledOf(columnOf(sample, 0))
  const isNumbering =
    labels.length > 0 &&
    new Set(labels).size > labels.length / 2 &&
    labels.every((label) => isNumber(label.replace(/^[A-Z]/, '')))
  if (['language', 'extra'].includes(guesses[0]!) && !isExport) {
    if (
      isNumbering &&
      !guesses.includes('id') &&
      (isTurned || ['', 'word'].includes(headers[0]!.toLowerCase()))
    )
      guesses[0] = 'id'
    else if (isTurned || (headers[0] === '' && !isBare))
      guesses[0] = guesses.includes('gloss') && !isTurned ? 'extra' : 'gloss'
  }
  if (isTurned && guesses[0] !== 'id' && labels.length === 0) guesses[0] = 'extra'
  const questions: Question[] = []
  if (!isExport) {
    guesses = withCompanions(
      sample,
      guesses.map((guess, column) => options.roles?.[column] ?? guess),
      options.codes,
    )
    const scores =
      (options.codes ?? 'column') === 'column' && !guesses.includes('cognates')
        ? scoresColumn(sample, guesses)
        : -1
    if (scores >= 0) guesses[scores] = 'scores'
    questions.push(...setOthersAside(sample, guesses, options))
  }
  const roles = settleRoles(guesses, options.roles, layoutRoles.wide, ['language', ...companionRoles])
  // A companion of no language is only kept.
  for (const [column, owner] of ownersOf(headers, roles).entries())
    if (owner < 0 && companionRoles.some((role) => role === roles[column])) roles[column] = 'extra'
  return { roles, questions: [...questions, ...askAboutUnnamed(table, roles, options)], isExport }
}

/** The names of the languages. One may have several columns. */
export function findLanguages({ name, headers, headerRow }: Table, roles: readonly ColumnRole[]): string[] {
  const names = headers.flatMap((header, column) =>
    roles[column] === 'language' ? languageName(header, column) : [],
  )
  if (names.length === 0)
    throw new UserError(
      `${name}, row ${headerRow}: no column is a language. The header has ${headers.join(', ')}.`,
    )
  checkLimit('languages', new Set(names).size, name)
  return names
}

/** A column that holds forms. */
export interface FormColumn {
  column: number
  language: number
  reader: ColumnReader
  /** For a column of protoforms that no longer stand. */
  status: RecordStatus | undefined
  companions: Partial<Record<ColumnRole, number>>
}

/** Protoforms that no longer stand come last, so that none is a set's preferred form. They are in the language `reviewed`. */
export function findFormColumns(
  table: Table,
  roles: readonly ColumnRole[],
  names: readonly string[],
  reviewed: number,
  options: ReadOptions,
): FormColumn[] {
  const owned = Map.groupBy(ownersOf(table.headers, roles).entries(), ([, owner]) => owner)
  const describe = (column: number, language: number): FormColumn => ({
    column,
    language,
    reader: columnReader(columnOf(table, column), options.conventions?.[column] ?? {}, 'wide'),
    status: recordStatuses.find((status) => status === roles[column]),
    companions: Object.fromEntries(
      (owned.get(column) ?? []).toReversed().map(([other]) => [roles[other], other]),
    ),
  })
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
