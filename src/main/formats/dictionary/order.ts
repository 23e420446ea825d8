import { UserError } from '../../../core/errors.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { DictionaryChoice } from '../../../shared/export/dictionary.ts'
import type { Formatted } from '../format.ts'
import { formats } from '../registry.ts'
import { correspondenceSection, derivationLines, lawSection, type SoundHistory } from './appendices.ts'
import { buildDictionary } from './build.ts'

/** All that a dictionary is made from, as plain data. `path` is for messages. */
export interface DictionaryOrder extends DictionaryChoice {
  dataset: Dataset
  path: string
  name: string
  sounds: SoundHistory
}

/** For a PDF, it answers with the page that is to be printed. */
export async function formatDictionary({
  dataset,
  path,
  format,
  name,
  include,
  notes,
  sounds,
}: DictionaryOrder): Promise<Formatted> {
  const { document, entries } = buildDictionary(dataset, {
    name,
    include,
    notes,
    back: [correspondenceSection(sounds.table), lawSection(sounds.laws, notes)],
    extraLines: (entry) => derivationLines(entry, sounds.laws),
  })
  const sets = dataset.sets.filter(({ members }) => members.length > 0).length
  if (entries.length === 0) {
    const cause = sets === 0 ? 'the project has no cognate sets yet' : 'no set has a status that you chose'
    throw new UserError(`Cannot write ${path}: ${cause}.`)
  }
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  const omitted = Object.entries({
    'Sets left out for their status': sets - entries.length,
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))
  return { content: await formats[format].writeDocument(document), omitted }
}
