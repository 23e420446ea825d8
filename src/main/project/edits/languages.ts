import type { DatasetLanguage } from '../../../core/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { languagesOf, languageNamed } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { packedExtra } from './forms.ts'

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
  if (language !== null && !sql.value('SELECT 1 FROM languages WHERE id = ?', language)) {
    throw new UserError('That language no longer exists.')
  }
  sql.run('UPDATE project SET target_id = ?', language)
}
