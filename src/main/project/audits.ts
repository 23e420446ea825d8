import type { Word } from '../../core/lexicon/cognates.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import type { ScoredForm } from '../../shared/review/contract.ts'
import { ofProto } from './queries/views.ts'
import type { Sql } from './sql.ts'

/** What a model that had not seen a set made of its protoform. */
export interface Verdict {
  /** The hash of the reflexes, and the protoform, that were judged. */
  evidence: string
  protoform: Word
  /** A rival's greatest lead in score for each segment in which it differs. Below zero, the model agrees. */
  suspicion: number
  /** The protoform is among them. */
  candidates: ScoredForm[]
}

/** A protoform is doubted once a rival is twenty times as likely. A nearer miss is mostly the model's. */
export const doubtfulFrom = Math.log(20)

/** Replaces the node's last audit in its transcription. */
export async function saveAudit(
  sql: Sql,
  { target, transcription }: { target: number; transcription: number },
  verdicts: Iterable<[{ id: number }, Verdict]>,
): Promise<void> {
  sql.run('DELETE FROM audits WHERE target_id = ? AND transcription_id = ?', target, transcription)
  await sql.each(verdicts, ([set, verdict]) => {
    sql.run(
      'INSERT INTO audits (set_id, target_id, transcription_id, suspicion, verdict) VALUES (?, ?, ?, ?, ?)',
      set.id,
      target,
      transcription,
      verdict.suspicion,
      JSON.stringify(verdict),
    )
  })
}

/** The sets whose protoform the last audit doubts, the most suspicious first. */
export function suspects(sql: Sql, { proto }: ProtoNode): number[] {
  return sql.column(
    `SELECT set_id FROM audits JOIN sets ON id = set_id WHERE ${ofProto} AND suspicion > ? ORDER BY suspicion DESC`,
    proto,
    doubtfulFrom,
  )
}

export function auditedCount(sql: Sql, { proto }: ProtoNode): number {
  return sql.value<number>(`SELECT count(*) FROM audits WHERE ${ofProto}`, proto) ?? 0
}

export function verdictOn(sql: Sql, { proto }: ProtoNode, set: number): Verdict | undefined {
  const stored = sql.value<string>(`SELECT verdict FROM audits WHERE set_id = ? AND ${ofProto}`, set, proto)
  return stored === undefined ? undefined : (JSON.parse(stored) as Verdict)
}
