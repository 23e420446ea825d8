import { checkLimit } from '../../../core/limits.ts'
import { filledOf, isCode, sampleOf, shareOf, varietyOf } from '../table/content.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { isHeaderLike } from '../table/header-rows.ts'
import { isAboutLanguages } from '../table/header-words.ts'
import { joinHeader } from '../table/joined-header.ts'
import { labelColumn } from '../table/layout.ts'
import { extraOf } from '../table/values.ts'
import { isDetail } from './footer.ts'
import { roleOfHeader } from './roles.ts'

/** A table that was turned. `sourceRows` has the row of the file that each column was. */
export type Turned = Table & { sourceRows?: number[] }

/**
 * Turns a table with a row for each language, so that its sets or meanings are rows, numbered as its columns were.
 * Columns that describe the languages, such as Glottocode, become their details.
 */
export function transpose(given: Table): Turned {
  checkLimit('columns', given.rows.length, given.name)
  const { headers } = given
  const label = labelColumn(given)
  const others = [...headers.keys()].filter((column) => column !== label)
  const words = (column: number): string[] =>
    filledOf(columnOf(given, column)).filter((cell) => !isCode(cell))
  const hasPlainWords = shareOf(sampleOf(others, 40).flatMap(words), isDetail) < 0.3
  // A meaning may be "branch" or "village" too, so the cells decide.
  const described = others.filter(
    (column) =>
      hasPlainWords &&
      words(column).length > given.rows.length / 2 &&
      shareOf(words(column), isDetail) > 0.8 &&
      (column !== others[0] ||
        varietyOf(words(column)) < 0.7 ||
        roleOfHeader(headers[column]! || 'Unnamed') !== 'language'),
  )
  const { sets = [], about = [] } = Object.groupBy(others, (column) =>
    described.includes(column) ||
    isAboutLanguages(headers[column]!) ||
    (column < label && roleOfHeader(headers[column]!) !== 'language')
      ? 'about'
      : 'sets',
  )
  function turned(column: number): Row {
    const comments = given.rows.flatMap((row, at) =>
      row.comments?.[column] ? [[at + 1, row.comments[column]]] : [],
    )
    return {
      number: column + 1,
      cells: [headers[column]!, ...columnOf(given, column)],
      comments: Object.fromEntries(comments),
      section: given.details[column]?.Subgroup,
    }
  }
  const rows = sets.map(turned).filter(({ cells }) => cells.some(Boolean))
  // The next column may name the languages again, in another script.
  const header = joinHeader([
    turned(label),
    ...(rows.length > 2 && isHeaderLike(rows, 0) ? rows.splice(0, 1) : []),
  ])
  const details = given.rows.map(({ cells, section = '' }, at) =>
    extraOf([
      ['Subgroup', section],
      ...Object.entries(header.details[at + 1] ?? {}),
      ...about.map((column) => [headers[column]! || `Column ${column + 1}`, cells[column]!] as const),
    ]),
  )
  return {
    ...given,
    headers: header.headers,
    notices: [
      ...given.notices,
      ...described.map((column) => ({
        kind: 'changed' as const,
        message: `${headers[column] || `Column ${column + 1}`} has names or numbers, and was read as describing the languages.`,
      })),
    ],
    details: [undefined, ...details],
    rows,
    sourceRows: [given.headerRow, ...given.rows.map(({ number }) => number)],
  }
}
