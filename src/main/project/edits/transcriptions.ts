import { Cancelled, UserError } from '../../../core/errors.ts'
import type { Recipe } from '../../../shared/transcriptions/contract.ts'
import {
  currentTranscription,
  onlyIn,
  transcriptionNamed,
  transcriptionsOf,
  transcriptionWithId,
} from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import { removeForm } from './forms.ts'

const rowsPerStatement = 200

/** A transcript made from a spelling. With null for `text`, the form is to have none. */
export interface Made {
  form: number
  text: string | null
  segments: string
  generated: boolean
  stamp: string
}

/** Answers with the name as it is stored. */
export function checkName(sql: Sql, name: string, own?: number): string {
  if (name.trim() === '') throw new UserError('A transcription needs a name.')
  const namesake = transcriptionNamed(sql, name)
  if (namesake && namesake.id !== own)
    throw new UserError(`There is already a transcription named ${namesake.name}.`)
  return name.trim()
}

export function makeCurrent(sql: Sql, transcription: number): void {
  sql.run('UPDATE project SET transcription_id = ?', transcriptionWithId(sql, transcription).id)
}

/** Runs part of a write with another transcription as the current one. */
export async function inTranscription(sql: Sql, id: number, work: () => Promise<void>): Promise<void> {
  const current = currentTranscription(sql)
  if (id === current) return work()
  makeCurrent(sql, id)
  await work()
  makeCurrent(sql, current)
}

export function renameTranscription(sql: Sql, id: number, name: string): void {
  sql.run('UPDATE transcriptions SET name = ? WHERE id = ?', checkName(sql, name, id), id)
}

/** Deletes a transcription with its alignments, profiles, affixes, patterns, laws and hypotheses, and the forms that no other has. */
export async function removeTranscription(sql: Sql, id: number): Promise<void> {
  const { source } = transcriptionWithId(sql, id)
  const heir = source ?? transcriptionsOf(sql).find((other) => other.id !== id)?.id
  if (heir === undefined) throw new UserError('A project needs at least one transcription.')
  if (currentTranscription(sql) === id) makeCurrent(sql, heir)
  const alone = sql.column<number>(`SELECT form_id FROM transcripts WHERE ${onlyIn}`, id)
  await sql.each(alone, (form) => removeForm(sql, form))
  const rows = sql.column<number>('SELECT id FROM transcripts WHERE transcription_id = ?', id)
  await sql.each(rows, (row) => void sql.run('DELETE FROM transcripts WHERE id = ?', row))
  for (const table of [
    'alignments',
    'profiles',
    'source_profiles',
    'affixes',
    'patterns',
    'laws',
    'hypotheses',
  ])
    sql.run(`DELETE FROM ${table} WHERE transcription_id = ?`, id)
  sql.run('UPDATE transcriptions SET source_id = NULL WHERE source_id = ?', id)
  sql.run('DELETE FROM transcriptions WHERE id = ?', id)
}

export interface Transcripts {
  into: number | string
  source: number
  recipe: Recipe
  made: readonly Made[]
  /** Nothing is stored if it aborts meanwhile. */
  signal?: AbortSignal | undefined
}

/**
 * Stores what was made from the spellings in `source`, in a transcription given by its id or a new name, and makes
 * that current. The linguist's own transcripts stay, as do forms that were deleted meanwhile.
 */
export async function storeTranscripts(
  sql: Sql,
  { into, source, recipe, made, signal }: Transcripts,
): Promise<void> {
  transcriptionWithId(sql, source)
  const id =
    typeof into === 'number'
      ? into
      : sql.insert('INSERT INTO transcriptions (name, source_id) VALUES (?, ?)', checkName(sql, into), source)
  makeCurrent(sql, id)
  sql.run('UPDATE transcriptions SET recipe = ? WHERE id = ?', JSON.stringify(recipe), id)
  let rows: unknown[][] = []
  await sql.each(made, ({ form, text, segments, generated, stamp }, index) => {
    if (text !== null) rows.push([form, text, segments, Number(generated), stamp])
    else {
      sql.run(
        'DELETE FROM transcripts WHERE form_id = ? AND transcription_id = ? AND made_from IS NOT NULL',
        form,
        id,
      )
    }
    if (rows.length < rowsPerStatement && index < made.length - 1) return
    sql.run(
      `INSERT INTO transcripts (transcription_id, form_id, text, segments, generated, made_from)
       SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)
       WHERE EXISTS (SELECT 1 FROM forms WHERE forms.id = value ->> 0)
       ON CONFLICT (form_id, transcription_id) DO UPDATE
       SET (text, segments, generated, made_from) = (excluded.text, excluded.segments, excluded.generated, excluded.made_from)
       WHERE made_from IS NOT NULL`,
      id,
      JSON.stringify(rows),
    )
    rows = []
  })
  if (signal?.aborted) throw new Cancelled()
}
