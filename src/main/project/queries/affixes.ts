import type { ListedAffix } from '../../../core/morphology/affixes.ts'
import { type Sql, unpacked } from '../sql.ts'

/** Those of the current transcription, by the order of the languages. */
export function affixesOf(sql: Sql): ListedAffix[] {
  return sql
    .all<Omit<ListedAffix, 'segments'> & { segments: string }>(
      `SELECT affixes.id, language_id AS language, kind, segments, gloss, note FROM affixes
       JOIN project USING (transcription_id) JOIN languages ON languages.id = language_id
       ORDER BY position, kind, segments`,
    )
    .map((affix) => ({ ...affix, segments: unpacked(affix.segments) }))
}
