// What the comment lines of Urform's own export add to its rows.
import type { Dataset, DatasetSet } from '../../../core/lexicon/dataset.ts'
import { withoutBlanks } from '../table/values.ts'
import type { Annotation } from './annotations.ts'

/** The languages, and with `withSets` the sets, that our own export listed, ready for their forms. */
export function startDataset(
  annotations: readonly Annotation[],
  withSets: boolean,
): { dataset: Dataset; languages: Map<string, number>; sets: Map<string, DatasetSet> } {
  const dataset: Dataset = { languages: [], target: null, forms: [], sets: [] }
  const languages = new Map<string, number>()
  const sets = new Map<string, DatasetSet>()
  for (const line of annotations) {
    if (line.about === 'language' && !languages.has(line.name.normalize('NFC'))) {
      if (line.target) dataset.target = languages.size
      languages.set(line.name.normalize('NFC'), languages.size)
      const { name, extra, excluded, reconstructed } = line
      dataset.languages.push({
        ...withoutBlanks({ name, extra, excluded }),
        ...(reconstructed !== undefined && { reconstructed }),
      })
    } else if (line.about === 'set' && withSets) {
      const { code, gloss, note, commentary, part, deferred, extra } = line
      const details = withoutBlanks({ code, gloss, note, commentary, part, deferred, extra, members: [] })
      sets.set(String(line.number), { ...sets.get(String(line.number)), ...details })
    }
  }
  for (const line of annotations) {
    if (line.about !== 'language') continue
    const parent = languages.get(line.parent?.normalize('NFC') ?? '')
    if (parent !== undefined) dataset.languages[languages.get(line.name.normalize('NFC'))!]!.parent = parent
  }
  return { dataset, languages, sets }
}

/** Bare segments that only filled out a cell are no alignment. A gap, a group or a bracket shows that one was made since. */
export function dropPadding({ members }: DatasetSet): void {
  if (members.some(({ alignment }) => alignment?.some((token) => /^[-()]$|.\../u.test(token)))) return
  for (const member of members) delete member.alignment
}
