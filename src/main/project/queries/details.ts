import type { Extra } from '../../../core/lexicon/dataset.ts'
import type { MemberDetails, SetDetails } from '../../../shared/lexicon/contract.ts'
import { type Sql, unpacked } from '../sql.ts'
import { inOneSet } from './order.ts'
import { noteByline } from './bylines.ts'

function extraOf(stored: string | null | undefined): Extra {
  return JSON.parse(stored ?? '{}') as Extra
}

export function setDetails(sql: Sql, set: number): SetDetails {
  const rows = sql.all<{ id: number; form: number; extra: string | null; columns: string | null }>(
    `SELECT memberships.id, form_id AS form, extra, columns FROM memberships JOIN forms ON forms.id = form_id
     LEFT JOIN alignments ON membership_id = memberships.id AND node_id = 0 AND transcription_id = (SELECT transcription_id FROM project)
     WHERE set_id = ?`,
    set,
  )
  const members: SetDetails['members'] = {}
  for (const { id, form, extra, columns } of rows) {
    const elsewhere = sql.all<MemberDetails['elsewhere'][number]>(
      `SELECT sets.id, code, gloss, morpheme, spans FROM memberships JOIN sets ON sets.id = set_id
       WHERE form_id = ? AND set_id <> ? ORDER BY morpheme, spans`,
      form,
      set,
    )
    const written = sql.all<MemberDetails['written'][number]>(
      `SELECT name AS transcription, text FROM transcripts JOIN transcriptions ON transcriptions.id = transcription_id
       WHERE form_id = ? AND transcription_id <> (SELECT transcription_id FROM project) ORDER BY transcription_id`,
      form,
    )
    const refused = sql.all<MemberDetails['refused'][number]>(
      `SELECT id AS form, language_id AS language, text FROM all_entries WHERE id IN (
         SELECT form_id + other_id - @form FROM refusals WHERE (form_id = @form OR other_id = @form) AND NOT ${inOneSet})`,
      { form },
    )
    const alignment = columns === null ? null : unpacked(columns)
    members[id] = {
      noteBy: noteByline(sql, 'forms', form),
      extra: extraOf(extra),
      alignment,
      written,
      elsewhere,
      refused,
    }
  }
  return {
    noteBy: noteByline(sql, 'sets', set),
    extra: extraOf(sql.value<string | null>('SELECT extra FROM sets WHERE id = ?', set)),
    members,
  }
}
