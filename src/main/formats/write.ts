import type { Dataset } from '../../core/lexicon/dataset.ts'
import type { ExportFormat } from '../../shared/export/formats.ts'
import type { Formatted } from './format.ts'
import { countOf, describeOmissions } from './omissions.ts'
import { formats } from './registry.ts'
import { sealed, stampFor } from './stamp.ts'

export type { Formatted }

/** A dataset in one of the formats, stamped with the `version` of its project if it has one. Messages name it by `path`. */
export async function formatDataset(
  dataset: Dataset,
  path: string,
  format: ExportFormat,
  version?: string,
): Promise<Formatted> {
  const { content, omitted } = await formats[format].write(
    dataset,
    path,
    version && stampFor(version, dataset.tones),
  )
  const senses = describeOmissions([
    [
      'the separate senses, definitions and parts of speech of entries',
      countOf(dataset.forms, (form) => form.senses?.length),
    ],
  ])
  return { content: version ? sealed(content, version) : content, omitted: [...omitted, ...senses] }
}
