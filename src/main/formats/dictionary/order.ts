import type { BookSettings } from '../../../core/book/settings.ts'
import { UserError } from '../../../core/errors.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { DictionaryFormat } from '../../../shared/export/dictionary.ts'
import type { Formatted } from '../format.ts'
import { formats } from '../registry.ts'
import { affixSection, type PrintedAffix } from './affixes.ts'
import { correspondenceSection, derivationLines, lawSection, type SoundHistory } from './appendices.ts'
import { buildDictionary } from './build.ts'
import { belongs } from './entries.ts'
import { relationsIn } from './relations.ts'

/** All that a dictionary is made from, as plain data. `path` is for messages. */
export interface DictionaryOrder {
  format: DictionaryFormat
  settings: BookSettings
  dataset: Dataset
  path: string
  name: string
  sounds: SoundHistory
  affixes?: PrintedAffix[]
}

/** For a PDF, it answers with the page that is to be printed. */
export async function formatDictionary({
  dataset,
  path,
  format,
  name,
  settings,
  sounds,
  affixes = [],
}: DictionaryOrder): Promise<Formatted> {
  const { include, notes } = settings
  const { document, entries } = buildDictionary(dataset, {
    name,
    settings,
    back: [correspondenceSection(sounds.table), lawSection(sounds.laws, notes), affixSection(affixes, notes)],
    extraLines: (entry) => derivationLines(entry, sounds.laws),
  })
  const relations = relationsIn(dataset)
  const printed = new Set(entries.map(({ set }) => set))
  const left = dataset.sets.filter((set) => set.members.length > 0 && !printed.has(set))
  const {
    outside = [],
    isolated = [],
    status = [],
  } = Object.groupBy(left, (set) => {
    if (!belongs(dataset, relations, set)) return 'outside'
    const hasProtoform = set.members.some(({ form }) => dataset.forms[form]!.language === dataset.target)
    return hasProtoform || relations.hasCognates(set) || include.includes('isolated') ? 'status' : 'isolated'
  })
  if (entries.length === 0) {
    const cause =
      status.length > 0
        ? 'no set has a status that you chose'
        : isolated.length > 0
          ? 'no set has a protoform or a cognate'
          : outside.length > 0
            ? 'no set has a form in this subgroup'
            : 'the project has no cognate sets yet'
    throw new UserError(`Cannot write ${path}: ${cause}.`)
  }
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  const omitted = Object.entries({
    'Sets left out for their status': status.length,
    'Sets left out because they have no cognate': isolated.length,
    'Sets left out because they have no form in this subgroup': outside.length,
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))
  return { content: await formats[format].writeDocument(document), omitted }
}
