import { strFromU8, strToU8, type Unzipped, zipSync } from 'fflate'
import type { Sheet, Workbook } from 'hucre'
import { readOds } from 'hucre/ods'
import { readXls, readXlsx } from 'hucre/xlsx'
import { UserError } from '../../../../core/errors.ts'
import { checkLimit } from '../../../../core/limits.ts'
import { unpack } from '../../archive.ts'

export type WorkbookKind = 'xlsx' | 'ods' | 'xls'

/** The sheets of a workbook, as the library gives them. */
export async function openWorkbook(kind: WorkbookKind, bytes: Uint8Array, path: string): Promise<Sheet[]> {
  try {
    return (await openers[kind](bytes, path)).sheets
  } catch (error) {
    if (error instanceof UserError) throw error
    const cause = error instanceof Error ? error.message : ''
    if (/cells\)?, over the \d+ limit/.test(cause)) checkLimit('cells', Infinity, path)
    const name = kind === 'ods' ? 'an OpenDocument spreadsheet' : 'an Excel workbook'
    throw new UserError(`${path} cannot be read as ${name}. Open it, and save it as XLSX or as CSV UTF-8.`)
  }
}

const lockedWorkbook = (path: string): UserError =>
  new UserError(`${path} is protected by a password. Save a copy without one.`)

/** Archives are packed again from their checked parts, so that the library cannot unpack more than the limit. */
function repacked(parts: Unzipped, path: string): Uint8Array {
  const xml = Object.entries(parts).filter(([name]) => name.endsWith('.xml'))
  checkLimit(
    'workbookBytes',
    xml.reduce((sum, [, { length }]) => sum + length, 0),
    path,
  )
  return zipSync(parts, { level: 0 })
}

const textOf = (parts: Unzipped, name: string): string => (parts[name] ? strFromU8(parts[name]) : '')

function rewrite(parts: Unzipped, name: string, change: (xml: string) => string): void {
  const xml = textOf(parts, name)
  const changed = change(xml)
  if (changed !== xml) parts[name] = strToU8(changed)
}

const openers: Record<WorkbookKind, (bytes: Uint8Array, path: string) => Promise<Workbook>> = {
  xlsx(bytes, path) {
    const parts = unpack(bytes, path)
    for (const name of Object.keys(parts)) {
      if (/^xl\/(drawings|charts|media|pivot\w+|externalLinks)\//.test(name)) delete parts[name]
      else if (/^xl\/worksheets\/[^/]+\.xml$/.test(name)) rewrite(parts, name, withoutBlankCells)
    }
    const relations = textOf(parts, 'xl/_rels/workbook.xml.rels')
    rewrite(parts, 'xl/workbook.xml', (xml) => withWorksheetsOnly(xml, relations))
    return readXlsx(repacked(parts, path), { readStyles: true })
  },

  ods(bytes, path) {
    const parts = unpack(bytes, path)
    if (textOf(parts, 'META-INF/manifest.xml').includes(':encryption-data')) throw lockedWorkbook(path)
    if (!/^application\/vnd\.oasis\.opendocument\.spreadsheet/.test(textOf(parts, 'mimetype'))) {
      throw new UserError(
        `${path} is an OpenDocument file, but no spreadsheet. Save its table as XLSX or as CSV UTF-8.`,
      )
    }
    rewrite(parts, 'content.xml', plainContent)
    return readOds(repacked(parts, path))
  },

  xls(bytes, path) {
    // The record FILEPASS follows the one that opens the workbook. The library would read on, and give noise.
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    const start = file.indexOf('0908100000060500', 0, 'hex')
    if (start >= 0 && /^(86000000)?2f00/.test(file.toString('hex', start + 20, start + 26)))
      throw lockedWorkbook(path)
    return readXls(bytes)
  },
}

/** Blank cells with a colour or border can reach to the sheet's last row, and the library would make room for all. */
function withoutBlankCells(xml: string): string {
  const hasCellsWithoutAddress = /<c(?! r=)[ />]/.test(xml)
  return hasCellsWithoutAddress ? xml : xml.replace(/<c r="\w+"[^<>]*\/>/g, '')
}

/** The library refuses a workbook in which a chart has a tab of its own. */
function withWorksheetsOnly(xml: string, relations: string): string {
  const others = (relations.match(/<Relationship\s[^<>]*>/g) ?? [])
    .filter((relation) => !/\/worksheet["']/.test(relation))
    .map((relation) => /\sId=["']([^"']*)/.exec(relation)?.[1])
  return xml.replace(/<(?:\w+:)?sheet\s[^<]*?:id=["']([^"']*)[^<]*?\/>/g, (sheet, id: string) =>
    others.includes(id) ? '' : sheet,
  )
}

function plainContent(xml: string): string {
  return (
    xml
      // The library passes over rows that are grouped, or repeated on each printed page.
      .replace(/<\/?table:table-(?:header-rows|row-group|rows)(?:\s[^<>]*)?>/g, '')
      // It makes room for blank cells that have a style.
      .replace(/(<table:table-cell\s[^<>]*?)table:style-name="[^"]*"/g, '$1')
      // A number without its type is read as it is displayed.
      .replace(/ \w+:value-type="(?:float|percentage|currency|time)"(?=[^<>]*>\s*<text:p)/g, '')
  )
}
