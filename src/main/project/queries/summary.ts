import type { ProtoNode } from '../../../core/lexicon/node.ts'
import type { ImportCounts } from '../../../shared/import/preview.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import type { Sql } from '../sql.ts'
import { standing } from './order.ts'

/** The project's proto-language, to which every other language is a witness. All else takes a node as an argument. */
export function chosenNode(sql: Sql): ProtoNode {
  const proto = sql.value<number | null>('SELECT target_id FROM project') ?? null
  return { proto, witnesses: languagesOf(sql).flatMap(({ id }) => (id === proto ? [] : id)) }
}

/** In the user's order. */
export function languagesOf(sql: Sql): LanguageView[] {
  return sql
    .all<{ id: number; name: string; hidden: number; spaced: number }>(
      'SELECT id, name, hidden, spaced FROM languages ORDER BY position, id',
    )
    .map((row) => ({ ...row, hidden: row.hidden === 1, spaced: row.spaced === 1 }))
}

/** The language of exactly this name, else one whose name differs only in letter case. */
export function languageNamed(languages: readonly LanguageView[], name: string): LanguageView | undefined {
  const key = (text: string): string => text.trim().normalize().toLowerCase()
  return (
    languages.find((language) => language.name === name) ??
    languages.find((language) => key(language.name) === key(name))
  )
}

export function countsOf(sql: Sql, { proto }: ProtoNode): ImportCounts {
  return sql.get<ImportCounts>(
    `
    SELECT (SELECT count(*) FROM languages) AS languages,
           (SELECT count(*) FROM forms) AS forms,
           (SELECT count(*) FROM sets) AS sets,
           (SELECT count(DISTINCT set_id) FROM members
            WHERE language_id = ? AND ${standing}) AS setsWithProtoform
  `,
    proto,
  ) as ImportCounts
}
