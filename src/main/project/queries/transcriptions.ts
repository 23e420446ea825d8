import { counted } from '../../../core/counted.ts'
import { UserError } from '../../../core/errors.ts'
import type {
  Recipe,
  TranscriptionCounts,
  TranscriptionView,
} from '../../../shared/transcriptions/contract.ts'
import type { Sql } from '../sql.ts'
import { entriesIn, stampOf } from './views.ts'

export function currentTranscription(sql: Sql): number {
  return sql.value<number>('SELECT transcription_id FROM project') as number
}

/** The oldest comes first. */
export function transcriptionsOf(sql: Sql): TranscriptionView[] {
  return sql
    .all<Omit<TranscriptionView, 'recipe'> & { recipe: string | null }>(
      'SELECT id, name, source_id AS source, recipe FROM transcriptions ORDER BY id',
    )
    .map((row) => ({ ...row, recipe: JSON.parse(row.recipe ?? 'null') as Recipe | null }))
}

/** Fails if it is gone. */
export function transcriptionWithId(sql: Sql, wanted: number): TranscriptionView {
  const found = transcriptionsOf(sql).find(({ id }) => id === wanted)
  if (!found) throw new UserError('That transcription no longer exists.')
  return found
}

/** Letter case does not count. */
export function transcriptionNamed(sql: Sql, wanted: string): TranscriptionView | undefined {
  const key = (text: string): string => text.trim().normalize().toLowerCase()
  return transcriptionsOf(sql).find(({ name }) => key(name) === key(wanted))
}

/** For `WHERE ${onlyIn}` on `transcripts`, with the transcription's id as the parameter. */
export const onlyIn = `transcription_id = ? AND NOT EXISTS (
  SELECT 1 FROM transcripts AS other WHERE other.form_id = transcripts.form_id AND other.id <> transcripts.id)`

export function transcriptionCounts(sql: Sql, transcription: number): TranscriptionCounts {
  return sql.get<TranscriptionCounts>(
    `SELECT count(*) FILTER (WHERE transcript <> 'missing') AS forms,
       count(*) FILTER (WHERE transcript = 'generated') AS generated,
       count(*) FILTER (WHERE transcript = 'outdated') AS outdated,
       (SELECT count(*) FROM transcripts WHERE ${onlyIn}) AS only
     FROM (${entriesIn(transcription)})`,
    transcription,
  ) as TranscriptionCounts
}

/** What the reader of an export should know of the transcription that it is in. */
export function transcriptionRemarks(sql: Sql): string[] {
  const { id, name, recipe } = transcriptionWithId(sql, currentTranscription(sql))
  if (!recipe && transcriptionsOf(sql).length === 1) return []
  const { generated, outdated } = transcriptionCounts(sql, id)
  const missing = sql.value<number>(`SELECT count(*) FROM all_entries WHERE transcript = 'missing'`) ?? 0
  const forms = (count: number): string => counted(count, 'form')
  return [
    `Only the transcription ${name} was written.`,
    missing > 0 && `It lacks ${forms(missing)}.`,
    generated > 0 && `The file does not mark the ${forms(generated)} that eSpeak NG generated.`,
    outdated > 0 && `The spelling of ${forms(outdated)} has changed since it was transcribed.`,
  ].filter((remark) => remark !== false)
}

/** A form in the transcription that another is made from. */
export interface Spelled {
  form: number
  text: string
  segments: string
  /** 1 if a set has only one of its morphemes. */
  partial: number
  /** What a transcript made from it now would have as `made_from`. */
  stamp: string
  /** How it stands in the other transcription. */
  there: 'missing' | 'own' | 'outdated' | 'current'
}

/** A language's forms in `source`. Drafts from correspondences are left out: each transcription makes its own. */
export function spelledForms(sql: Sql, language: number, source: number, into: number | null): Spelled[] {
  return sql.all<Spelled>(
    `SELECT forms.id AS form, spelling.text, spelling.segments, ${stampOf('spelling')} AS stamp,
       EXISTS (SELECT 1 FROM memberships WHERE form_id = forms.id AND morpheme IS NOT NULL) AS partial,
       CASE WHEN own.id IS NULL THEN 'missing' WHEN own.made_from IS NULL THEN 'own'
            WHEN own.made_from = ${stampOf('spelling')} THEN 'current' ELSE 'outdated' END AS there
     FROM forms JOIN transcripts AS spelling ON spelling.form_id = forms.id AND spelling.transcription_id = ?
     LEFT JOIN transcripts AS own ON own.form_id = forms.id AND own.transcription_id = ?
     WHERE language_id = ?
       AND NOT (origin = 'pattern' AND EXISTS (SELECT 1 FROM memberships WHERE form_id = forms.id AND status = 'draft'))
     ORDER BY forms.id`,
    source,
    into,
    language,
  )
}

export function currentNamed(sql: Sql): Pick<TranscriptionView, 'id' | 'name'> {
  const { id, name } = transcriptionWithId(sql, currentTranscription(sql))
  return { id, name }
}
