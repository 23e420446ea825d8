import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate'
import type { Cell } from 'hucre'
import { writeXlsx } from 'hucre/xlsx'
import { UserError } from '../../../../core/errors.ts'

const excel = { rows: 1_048_576, columns: 16_384, characters: 32_767 }

/** In a workbook's XML, _x0041_ means "A" unless its underscore is escaped. */
const escaped = (text: string): string => text.replace(/_(?=x[0-9A-Fa-f]{4}_)/g, '_x005F_')

/** A workbook of one sheet in which every cell is text, and stays text when it is edited. A stamp's column is hidden. */
export async function formatWorkbook(
  rows: readonly string[][],
  path: string,
  isStamped = false,
): Promise<Uint8Array> {
  const [headers = []] = rows
  if (
    rows.length > excel.rows ||
    headers.length > excel.columns ||
    rows.some((row) => row.some((cell) => cell.length > excel.characters))
  ) {
    throw new UserError(
      `Cannot write ${path}: the table or one of its cells is too large for Excel. Export it as CSV.`,
    )
  }
  const heading = { style: { numFmt: '@', font: { bold: true, name: 'Calibri', size: 11 } } }
  const cells = new Map<string, Partial<Cell>>()
  for (const [index, row] of rows.entries()) {
    for (const [column, text] of row.entries()) {
      // The library would store the text #N/A as an error.
      const asText = text.startsWith('#') ? { richText: [{ text: escaped(text) }] } : undefined
      if (index === 0 || asText) cells.set(`${index},${column}`, { ...(index === 0 && heading), ...asText })
    }
  }
  const bytes = await writeXlsx({
    properties: { creator: 'Urform', lastModifiedBy: 'Urform' },
    sheets: [
      {
        name: 'Lexicon',
        freezePane: { rows: 1 },
        columns: headers.map((_, column) => ({
          width: column === 0 ? 8 : 18,
          hidden: isStamped && column === headers.length - 1,
          style: { numFmt: '@' },
        })),
        rows: rows.map((row) => row.map((text) => escaped(text) || null)),
        cells,
      },
    ],
  })
  // A stamped workbook is packed again when it is sealed.
  return zipSync(withTextColumns(unzipSync(bytes)), { level: isStamped ? 0 : 6 })
}

/** The library styles only the cells that exist. In a row that the user adds, `-ka` would become a formula. */
function withTextColumns(parts: Unzipped): Unzipped {
  const name = 'xl/worksheets/sheet1.xml'
  const xml = strFromU8(parts[name]!)
  const style = /<c r="A2"[^>]* s="(\d+)"/.exec(xml)?.[1]
  if (style === undefined) return parts
  return { ...parts, [name]: strToU8(xml.replaceAll('<col ', `<col style="${style}" `)) }
}
