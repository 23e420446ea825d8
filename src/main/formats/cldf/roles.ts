import { type ColumnRole, layoutRoles, type ReadOptions } from '../../../shared/import/preview.ts'
import { choose } from '../reading.ts'
import { settleRoles } from '../table/headers.ts'
import type { Concepts } from './read-concepts.ts'
import { findColumn } from './records.ts'
import type { CldfTable } from './tables.ts'

const byTerm: Record<string, ColumnRole> = {
  id: 'id',
  languageReference: 'languageName',
  parameterReference: 'concept',
  form: 'form',
  segments: 'segments',
  cognatesetReference: 'cognates',
  alignment: 'alignment',
  comment: 'note',
  source: 'source',
}

type Names = [RegExp, ColumnRole][]

const ownNames: Names = [
  [/^loan$/i, 'loan'],
  [/^Form_Origin$/, 'origin'],
]

/** In Urform's own export, a column with such a name is one that was kept. */
const foreignNames: Names = [
  [/^(alignments?|aligned(_?(form|segments))?)$/i, 'alignment'],
  [/^((source|original|orig|own|local|form)[ _]?)?(gloss|meaning)$/i, 'gloss'],
  [/^((gloss|meaning|concept)[ _]?in[ _]?(the[ _]?)?source|(source|original)[ _]?concept)$/i, 'gloss'],
]

/** A description may be anything, but it is the gloss if it mostly is the name of the form's concept. */
function isGloss(table: CldfTable, column: number, { meanings }: Concepts): boolean {
  const concept = findColumn(table, 'parameterReference')
  const filled = table.rows.filter(({ cells }) => cells[column] !== '')
  const alike = filled.filter(({ cells }) => meanings.get(cells[concept] ?? '')?.name === cells[column])
  return alike.length > filled.length / 2
}

/** The roles of a FormTable's columns: by the user's choice, else by their terms, else by their names. */
export function rolesOf(
  table: CldfTable,
  concepts: Concepts,
  isExport: boolean,
  options: ReadOptions,
): ColumnRole[] {
  const declared = table.columns.map(({ term }) => (Object.hasOwn(byTerm, term) ? byTerm[term] : undefined))
  const guesses = table.columns.map(({ name, term }, at): ColumnRole => {
    if (term === 'description' && (isExport || isGloss(table, at, concepts))) return 'gloss'
    if (term !== '' && term !== 'description') return declared[at] ?? 'extra'
    const named = (names: Names): ColumnRole | undefined => names.find(([pattern]) => pattern.test(name))?.[1]
    const role = isExport ? undefined : named(foreignNames)
    const isOpen = role && !declared.includes(role) && table.rows.some(({ cells }) => cells[at] !== '')
    return named(ownNames) ?? (isOpen ? role : 'extra')
  })
  const chosen = { ...options.roles }
  if (options.cognates !== undefined) {
    const names = table.columns.map(({ name }) => name)
    chosen[choose(names, options.cognates, 'column', table.path)] = 'cognates'
  }
  return settleRoles(guesses, chosen, layoutRoles.long, [])
}
