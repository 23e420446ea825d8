import type { HistoryView } from '../../../shared/lexicon/contract.ts'
import { nextStep, type Step } from '../history.ts'
import type { Sql } from '../sql.ts'

export function historyOf(sql: Sql): HistoryView {
  const steps = sql.all<Omit<Step, 'uid' | 'other_head'> & { author: string | null; isMerge: 0 | 1 }>(
    `SELECT steps.id, steps.label, steps.time, undone, name AS author, other_head NOTNULL AS isMerge FROM steps
     LEFT JOIN log ON log.uid = steps.uid AND other_head ISNULL LEFT JOIN authors ON authors.id = author
     ORDER BY steps.id DESC`,
  )
  return { steps: steps.map((step) => ({ ...step, undone: step.undone === 1, isMerge: step.isMerge === 1 })) }
}

/** One step back or forth, or the step that is to be the last one done; null for none. */
export type Destination = 'undo' | 'redo' | number | null

/** Whether another transcription is current anywhere on the way. */
export function switchesTranscription(sql: Sql, to: Destination): boolean {
  const passed = typeof to === 'string' ? 'steps.id = ?' : '(steps.id <= ?) = undone'
  const found = sql.value(
    `SELECT 1 FROM steps JOIN changes ON step_id = steps.id WHERE ${passed} AND table_name = 'project'
     AND image ->> 'transcription_id' <> (SELECT transcription_id FROM project)`,
    (typeof to === 'string' ? nextStep(sql, to)?.id : to) ?? 0,
  )
  return found !== undefined
}
