import { conceptKey } from '../../../core/lexicon/dataset.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { meaningOfEntry } from '../queries/wordlist.ts'
import { inList, type Sql } from '../sql.ts'
import { languageName } from './languages.ts'

const longest = 24

/** Users' text, cut to fit in the name of a step. */
export function brief(text: string): string {
  const characters = [...text.trim()]
  return characters.length > longest ? `${characters.slice(0, longest).join('')}…` : characters.join('')
}

export function setName(sql: Sql, set: number): string {
  const found = sql.get<{ code: string; gloss: string }>('SELECT code, gloss FROM sets WHERE id = ?', set)
  return found?.gloss ? `‘${brief(found.gloss)}’` : `set ${brief(found?.code ?? '')}`
}

/** One thing by its name, and several by their number. */
export function named([first, ...rest]: number[], noun: string, name: (id: number) => string): string {
  return first !== undefined && rest.length === 0
    ? name(first)
    : `${(rest.length + 1).toLocaleString('en')} ${noun}s`
}

export function cellsLabel(sql: Sql, { cells, newSets = [] }: EditOf<'setCells'>): string {
  const verb = newSets.length === 0 && cells.every(({ text }) => text === '') ? 'Clear' : 'Edit'
  const count = newSets.reduce((sum, row) => sum + row.length, cells.length)
  const [cell] = cells
  if (!cell && newSets.length === 1) return 'Add a set'
  if (!cell || count > 1) return `${verb} ${count.toLocaleString('en')} cells`
  const { set, column } = cell
  const field =
    typeof column === 'number'
      ? languageName(sql, column)
      : { code: 'the ID', gloss: 'the gloss', note: 'the note' }[column]
  return `${verb} ${field} in ${setName(sql, set)}`
}

export function groupingLabel(sql: Sql, { groups, loans = [] }: EditOf<'groupForms'>): string {
  const forms = [...groups.flatMap(({ members }) => members), ...loans].map(({ form }) => form)
  const meanings = sql.column<string>(
    `SELECT DISTINCT ${meaningOfEntry} FROM forms AS entries WHERE id IN ${inList}`,
    JSON.stringify(forms),
  )
  const { size } = new Set(meanings.map(conceptKey))
  if (size > 1) return `Group the forms of ${size.toLocaleString('en')} concepts`
  return meanings[0] ? `Group the forms of ‘${brief(meanings[0])}’` : 'Group forms'
}

const subjects: Record<string, string> = {
  text: 'spelling',
  loan: 'loan mark',
  sourceForm: 'source form',
  doubtful: 'doubt mark',
  morpheme: 'cognate part',
  spans: 'cognate part',
}

/** Names a change to some fields of a form or a member by the first of them. */
export function changeLabel(change: object, form: string): string {
  const [field = 'details'] = Object.entries(change).flatMap(([key, value]) =>
    value === undefined || ['kind', 'form', 'member'].includes(key) ? [] : key,
  )
  return `Change the ${subjects[field] ?? field} of ${form}`
}
