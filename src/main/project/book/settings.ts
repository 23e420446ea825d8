import { type BookSettings, defaultBookSettings, entryStatuses } from '../../../core/book/settings.ts'
import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { BookChange } from '../../../shared/book/change.ts'
import { languageName } from '../edits/languages.ts'
import { chosenNode, familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'

type Value = string | number | boolean

/** A value as it is stored, and as a disagreement shows it. */
const stored = (value: Value): string => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value))

const chosenNodeId = (sql: Sql): number | null =>
  sql.value<number | null>(`SELECT language_id FROM book_settings WHERE name = 'node'`) ?? null

/** The node that the book is of: the project's own, unless another was chosen and is still a node. */
export function bookNodeOf(sql: Sql): ProtoNode {
  return chosenNode(sql, chosenNodeId(sql))
}

export function bookSettingsOf(sql: Sql): BookSettings {
  const rows = sql.all<{ name: string; value: string }>('SELECT name, value FROM book_settings')
  const values = new Map(rows.map(({ name, value }) => [name, value]))
  const usual = defaultBookSettings
  const text = (name: 'title' | 'authors' | 'introduction' | 'alphabet' | 'paper'): string =>
    values.get(name) ?? usual[name]
  const count = (name: 'leastWitnesses' | 'columns'): number => Number(values.get(name) ?? usual[name])
  const isOn = (name: string, byDefault: boolean): boolean =>
    (values.get(name) ?? stored(byDefault)) === stored(true)
  const switches = <Group extends 'sections' | 'fields'>(group: Group): BookSettings[Group] =>
    Object.fromEntries(
      Object.entries<boolean>(usual[group]).map(([name, on]) => [name, isOn(`${group}.${name}`, on)]),
    ) as BookSettings[Group]
  const abbreviations = sql.all<{ name: string; abbreviation: string }>(
    'SELECT name, abbreviation FROM abbreviations JOIN languages ON languages.id = language_id',
  )
  const node = chosenNodeId(sql)
  return {
    title: text('title'),
    authors: text('authors'),
    introduction: text('introduction'),
    abbreviations: Object.fromEntries(abbreviations.map(({ name, abbreviation }) => [name, abbreviation])),
    alphabet: text('alphabet'),
    sections: switches('sections'),
    fields: switches('fields'),
    include: entryStatuses.filter((status) => isOn(`include.${status}`, usual.include.includes(status))),
    derivations: isOn('derivations', usual.derivations),
    notes: isOn('notes', usual.notes),
    leastWitnesses: count('leastWitnesses'),
    node: familyOf(sql).nodes.find(({ id }) => id === node)?.name ?? null,
    columns: count('columns') as BookSettings['columns'],
    paper: text('paper') as BookSettings['paper'],
  }
}

/** Each switch and each text has a row of its own, so that two copies merge setting by setting. */
export function changeBook(sql: Sql, change: BookChange): void {
  const { sections, fields, include, abbreviations = [], node, ...single } = change
  const put = (name: string, value: Value, language: number | null = null): void =>
    void sql.run(
      `INSERT INTO book_settings (name, value, language_id) VALUES (?, ?, ?)
       ON CONFLICT (name) DO UPDATE SET value = excluded.value, language_id = excluded.language_id`,
      name,
      stored(value),
      language,
    )
  for (const [prefix, group] of Object.entries({
    '': single,
    'sections.': sections,
    'fields.': fields,
    'include.': include,
  }))
    for (const [name, value] of Object.entries<Value | undefined>(group ?? {}))
      if (value !== undefined) put(prefix + name, value)
  if (node && !familyOf(sql).nodes.some(({ id }) => id === node))
    throw new UserError(`${languageName(sql, node)} is not a node of the tree.`)
  if (node !== undefined) put('node', '', node)
  for (const { language, text } of abbreviations) abbreviate(sql, language, text.trim())
}

function abbreviate(sql: Sql, language: number, abbreviation: string): void {
  languageName(sql, language)
  if (abbreviation === '') sql.run('DELETE FROM abbreviations WHERE language_id = ?', language)
  else
    sql.run(
      `INSERT INTO abbreviations (language_id, abbreviation) VALUES (?, ?)
       ON CONFLICT (language_id) DO UPDATE SET abbreviation = excluded.abbreviation`,
      language,
      abbreviation,
    )
}

const subjects: Record<keyof BookChange, string> = {
  title: 'title',
  authors: 'authors',
  introduction: 'introduction',
  abbreviations: 'abbreviations',
  alphabet: 'alphabet',
  sections: 'sections',
  fields: 'fields',
  include: 'choice of sets',
  derivations: 'fields',
  notes: 'fields',
  leastWitnesses: 'choice of sets',
  node: 'proto-language',
  columns: 'columns',
  paper: 'paper size',
}

export function bookChangeLabel(change: BookChange): string {
  const changed = new Set((Object.keys(change) as (keyof BookChange)[]).map((name) => subjects[name]))
  return `Change the book’s ${changed.size === 1 ? [...changed][0] : 'settings'}`
}
