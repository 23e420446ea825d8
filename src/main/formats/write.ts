import type { Dataset } from '../../core/dataset.ts'
import { UserError } from '../../core/errors.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import { writeWhole } from './output.ts'
import { formatDelimited } from './table/delimited.ts'
import { wideTable } from './wide/write.ts'

/** Writes all of `path` or none of it. `omitted` says in plain sentences what the format could not hold. */
export async function writeDataset(
  dataset: Dataset,
  path: string,
  format: ExportFormat,
): Promise<{ omitted: string[] }> {
  if (format !== 'csv' && format !== 'tsv') throw new UserError(`The format ${format} cannot be written.`)
  const { rows, omitted } = wideTable(dataset)
  writeWhole(path, formatDelimited(rows, format === 'csv' ? ',' : '\t'))
  return { omitted }
}
