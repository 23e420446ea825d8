import type { DatasetLanguage } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { languagesOf, languageNamed } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { packedExtra, removeForm } from './forms.ts'

export function addLanguage(sql: Sql, { name, extra }: DatasetLanguage, spaced = false): number {
  if (name.trim() === '') throw new UserError('A language needs a name.')
  const namesake = languagesOf(sql).find((language) => language.name === name.trim())
  if (namesake) throw new UserError(`There is already a language named ${namesake.name}.`)
  return sql.insert(
    'INSERT INTO languages (name, position, spaced, extra) SELECT ?, coalesce(max(position), 0) + 1, ?, ? FROM languages',
    name.trim(),
    Number(spaced),
    packedExtra(extra),
  )
}

/** As `addLanguage`, but a name that differs from another only in letter case is refused too. */
export function addTypedLanguage(sql: Sql, name: string): number {
  const namesake = languageNamed(languagesOf(sql), name)
  return addLanguage(sql, { name: namesake?.name ?? name })
}

export function setTarget(sql: Sql, language: number | null): void {
  if (language !== null) languageName(sql, language)
  sql.run('UPDATE project SET target_id = ?', language)
}

/** Fails if the language is gone. */
export function languageName(sql: Sql, language: number): string {
  const name = sql.value<string>('SELECT name FROM languages WHERE id = ?', language)
  if (name === undefined) throw new UserError('That language no longer exists.')
  return name
}

export function renameLanguage(sql: Sql, language: number, name: string): void {
  if (name.trim() === '') throw new UserError('A language needs a name.')
  const namesake = languageNamed(
    languagesOf(sql).filter(({ id }) => id !== language),
    name,
  )
  if (namesake) throw new UserError(`There is already a language named ${namesake.name}.`)
  sql.run('UPDATE languages SET name = ? WHERE id = ?', name.trim(), language)
}

/** Deletes a language with its forms, its profiles and its sound laws. Its sets stay. */
export async function removeLanguage(sql: Sql, language: number): Promise<void> {
  const forms = sql.column<number>('SELECT id FROM forms WHERE language_id = ?', language)
  await sql.each(forms, (form) => removeForm(sql, form))
  sql.run('DELETE FROM profiles WHERE language_id = ?', language)
  sql.run('DELETE FROM laws WHERE ? IN (language_id, target_id)', language)
  sql.run('UPDATE project SET target_id = NULL WHERE target_id = ?', language)
  sql.run('DELETE FROM languages WHERE id = ?', language)
}

export function moveLanguage(sql: Sql, language: number, position: number): void {
  const others = languagesOf(sql).flatMap(({ id }) => (id === language ? [] : id))
  others.splice(position, 0, language)
  others.forEach((id, index) => sql.run('UPDATE languages SET position = ? WHERE id = ?', index + 1, id))
}

export function hideLanguages(sql: Sql, languages: number[], hidden: boolean): void {
  for (const id of languages) sql.run('UPDATE languages SET hidden = ? WHERE id = ?', Number(hidden), id)
}
