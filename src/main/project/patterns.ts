import type { Word } from '../../core/lexicon/cognates.ts'
import type { Origin, ProtoformStatus } from '../../core/lexicon/dataset.ts'
import { cognatePart } from '../../core/lexicon/evidence.ts'
import type { Postulate } from '../../core/correspondences/postulates.ts'
import { spell } from '../../core/phonology/segments.ts'
import { addForm, addMember, discardMember, retypeForm } from './edits/forms.ts'
import { memberOrder } from './queries/order.ts'
import { type Sql, unpacked } from './sql.ts'

/** What was said of the patterns for the current proto-language and transcription, oldest first. */
export function postulatesOf(sql: Sql): Postulate[] {
  return sql
    .all<{ id: number; signatures: string; proto: string | null; splits: string }>(
      'SELECT patterns.* FROM patterns JOIN project USING (target_id, transcription_id) ORDER BY patterns.id',
    )
    .map(({ id, signatures, proto, splits }) => ({
      id,
      proto,
      signatures: JSON.parse(signatures) as Postulate['signatures'],
      splits: JSON.parse(splits) as Postulate['splits'],
    }))
}

/** Stores `after` in place of `before`. Postulates that are the same object in both are left alone. */
export async function savePostulates(
  sql: Sql,
  before: readonly Postulate[],
  after: readonly Postulate[],
): Promise<void> {
  const [unchanged, kept] = [new Set(before), new Set(after.map(({ id }) => id))]
  for (const { id } of before) if (!kept.has(id)) sql.run('DELETE FROM patterns WHERE id = ?', id)
  await sql.each(after, (postulate) => {
    if (unchanged.has(postulate)) return
    const { id, signatures, proto, splits } = postulate
    const values = [JSON.stringify(signatures), proto, JSON.stringify(splits)]
    if (id !== null)
      sql.run('UPDATE patterns SET signatures = ?, proto = ?, splits = ? WHERE id = ?', ...values, id)
    else {
      sql.run(
        `INSERT INTO patterns (signatures, proto, splits, target_id, transcription_id)
         SELECT ?, ?, ?, target_id, transcription_id FROM project`,
        ...values,
      )
    }
  })
}

export interface Protoform {
  member: number
  form: number
  segments: Word
  origin: Origin
  status: ProtoformStatus
  /** Whether it has a note or a source, which would be lost with it. */
  annotated: boolean
}

/** By set, the preferred one first. */
export async function protoformsBySet(sql: Sql): Promise<Map<number, Protoform[]>> {
  type Row = Omit<Protoform, 'segments' | 'annotated'> & {
    set_id: number
    segments: string
    morpheme: number | null
    annotated: number
  }
  const rows = sql.all<Row>(
    `SELECT id AS member, form_id AS form, set_id, segments, morpheme, origin, status, note || source <> '' AS annotated
     FROM members WHERE language_id = (SELECT target_id FROM project) ORDER BY ${memberOrder}`,
  )
  const found = new Map<number, Protoform[]>()
  await sql.each(rows, ({ set_id: set, segments, morpheme, annotated, ...rest }) => {
    const protoform = {
      ...rest,
      segments: cognatePart(unpacked(segments), morpheme),
      annotated: annotated === 1,
    }
    found.set(set, [...(found.get(set) ?? []), protoform])
  })
  return found
}

/** Makes a draft, or changes `old`, or for null `segments` removes it. */
export function writeDraft(
  sql: Sql,
  target: { id: number; spaced: boolean },
  set: number,
  old: Protoform | null,
  segments: Word | null,
): void {
  if (!segments) return void (old && discardMember(sql, old.member))
  const text = target.spaced ? segments.join(' ') : spell(segments)
  if (old) return retypeForm(sql, old.form, text, segments)
  const form = addForm(sql, { language: target.id, text, segments, origin: 'pattern' })
  addMember(sql, set, { form, status: 'draft' })
}
