import { UserError } from '../../core/errors.ts'
import { type ProtoNode, protoOf } from '../../core/family/node.ts'
import { languageName } from './edits/languages.ts'
import { ofProto } from './queries/views.ts'
import type { Sql } from './sql.ts'

/** For each language below the node, the laws that lead to it from its parent, in the current transcription. */
export function lawTexts(sql: Sql, { parents }: ProtoNode): Map<number, string> {
  const rows = sql.all<{ language: number; parent: number; text: string }>(
    'SELECT language_id AS language, laws.target_id AS parent, text FROM laws JOIN project USING (transcription_id)',
  )
  return new Map(
    rows.flatMap(({ language, parent, text }) => (parents[language] === parent ? [[language, text]] : [])),
  )
}

/** Stores the laws that lead to a language below the node from its parent. Blank text removes them. */
export function saveLaws(sql: Sql, node: ProtoNode, language: number, text: string): void {
  const name = languageName(sql, language)
  const proto = protoOf(node, 'sound laws start from it')
  if (proto === language)
    throw new UserError(`${name} is the proto-language. Sound laws belong to a daughter.`)
  const parent = node.parents[language]
  if (parent === undefined)
    throw new UserError(
      `${name} does not descend from ${languageName(sql, proto)}. Sound laws belong to a branch of the tree.`,
    )
  sql.run(`DELETE FROM laws WHERE language_id = ? AND ${ofProto}`, language, parent)
  if (text.trim() === '') return
  sql.run(
    `INSERT INTO laws (language_id, text, target_id, transcription_id)
     SELECT ?, ?, ?, transcription_id FROM project`,
    language,
    text,
    parent,
  )
}
