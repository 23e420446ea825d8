import { isKey, isWork, keyIn, type StoredEntry } from '../../../core/bibliography/bibtex.ts'
import { keyFinder, type KeyFinder } from '../../../core/bibliography/citations.ts'
import { UserError } from '../../../core/errors.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import type { Sql } from '../sql.ts'
import { redirect } from './citing.ts'

export function bibliographyOf(sql: Sql): StoredEntry[] {
  return sql.all('SELECT citation_key AS key, entry FROM bibliography ORDER BY id')
}

export function entryWithKey(sql: Sql, key: string): string {
  const entry = sql.value<string>('SELECT entry FROM bibliography WHERE citation_key = ?', key)
  if (entry === undefined) throw new UserError(`The bibliography no longer has ${key}.`)
  return entry
}

export const keysOf = (sql: Sql): string[] =>
  bibliographyOf(sql)
    .filter(isWork)
    .map(({ key }) => key)

const finderOf = (sql: Sql): KeyFinder => keyFinder(bibliographyOf(sql).filter(isWork))

/** Adds entries, or puts them in place of those that have their keys. */
export async function putEntries(sql: Sql, entries: readonly StoredEntry[]): Promise<void> {
  await sql.each(entries, ({ key, entry }) => {
    sql.run(
      `INSERT INTO bibliography (citation_key, entry) VALUES (?, ?)
       ON CONFLICT DO UPDATE SET entry = excluded.entry WHERE entry <> excluded.entry`,
      ...[key, entry],
    )
  })
}

export function checkKey(key: string | undefined): asserts key is string {
  if (key === undefined || !isKey(key))
    throw new UserError('A key is one word, such as Meier2005, without commas, semicolons or brackets.')
}

export async function saveWork(sql: Sql, { entry, was, cited }: EditOf<'saveWork'>): Promise<void> {
  const key = keyIn(entry)
  if (was !== undefined) entryWithKey(sql, was)
  if (was !== undefined && key === was) return putEntries(sql, [{ key, entry }])
  checkKey(key)
  const rival = keysOf(sql).find((other) => other !== was && other.toLowerCase() === key.toLowerCase())
  if (rival) throw new UserError(`Another entry has the key ${rival}.`)
  const formerly = was ?? cited
  if (formerly !== undefined) await redirect(sql, finderOf(sql), formerly, key)
  await putEntries(sql, [{ key, entry }])
  if (was === undefined) return
  removeWork(sql, { key: was })
  const crossReference = /(\bcrossref\s*=\s*[{"])([^{}"]+)/i
  await putEntries(
    sql,
    bibliographyOf(sql)
      .filter((other) => crossReference.exec(other.entry)?.[2] === was)
      .map((other) => ({
        ...other,
        entry: other.entry.replace(crossReference, (_, start: string) => start + key),
      })),
  )
}

export function removeWork(sql: Sql, { key }: { key: string }): void {
  entryWithKey(sql, key)
  sql.run('DELETE FROM bibliography WHERE citation_key = ?', key)
}

export function redirectCitations(sql: Sql, { work, key }: EditOf<'redirectCitations'>): Promise<void> {
  entryWithKey(sql, key)
  return redirect(sql, finderOf(sql), work, key)
}
