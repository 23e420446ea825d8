import { UserError } from '../../../core/errors.ts'
import { joinLaws } from '../../../core/laws/join.ts'
import type { DatasetLanguage } from '../../../core/lexicon/dataset.ts'
import { familyOf, languageNamed, languagesOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { packedExtra, removeForm } from './forms.ts'
import { renameInPreforms } from '../preforms/stored.ts'

export function addLanguage(
  sql: Sql,
  { name, extra, reconstructed, excluded }: DatasetLanguage,
  spaced = false,
): number {
  if (name.trim() === '') throw new UserError('A language needs a name.')
  const namesake = languagesOf(sql).find((language) => language.name === name.trim())
  if (namesake) throw new UserError(`There is already a language named ${namesake.name}.`)
  return sql.insert(
    'INSERT INTO languages (name, position, spaced, extra, reconstructed, excluded) SELECT ?, coalesce(max(position), 0) + 1, ?, ?, ?, ? FROM languages',
    name.trim(),
    Number(spaced),
    packedExtra(extra),
    Number(reconstructed ?? false),
    Number(excluded ?? false),
  )
}

/** As `addLanguage`, but a name that differs from another only in letter case is refused too. */
export function addTypedLanguage(sql: Sql, name: string, reconstructed = false): number {
  const namesake = languageNamed(languagesOf(sql), name)
  return addLanguage(sql, { name: namesake?.name ?? name, reconstructed })
}

/** In a tree, the former proto-language keeps its alignments and deferrals, and the new one has its own. */
export function setTarget(sql: Sql, language: number | null): void {
  if (language !== null) languageName(sql, language)
  const { target, hasTree } = familyOf(sql)
  sql.run('UPDATE project SET target_id = ?', language)
  if (!hasTree || target === language) return
  if (target !== null) {
    sql.run('DELETE FROM alignments WHERE node_id = ?', target)
    sql.run('UPDATE alignments SET node_id = ? WHERE node_id = 0', target)
    sql.run(
      'INSERT INTO deferrals (set_id, node_id) SELECT id, ? FROM sets WHERE deferred ON CONFLICT DO NOTHING',
      target,
    )
    sql.run('UPDATE sets SET deferred = 0 WHERE deferred')
  }
  sql.run(
    `DELETE FROM alignments WHERE node_id = 0
     AND (membership_id, transcription_id) IN (SELECT membership_id, transcription_id FROM alignments WHERE node_id = ?)`,
    language,
  )
  sql.run('UPDATE alignments SET node_id = 0 WHERE node_id = ?', language)
  sql.run(
    'UPDATE sets SET deferred = 1 WHERE id IN (SELECT set_id FROM deferrals WHERE node_id = ?)',
    language,
  )
  sql.run('DELETE FROM deferrals WHERE node_id = ?', language)
}

/**
 * The laws that lead to a language follow it to its new parent, unless it has some from there already. One that had no
 * parent brings those that it had last.
 */
export function setParent(sql: Sql, language: number, former: number | null, parent: number | null): void {
  sql.run('UPDATE languages SET parent_id = ? WHERE id = ?', parent, language)
  if (parent === null) return
  sql.run(
    `UPDATE laws SET target_id = @parent WHERE id IN (
       SELECT max(id) FROM laws WHERE language_id = @language AND target_id = coalesce(@former, target_id)
       GROUP BY transcription_id)
     AND transcription_id NOT IN (SELECT transcription_id FROM laws WHERE language_id = @language AND target_id = @parent)`,
    { language, former, parent },
  )
}

/** Puts the laws that lead to a language before those that lead on to its child, so that derivations can do without it. */
function handLawsDown(sql: Sql, parent: number, language: number, child: number): void {
  const lawsOf = (language: number, parent: number): Map<number, string> =>
    new Map(
      sql
        .all<{ transcription: number; text: string }>(
          'SELECT transcription_id AS transcription, text FROM laws WHERE language_id = ? AND target_id = ?',
          language,
          parent,
        )
        .map(({ transcription, text }) => [transcription, text]),
    )
  const own = lawsOf(child, language)
  for (const [transcription, text] of lawsOf(language, parent))
    sql.run(
      `INSERT INTO laws (language_id, target_id, transcription_id, text) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET text = excluded.text`,
      child,
      language,
      transcription,
      joinLaws(text, own.get(transcription) ?? ''),
    )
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
  renameInPreforms(sql, languageName(sql, language), name.trim())
  sql.run(
    'UPDATE forms SET donor = ? WHERE donor = (SELECT name FROM languages WHERE id = ?)',
    name.trim(),
    language,
  )
  sql.run('UPDATE languages SET name = ? WHERE id = ?', name.trim(), language)
}

/** Deletes a language with its forms and its profiles. Its sets stay, and its children go to its parent with its laws. */
export async function removeLanguage(sql: Sql, language: number): Promise<void> {
  const forms = sql.column<number>('SELECT id FROM forms WHERE language_id = ?', language)
  await sql.each(forms, (form) => removeForm(sql, form))
  const family = familyOf(sql)
  const parent = family.parentOf(language)
  for (const { id } of family.hasTree ? family.childrenOf(language) : []) {
    if (parent !== null) handLawsDown(sql, parent, language, id)
    setParent(sql, id, language, parent)
  }
  for (const table of ['alignments', 'deferrals']) sql.run(`DELETE FROM ${table} WHERE node_id = ?`, language)
  for (const table of [
    'profiles',
    'source_profiles',
    'excluded_sources',
    'affixes',
    'abbreviations',
    'book_settings',
  ])
    sql.run(`DELETE FROM ${table} WHERE language_id = ?`, language)
  sql.run('DELETE FROM laws WHERE ? IN (language_id, target_id)', language)
  sql.run('DELETE FROM hypotheses WHERE target_id = ?', language)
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
