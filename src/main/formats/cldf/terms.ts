import { headerKey } from '../table/headers.ts'
import type { CldfTable } from './tables.ts'

/** A CLDF property that Urform has no use for. It is kept as a column of its usual name, and written under its term again. */
export interface KeptTerm {
  name: string
  term: string
  datatype?: 'decimal'
  separator?: string
  /** Whether CLDF allows a value. */
  allows?: (cell: string) => boolean
}

const degrees = (most: number) => (cell: string) =>
  /^[+-]?\d+(\.\d+)?$/.test(cell) && Math.abs(Number(cell)) <= most
const description = { name: 'Description', term: 'description' }

export const keptTerms = {
  FormTable: [{ name: 'Value', term: 'value' }],
  LanguageTable: [
    { name: 'Glottocode', term: 'glottocode', allows: (cell) => /^[a-z\d]{4}[1-9]\d{3}$/.test(cell) },
    { name: 'ISO639P3code', term: 'iso639P3code', allows: (cell) => /^[a-z]{3}$/.test(cell) },
    { name: 'Macroarea', term: 'macroarea' },
    { name: 'Latitude', term: 'latitude', datatype: 'decimal', allows: degrees(90) },
    { name: 'Longitude', term: 'longitude', datatype: 'decimal', allows: degrees(180) },
  ],
  ParameterTable: [description],
  CognatesetTable: [description],
} satisfies Record<string, KeptTerm[]>

/** Gives the columns that have one of `terms` its usual name, by which the term is known again. */
export function withUsualNames(table: CldfTable | null, terms: readonly KeptTerm[]): CldfTable | null {
  for (const { name, term } of terms) {
    const column = table?.columns.find((each) => each.term === term)
    if (!column || headerKey(column.name) === headerKey(name)) continue
    for (const namesake of table!.columns)
      if (headerKey(namesake.name) === headerKey(name)) namesake.name += ' 2'
    column.name = name
  }
  return table
}
