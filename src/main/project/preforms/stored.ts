import type { ProtoNode } from '../../../core/family/node.ts'
import { formatPreform, type Preform, readPreform } from '../../../core/preforms/preform.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import type { Sql } from '../sql.ts'

/** The id of a pre-form's proto-language. One that is gone gives way to the project's own. */
export function protoOf(sql: Sql, { language }: Pick<Preform, 'language'>): number | null {
  return (
    sql.value<number | null>(
      'SELECT coalesce((SELECT id FROM languages WHERE name = ?), target_id) FROM project',
      language,
    ) ?? null
  )
}

/** A stored pre-form, as a member in `language` has it at a node. */
export function preformAt(
  sql: Sql,
  node: ProtoNode,
  language: number,
  notation: string | null,
): Pick<MemberView, 'preform'> {
  const preform = readPreform(notation)
  if (!preform) return {}
  const proto = protoOf(sql, preform)
  const isWithin = language !== node.proto && proto !== null && proto in node.parents
  const place = proto === node.proto && language !== proto ? 'here' : isWithin ? 'below' : 'outside'
  return { preform: { ...preform, place } }
}

/** By membership. */
export function storedPreforms(sql: Sql): Map<number, Preform> {
  const rows = sql.all<{ id: number; preform: string }>(
    'SELECT id, preform FROM memberships WHERE preform NOTNULL',
  )
  return new Map(
    rows.flatMap(({ id, preform }) => {
      const read = readPreform(preform)
      return read ? [[id, read]] : []
    }),
  )
}

export function storePreform(sql: Sql, member: number, preform: Preform | null): void {
  sql.run('UPDATE memberships SET preform = ? WHERE id = ?', preform && formatPreform(preform), member)
}

export function renameInPreforms(sql: Sql, from: string, to: string): void {
  for (const [member, preform] of storedPreforms(sql))
    if (preform.language === from) storePreform(sql, member, { ...preform, language: to })
}
