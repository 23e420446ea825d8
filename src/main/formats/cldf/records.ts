import { UserError } from '../../../core/errors.ts'
import { referencesIn } from '../../../core/lexicon/references.ts'
import type { Row } from '../table/grid.ts'
import { before } from '../table/headers.ts'
import type { CldfColumn, CldfTable } from './tables.ts'

/** How a column is found: by its term in the ontology or, where CLDF has no term for it, by its name. */
type Finder = string | RegExp

/** A row of a table, by field. */
export interface CldfRecord<Field extends string> {
  row: Row
  /** The file and the row, for messages. */
  place: string
  fields: Record<Field, string>
  /** The other columns, by name. */
  others: [string, string][]
}

export function findColumn(table: CldfTable | null, finder: Finder): number {
  const columns = table?.columns ?? []
  return columns.findIndex(({ name, term }) =>
    typeof finder === 'string' ? term === finder : term === '' && finder.test(name),
  )
}

export const columnOf = (table: CldfTable | null, finder: Finder): CldfColumn | undefined =>
  table?.columns[findColumn(table, finder)]

/** The items of a cell. Without a separator it has one. */
export function itemsOf(cell: string, column: CldfColumn | undefined): string[] {
  const items = column?.separator ? cell.split(column.separator).map((item) => item.trim()) : [cell]
  return items.filter((item) => item !== '' && !column?.nulls.includes(item))
}

/** Segments, or an alignment, between spaces. A separator with a + parts morphemes. */
export function tokensOf(cell: string, column: CldfColumn | undefined): string {
  const { separator = ' ', nulls = [] } = column ?? {}
  if (separator === ' ' && nulls.length === 0) return cell
  return separator.includes('+') ? cell.replace(/\s*\+\s*/g, ' + ') : itemsOf(cell, column).join(' ')
}

/** References between semicolons, whatever the column's separator. */
export function sourceOf(cell: string, column: CldfColumn | undefined): string {
  if (cell === '' || !column?.separator) return cell
  return referencesIn(cell, column.separator)
    .filter((item) => !column.nulls.includes(item))
    .join(';')
}

/** A Boolean in words of its own as `true` or `false`, and any other cell as it is. */
export function valueOf(cell: string, column: CldfColumn | undefined): string {
  const at = column?.flags?.findIndex((word) => word.toLowerCase() === cell.toLowerCase()) ?? -1
  return at < 0 ? cell : String(at === 0)
}

/** The rows of a table, or none if it is absent. Each `required` field must have a column and a value. */
export function recordsOf<Field extends string>(
  table: CldfTable | null,
  finders: Record<Field, Finder>,
  required: readonly NoInfer<Field>[],
): CldfRecord<Field>[] {
  if (!table) return []
  const found = Object.entries<Finder>(finders).map(
    ([field, finder]) => [field, findColumn(table, finder)] as const,
  )
  const others = [...table.columns.entries()].filter(([at]) => found.every(([, column]) => column !== at))
  const kept = others.map(([at, { name }]) => [before(name, 'kept') ?? name, at] as const)
  return table.rows.map((row) => {
    const place = `${table.path}, row ${row.number}`
    const fields = {} as Record<Field, string>
    for (const [field, at] of found)
      fields[field as Field] = at < 0 ? '' : valueOf(row.cells[at]!, table.columns[at])
    const missing = required.find((field) => fields[field] === '')
    if (missing)
      throw new UserError(`${place}: the row has no value for the CLDF property ${finders[missing]}.`)
    return {
      row,
      place,
      fields,
      others: kept.map(([name, at]) => [name, row.cells[at]!]),
    }
  })
}

/** Those of `finders` that a table has a column for. */
export function foundIn(table: CldfTable | null, finders: Record<string, Finder>): string[] {
  return Object.keys(finders).filter((field) => findColumn(table, finders[field]!) >= 0)
}

/** The headers under which a table's columns would be kept. */
export function keptNames(table: CldfTable | null): string[] {
  return (table?.columns ?? []).map(({ name }) => before(name, 'kept') ?? name)
}

/** A distinct CLDF identifier for each name, as like it as ASCII letters, digits, `_` and `-` allow. */
export function identifiers(names: readonly (string | undefined)[]): string[] {
  const taken = new Set<string>()
  return names.map((name = '', index) => {
    const letters = name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .replace(/[^\w-]+/g, '_')
    let identifier = /[a-z\d]/i.test(letters) ? letters : String(index + 1)
    while (taken.has(identifier)) identifier += `-${index + 1}`
    taken.add(identifier)
    return identifier
  })
}
