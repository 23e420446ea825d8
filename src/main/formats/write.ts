import type { Dataset } from '../../core/lexicon/dataset.ts'
import type { ExportFormat } from '../../shared/export/formats.ts'
import type { Formatted } from './format.ts'
import { formats } from './registry.ts'

export type { Formatted }

/** A dataset in one of the formats. Messages name it by `path`. */
export async function formatDataset(
  dataset: Dataset,
  path: string,
  format: ExportFormat,
): Promise<Formatted> {
  return formats[format].write(dataset, path)
}
