import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { ColumnRole } from '../../../shared/import/preview.ts'
import type { Table } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'

const initialOf = (cell: string): string | undefined =>
  /\p{L}/u.exec(cell.normalize('NFD'))?.[0].toLowerCase()

/**
 * The column headed English, if it seems to give meanings; else -1.
 * As a daughter language it would be in IPA, or begin like some sister in a good share of the rows.
 */
export function englishGlosses({ headers, rows }: Table, roles: readonly ColumnRole[]): number {
  const english = headers.findIndex((header) => headerKey(header) === 'english')
  const sisters = [...roles.keys()].filter((column) => roles[column] === 'language' && column !== english)
  if (roles[english] !== 'language' || sisters.length < 2) return -1
  const sample = rows.slice(0, 2000).flatMap(({ cells }) => (isNoForm(cells[english]!) ? [] : [cells]))
  const spelled = sample.filter((cells) => /^(?=.*[a-z]{3})[ -~‘’]+$/i.test(cells[english]!))
  const resembles = (sister: number): boolean => {
    const pairs = sample.filter((cells) => !isNoForm(cells[sister]!))
    const alike = pairs.filter((cells) => initialOf(cells[sister]!) === initialOf(cells[english]!))
    return alike.length > pairs.length / 3 && alike.length > sample.length / 6
  }
  return spelled.length > 0.8 * sample.length && !sisters.some(resembles) ? english : -1
}
