import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { Family } from '../../../core/family/tree.ts'
import type { ImportCounts } from '../../../shared/import/preview.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import type { Sql } from '../sql.ts'
import { standing } from './order.ts'

export function familyOf(sql: Sql): Family<LanguageView> {
  return new Family(languagesOf(sql), sql.value<number | null>('SELECT target_id FROM project') ?? null)
}

/** The node of the language `viewed` while that is one, else of the project's proto-language. All else takes a node as an argument. */
export function chosenNode(sql: Sql, viewed: number | null = null): ProtoNode {
  const family = familyOf(sql)
  return family.nodeAt(family.nodes.some(({ id }) => id === viewed) ? viewed : family.target)
}

/** The node that something was stored for, as it is today. */
export function storedNode(sql: Sql, proto: number): ProtoNode {
  const family = familyOf(sql)
  if (family.nodes.some(({ id }) => id === proto)) return family.nodeAt(proto)
  const name = family.languages.find(({ id }) => id === proto)?.name
  throw new UserError(
    name ? `${name} is no longer a node of the tree.` : 'Its proto-language no longer exists.',
  )
}

/** In the user's order. */
export function languagesOf(sql: Sql): LanguageView[] {
  return sql
    .all<
      Pick<LanguageView, 'id' | 'name' | 'parent'> &
        Record<'hidden' | 'spaced' | 'reconstructed' | 'excluded', number>
    >(
      'SELECT id, name, hidden, spaced, parent_id AS parent, reconstructed, excluded FROM languages ORDER BY position, id',
    )
    .map((row) => ({
      ...row,
      hidden: row.hidden === 1,
      spaced: row.spaced === 1,
      reconstructed: row.reconstructed === 1,
      excluded: row.excluded === 1,
    }))
}

/** The language of exactly this name, else one whose name differs only in letter case. */
export function languageNamed<Language extends { name: string }>(
  languages: readonly Language[],
  name: string,
): Language | undefined {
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

/** The sets that have a draft at the node, and no accepted protoform. */
export function draftedCount(sql: Sql, { proto }: ProtoNode): number {
  return sql.get<{ sets: number }>(
    `SELECT count(DISTINCT set_id) AS sets FROM members WHERE language_id = ? AND status = 'draft'
       AND set_id NOT IN (SELECT set_id FROM members WHERE language_id = ? AND status = 'accepted')`,
    proto,
    proto,
  )!.sets
}
