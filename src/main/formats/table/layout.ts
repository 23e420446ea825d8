import type { Layout } from '../../../shared/import/preview.ts'
import { longRoleOf } from '../long/roles.ts'
import { findName } from '../reading.ts'
import { columnOf, type Table } from './grid.ts'

/** The column that names the language of each row of a transposed table. */
export function labelColumn(table: Table): number {
  const column = table.headers.findIndex((header) => /^(language|doculect|taxon)s?$/i.test(header))
  const namesEachOnce =
    column > 0 && new Set(columnOf(table, column).filter(Boolean)).size === table.rows.length
  return namesEachOnce && longRoleOf(table.headers[0]!) !== 'languageName' ? column : 0
}

/** How a table is most likely arranged. `proto` is the proto-language, if the user has named it. */
export function guessLayout(table: Table, proto?: string): Layout {
  const roles = table.headers.map(longRoleOf)
  const languageColumn = roles.indexOf('languageName')
  if (languageColumn >= 0 && (roles.includes('form') || roles.includes('segments'))) {
    const recurs = new Set(columnOf(table, languageColumn)).size < table.rows.length
    if (recurs || roles.includes('cognates') || roles.includes('gloss') || roles.includes('id')) return 'long'
  }
  if (
    languageColumn < 0 &&
    roles.includes('segments') &&
    roles.includes('cognates') &&
    roles.includes('form')
  )
    return 'long'
  if (languageColumn === 0 || labelColumn(table) > 0) return 'transposed'
  const namesProto = (labels: readonly string[]): boolean =>
    proto === undefined
      ? labels.some((label) => /^([Pp]roto[\s_-]?\p{Lu}|Latin$)/u.test(label))
      : findName(labels, proto) >= 0
  const labels = columnOf(table, 0)
  const headsRows =
    labels.length < table.headers.length || labels.slice(0, 2).some((label) => longRoleOf(label) === 'gloss')
  return !namesProto(table.headers) &&
    namesProto(labels) &&
    (headsRows || proto !== undefined || table.headers[0] === '')
    ? 'transposed'
    : 'wide'
}
