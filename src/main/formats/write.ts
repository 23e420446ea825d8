import type { Dataset } from '../../core/dataset.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import { writeCldf } from './cldf/write.ts'
import { formatLingpy } from './long/write.ts'
import { writeWhole } from './output.ts'
import { formatDelimited } from './table/delimited.ts'
import { wideTable } from './wide/write.ts'

/** Writes all of `path` or none of it. `omitted` says in plain sentences what the format could not hold. */
export async function writeDataset(
  dataset: Dataset,
  path: string,
  format: ExportFormat,
): Promise<{ omitted: string[] }> {
  if (format === 'cldf') return { omitted: writeCldf(dataset, path) }
  if (format === 'lingpy') {
    const { text, omitted } = formatLingpy(dataset)
    writeWhole(path, text)
    return { omitted }
  }
  const { rows, omitted } = wideTable(dataset)
  if (format === 'xlsx') {
    const { formatWorkbook } = await import('./table/workbook.ts')
    writeWhole(path, await formatWorkbook(rows, path))
  } else writeWhole(path, formatDelimited(rows, format === 'csv' ? ',' : '\t'))
  return { omitted }
}
