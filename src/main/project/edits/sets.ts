import type { DatasetSet } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import type { Sql } from '../sql.ts'
import { discardMember, packedExtra } from './forms.ts'

export function checkSet(sql: Sql, set: number): void {
  if (!sql.value('SELECT 1 FROM sets WHERE id = ?', set)) throw new UserError('That set no longer exists.')
}

/** One more than the highest number among the codes. */
export function nextCode(sql: Sql): string {
  const highest = sql.value<number | null>(
    `SELECT max(CAST(code AS INTEGER)) FROM sets WHERE length(code) < 15 AND code NOT GLOB '*[^0-9]*'`,
  )
  return String((highest ?? 0) + 1)
}

/** Makes a set without members, and answers with its id. */
export function addSet(sql: Sql, set: Omit<DatasetSet, 'members'>): number {
  const id = sql.insert(
    'INSERT INTO sets (code, gloss, note, commentary, deferred, extra) VALUES (?, ?, ?, ?, ?, ?)',
    set.code,
    set.gloss ?? '',
    set.note ?? '',
    set.commentary || null,
    Number(set.deferred ?? false),
    packedExtra(set.extra),
  )
  if (set.part) {
    sql.run('INSERT INTO parts (set_id, split_id, part) SELECT ?, split_id, ? FROM project', id, set.part)
  }
  return id
}

export function changeCommentary(sql: Sql, { set, text }: EditOf<'changeCommentary'>): void {
  checkSet(sql, set)
  sql.run('UPDATE sets SET commentary = ? WHERE id = ?', text.trim() || null, set)
}

/** Deletes a set, with those of its forms that no other set has. */
export function removeSet(sql: Sql, set: number): void {
  for (const member of sql.column<number>('SELECT id FROM memberships WHERE set_id = ?', set)) {
    discardMember(sql, member)
  }
  for (const table of ['parts', 'deferrals']) sql.run(`DELETE FROM ${table} WHERE set_id = ?`, set)
  sql.run('DELETE FROM sets WHERE id = ?', set)
}
