import type { OnReport } from '../../shared/training/reports.ts'
import { formatDictionary } from './dictionary/order.ts'
import { formatQuestionnaire } from './prediction/questionnaire.ts'
import { type Attempt, attemptReading, type Order } from './recall.ts'
import { formatDataset } from './write.ts'

const writing = {
  formatDataset: (order: Parameters<typeof formatDataset>) => formatDataset(...order),
  formatDictionary,
  formatQuestionnaire,
}

export const serve = (report: OnReport): typeof writing & { read(order: Order): Promise<Attempt> } => ({
  ...writing,
  read: (order) => attemptReading(order, (fraction) => report({ kind: 'progress', fraction })),
})
