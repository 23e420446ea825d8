import { UserError } from '../../core/errors.ts'
import { type ProtoNode, protoOf } from '../../core/lexicon/node.ts'
import { languageName } from './edits/languages.ts'
import { ofProto } from './queries/views.ts'
import type { Sql } from './sql.ts'

/** The text of each daughter's laws, from the node, in the current transcription. */
export function lawTexts(sql: Sql, { proto }: ProtoNode): Map<number, string> {
  const rows = sql.all<{ language_id: number; text: string }>(
    `SELECT language_id, text FROM laws WHERE ${ofProto}`,
    proto,
  )
  return new Map(rows.map(({ language_id: language, text }) => [language, text]))
}

/** Blank text removes the daughter's laws. */
export function saveLaws(sql: Sql, node: ProtoNode, language: number, text: string): void {
  const name = languageName(sql, language)
  const proto = protoOf(node, 'sound laws start from it')
  if (proto === language)
    throw new UserError(`${name} is the proto-language. Sound laws belong to a daughter.`)
  sql.run(`DELETE FROM laws WHERE language_id = ? AND ${ofProto}`, language, proto)
  if (text.trim() === '') return
  sql.run(
    `INSERT INTO laws (language_id, text, target_id, transcription_id)
     SELECT ?, ?, ?, transcription_id FROM project`,
    language,
    text,
    proto,
  )
}
