// One header for each column, from a header of several rows.
import type { Extra } from '../../../core/lexicon/dataset.ts'
import { longRoleOf } from '../long/roles.ts'
import type { Merge, Row, Table } from './grid.ts'
import { isAboutLanguages, isHeaderWord } from './header-words.ts'
import { extraOf } from './values.ts'

/**
 * The lowest row names the languages, and those above it their subgroups. Where the lowest has words such as `form`
 * and `meaning` instead, they give `Latin` and `Latin (meaning)`. A row such as Glottocode gives details.
 */
export function joinHeader(
  header: readonly Row[],
  merges: readonly Merge[] = [],
): Pick<Table, 'headers' | 'details'> {
  const width = Math.max(0, ...header.map(({ cells }) => cells.length))
  const columns = Array.from({ length: width }, (_, column) => column)
  const described = header.length > 1 ? header.filter(({ cells }) => isAboutLanguages(cells[0] ?? '')) : []
  const naming = described.length < header.length ? header.filter((row) => !described.includes(row)) : header
  const facts = columns.map((): [string, string][] => [])
  const groups = columns.map((): string[] => [])
  let headers = columns.map((column) => naming.at(-1)!.cells[column] ?? '')
  for (const row of naming.slice(0, -1).toReversed()) {
    const upper = spread(row, headers, merges)
    const parts = formColumns(upper, headers)
    const sizes = Map.groupBy(
      columns.filter((column) => headers[column] && upper[column]),
      (column) => upper[column],
    )
    const isGrouping = [...sizes.values()].some(({ length }) => length > 1)
    headers = headers.map((lower, column) => {
      const [own = '', above = ''] = [row.cells[column], upper[column]]
      if (lower === '' || lower === own) return own
      if (parts.has(above)) return parts.get(above) === column ? above : `${above} (${lower})`
      if (isHeaderWord(own) && sizes.get(own)?.length === 1) return own
      if (above === '' || isHeaderWord(lower)) return lower
      if (isGrouping) groups[column]!.unshift(above)
      else facts[column]!.push(['Also called', above])
      return lower
    })
  }
  for (const row of naming === header ? [] : described) {
    const cells = /subgroup/i.test(row.cells[0]!) ? spread(row, headers, merges) : row.cells
    for (const column of columns.slice(1)) facts[column]!.push([row.cells[0]!, cells[column] ?? ''])
  }
  const details = columns.map((column): Extra | undefined =>
    extraOf([['Subgroup', groups[column]!.join(' > ')], ...facts[column]!]),
  )
  return { headers, details }
}

/** What stands above each column: a merged cell as far as it reaches, and any other up to the next. */
function spread({ number, cells }: Row, lower: readonly string[], merges: readonly Merge[]): string[] {
  const own = merges.filter(
    ({ top, bottom, left, right }) => top <= number && number <= bottom && right > left,
  )
  let carried = ''
  return lower.map((below, column) => {
    const cell = cells[column] ?? ''
    if (own.length > 0)
      return cells[own.find(({ left, right }) => left <= column && column <= right)?.left ?? column] ?? ''
    if (cell !== '') carried = below === '' || below === cell || isHeaderWord(cell) ? '' : cell
    return cell || carried
  })
}

/** For each upper header that names a language with several columns, the column of its forms. */
function formColumns(upper: readonly string[], lower: readonly string[]): Map<string, number> {
  const under = Map.groupBy(
    [...lower.keys()].filter((column) => upper[column] && lower[column]),
    (column) => upper[column]!,
  )
  const owners = Map.groupBy([...under.values()].flat(), (column) => lower[column]!)
  const forms = [...under].flatMap(([language, columns]) => {
    const find = (test: (header: string) => boolean): number | undefined =>
      columns.find((column) => test(lower[column]!))
    const column =
      find((header) => /^(ipa|transcription)$/i.test(header)) ??
      find((header) => longRoleOf(header) === 'form') ??
      find((header) => new Set(owners.get(header)!.map((other) => upper[other])).size > 1)
    return column === undefined ? [] : [[language, column] as const]
  })
  return new Map(forms)
}
