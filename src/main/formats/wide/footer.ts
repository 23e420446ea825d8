import { filledOf, isName, shareOf } from '../table/content.ts'
import type { Row, Table } from '../table/grid.ts'
import { isAboutLanguages } from '../table/header-words.ts'
import { headerKey } from '../table/headers.ts'
import { extraOf } from '../table/values.ts'

/** Whether a cell reads as a name, a citation or a number does, and not as a word. */
export const isDetail = (cell: string): boolean => isName(cell) || /^-?\d/.test(cell)

/** Rows such as Sources or Total at the foot of a table describe its languages. */
export function withoutFooter<Given extends Table>(table: Given): Given {
  const labelOf = ({ cells }: Row): string => cells[0] || (cells[1] ?? '')
  const isFooter = (row: Row): boolean =>
    (isAboutLanguages(labelOf(row)) || /^(source|totals?|sum|coverage)$/.test(headerKey(labelOf(row)))) &&
    shareOf(filledOf(row.cells.filter((cell) => cell !== labelOf(row))), isDetail) > 0.7
  const end = table.rows.findLastIndex((row) => !isFooter(row)) + 1
  const footer = table.rows.slice(end)
  if (end === 0 || footer.length === 0) return table
  return {
    ...table,
    rows: table.rows.slice(0, end),
    details: table.headers.map((_, column) =>
      extraOf([
        ...Object.entries(table.details[column] ?? {}),
        ...footer.map((row) => [labelOf(row), row.cells[column]!] as const),
      ]),
    ),
    notices: [
      ...table.notices,
      ...footer.map((row) => ({
        kind: 'changed' as const,
        row: row.number,
        message: `“${labelOf(row)}” was read as describing the languages.`,
      })),
    ],
  }
}
