import type { Origin, ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { cognatePart } from '../../../core/lexicon/evidence.ts'
import type { Incumbent } from '../../../core/review/succession.ts'
import { type Sql, unpacked } from '../sql.ts'
import { memberOrder } from './order.ts'

/** What a form was before it was rejected. A `candidate` was no protoform of the set. */
export type FormerStatus = ProtoformStatus | 'candidate'

export interface SetProtoform extends Incumbent {
  member: number
  origin: Origin
  source: string
  /** Null unless it was rejected in this project. */
  formerStatus: FormerStatus | null
}

/** The condition that a row of `members` has something of the linguist's or the source's besides its text. */
export const annotated = `(source || note || gloss <> '' OR loan OR doubtful OR exception IS NOT NULL
  OR (SELECT extra FROM forms WHERE forms.id = form_id) IS NOT NULL)`

/** A set's protoforms in the current transcription, the preferred one first. */
export function protoformsOf(sql: Sql, set: number): SetProtoform[] {
  type Row = Omit<SetProtoform, 'segments' | 'onRecord'> & {
    segments: string
    morpheme: number | null
    onRecord: number
  }
  return sql
    .all<Row>(
      `SELECT id AS member, segments, morpheme, origin, source, status, former_status AS formerStatus,
         origin = 'imported' OR ${annotated} AS onRecord
       FROM members WHERE set_id = ? AND language_id = (SELECT target_id FROM project) ORDER BY ${memberOrder}`,
      set,
    )
    .map(({ segments, morpheme, onRecord, ...protoform }) => ({
      ...protoform,
      segments: cognatePart(unpacked(segments), morpheme),
      onRecord: onRecord === 1,
    }))
}
