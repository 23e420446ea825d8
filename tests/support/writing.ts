import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { formatDataset } from '../../src/main/formats/write.ts'
import { guardOutput } from '../../src/main/operations/export/guard.ts'
import type { ExportFormat } from '../../src/shared/export/formats.ts'

/** Exports a dataset that is in no project. */
export async function writeDataset(dataset: Dataset, path: string, format: ExportFormat) {
  const output = await guardOutput({ path }, format, { isAt: () => false, imports: async () => [] })
  const { content, omitted } = await formatDataset(dataset, path, format)
  await output.write(content)
  return { omitted }
}
