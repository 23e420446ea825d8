import { formatDelimited, parseCells, unprotect } from '../table/delimited.ts'
import { originOf, statusOf } from '../table/values.ts'
import { protoInHeader } from './roles.ts'

/**
 * Whether a text is a wide table as Urform exports it. Such a table has no room for a signature, so it must have the
 * export's columns, only Urform's words under Status and Origin, and the very quoting and line ends of an export.
 */
export function isWideExport(text: string, delimiter: ',' | '\t'): boolean {
  if (!/^\uFEFF?ID[,\t](Split[,\t])?Gloss[,\t]/.test(text)) return false
  const table = parseCells(text, 'The file', { delimiter, bom: true }).map((row) => row.map(unprotect))
  const [header = [], ...rows] = table
  const status = header.findIndex((_, at) => header[at + 1] === 'Origin' && header[at + 2] === 'Notes')
  const hasProto = protoInHeader(header[status] ?? '') !== undefined
  if (!hasProto && header[status] !== 'Status') return false
  const proto = header.indexOf('Gloss') + 1

  function isExported(row: string[]): boolean {
    if (row.length !== header.length) return false
    const words = row[status]!.split('; ').filter((word) => !['', 'deferred', 'unreviewed'].includes(word))
    if (words.length === 0) return row[status + 1] === '' && !(hasProto && row[proto])
    const [origin = ''] = row[status + 1]!.split('; ')
    return hasProto && words.every(statusOf) && originOf(origin) !== null
  }
  return rows.every(isExported) && formatDelimited(table, delimiter) === text
}
