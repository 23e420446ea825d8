import { UserError } from '../../core/errors.ts'
import { languageName } from './edits/languages.ts'
import { targetOf } from './queries/summary.ts'
import type { Sql } from './sql.ts'

/** The text of each daughter's laws, for the current proto-language and transcription. */
export function lawTexts(sql: Sql): Map<number, string> {
  const rows = sql.all<{ language_id: number; text: string }>(
    'SELECT language_id, text FROM laws JOIN project USING (target_id, transcription_id)',
  )
  return new Map(rows.map(({ language_id: language, text }) => [language, text]))
}

/** Blank text removes the daughter's laws. */
export function saveLaws(sql: Sql, language: number, text: string): void {
  const name = languageName(sql, language)
  const target = targetOf(sql)
  if (target === null) throw new UserError('Choose the proto-language first: sound laws start from it.')
  if (target === language)
    throw new UserError(`${name} is the proto-language. Sound laws belong to a daughter.`)
  sql.run(
    `DELETE FROM laws WHERE language_id = ?
     AND (target_id, transcription_id) = (SELECT target_id, transcription_id FROM project)`,
    language,
  )
  if (text.trim() === '') return
  sql.run(
    `INSERT INTO laws (language_id, text, target_id, transcription_id)
     SELECT ?, ?, target_id, transcription_id FROM project`,
    language,
    text,
  )
}
