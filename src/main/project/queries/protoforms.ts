import { cached } from '../../../core/cache.ts'
import { PositedSystem } from '../../../core/correspondences/posited-system.ts'
import type { Origin, ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { positedPart } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Incumbent } from '../../../core/review/succession.ts'
import type { Extent } from '../../../core/lexicon/extent.ts'
import { type Sql, unpacked } from '../sql.ts'
import { memberOrder, standing } from './order.ts'
import { asideOf } from './sets.ts'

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
  OR concept IS NOT NULL OR judgement_source IS NOT NULL OR preform IS NOT NULL
  OR (SELECT extra FROM forms WHERE forms.id = form_id) IS NOT NULL)`

/** A set's protoforms in the current transcription, the preferred one first. */
export function protoformsOf(sql: Sql, node: ProtoNode, set: number): SetProtoform[] {
  type Row = Omit<SetProtoform, 'segments' | 'onRecord'> & {
    text: string
    segments: string
    morpheme: number | null
    spans: string | null
    onRecord: number
  }
  const aside = asideOf(sql, node, [set])
  return sql
    .all<Row>(
      `SELECT id AS member, text, segments, morpheme, spans, origin, source, status, former_status AS formerStatus,
         origin = 'imported' OR ${annotated} AS onRecord
       FROM members WHERE set_id = ? AND language_id = ? ORDER BY ${memberOrder}`,
      set,
      node.proto,
    )
    .map(({ text, segments, morpheme, spans, onRecord, ...protoform }) => ({
      ...protoform,
      segments: positedPart(
        { text, segments: unpacked(segments) },
        { morpheme, spans, aside: aside.get(protoform.member) },
      ),
      onRecord: onRecord === 1,
    }))
}

/** The segments and clusters of the node's protoforms. */
export const positedSystemOf = cached(
  (sql: Sql, node: ProtoNode) => {
    const system = new PositedSystem()
    const protoforms = sql.all<Extent & { id: number; set_id: number; text: string; segments: string }>(
      `SELECT id, set_id, text, segments, morpheme, spans FROM members WHERE language_id = ? AND ${standing}`,
      node.proto,
    )
    const aside = asideOf(
      sql,
      node,
      protoforms.map(({ set_id }) => set_id),
    )
    for (const { id, set_id, text, segments, morpheme, spans } of protoforms)
      system.add(
        set_id,
        positedPart({ text, segments: unpacked(segments) }, { morpheme, spans, aside: aside.get(id) }),
      )
    return system
  },
  (sql, node) => [node, sql.revisions.of('project', 'memberships', 'forms', 'transcripts', 'alignments')],
)
