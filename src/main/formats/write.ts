import type { Dataset } from '../../core/lexicon/dataset.ts'
import type { ExportFormat } from '../../shared/export/formats.ts'
import { formatCldf } from './cldf/write.ts'
import { formatLingpy } from './long/write.ts'
import type { Content } from '../files/output.ts'
import { formatDelimited } from './table/delimited.ts'
import { wideTable } from './wide/write.ts'

export interface Formatted {
  content: Content
  /** What it does not hold, in plain sentences. */
  omitted: string[]
}

/** A dataset in one of the formats. Messages name it by `path`. */
export async function formatDataset(
  dataset: Dataset,
  path: string,
  format: ExportFormat,
): Promise<Formatted> {
  if (format === 'cldf') {
    const { files, omitted } = formatCldf(dataset)
    return { content: files, omitted }
  }
  if (format === 'lingpy') {
    const { text, omitted } = formatLingpy(dataset)
    return { content: text, omitted }
  }
  const { rows, omitted } = wideTable(dataset)
  if (format !== 'xlsx') return { content: formatDelimited(rows, format === 'csv' ? ',' : '\t'), omitted }
  const { formatWorkbook } = await import('./table/workbook.ts')
  return { content: await formatWorkbook(rows, path), omitted }
}
