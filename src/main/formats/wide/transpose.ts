import type { Extra } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'
import { labelColumn } from '../table/layout.ts'
import { extraOf } from '../table/values.ts'

const aboutLanguage =
  /^(notes|remarks?|comments?|sources|glottocode|iso(code|639.*)?|latitude|longitude|subgroup)$/

/**
 * Turns a table with a row for each language, so that its sets are rows, numbered as its columns were.
 * Columns that describe the languages, such as Glottocode, are returned apart, by language.
 */
export function transpose(given: Table): { table: Table; languageExtras: Map<string, Extra | undefined> } {
  checkLimit('columns', given.rows.length, given.name)
  const label = labelColumn(given)
  const others = [...given.headers.keys()].filter((column) => column !== label)
  const { sets = [], details = [] } = Object.groupBy(others, (column) =>
    aboutLanguage.test(headerKey(given.headers[column]!)) ? 'details' : 'sets',
  )
  const turned = (column: number): string[] => [given.headers[column]!, ...columnOf(given, column)]
  const rows = sets.map((column) => ({ number: column + 1, cells: turned(column) }))
  const languageExtras = new Map(
    given.rows.map(({ cells }) => [
      cells[label]!,
      extraOf(details.map((column) => [given.headers[column]!, cells[column]!])),
    ]),
  )
  return { table: { ...given, headers: turned(label), rows }, languageExtras }
}
