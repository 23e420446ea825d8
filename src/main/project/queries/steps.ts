import type { HistoryView } from '../../../shared/lexicon.ts'
import type { Step } from '../history.ts'
import type { Sql } from '../sql.ts'

export function historyOf(sql: Sql): HistoryView {
  const steps = sql.all<Step>('SELECT id, label, time, undone FROM steps ORDER BY id DESC')
  return { steps: steps.map((step) => ({ ...step, undone: step.undone === 1 })) }
}
