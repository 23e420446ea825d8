import type { BookSettings } from '../../../core/book/settings.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { ListedAffix } from '../../../core/morphology/affixes.ts'
import { entriesOf, type Entry, type Omission } from './entries.ts'
import { type Relations, relationsIn } from './relations.ts'
import type { SoundHistory } from './sound-history.ts'

export type PrintedAffix = Omit<ListedAffix, 'id' | 'language'> & { language: string }

/** All that a book is made from, as plain data. */
export interface BookMaterial {
  dataset: Dataset
  /** The name of the project. */
  name: string
  settings: BookSettings
  /** Without it there are no correspondences, laws or innovations, and the rest needs no analysis. */
  sounds?: SoundHistory
  affixes?: readonly PrintedAffix[]
}

/** The material with its entries chosen, ordered and numbered, which is what every part is written from. */
export interface Book extends BookMaterial {
  relations: Relations
  entries: Entry[]
  /** One for each set that is left out. */
  omissions: Omission[]
  /** Whether a part is to stand alone, with no key to rely on and no other entry to refer to by number. */
  isExcerpt: boolean
  nameOf(language: number): string
  /** A language's abbreviation, or else its name. */
  abbreviated(name: string): string
  /** The entry of the set with this ID, unless several have it. */
  entryOf(code: string): Entry | undefined
}

export function bookOf(material: BookMaterial): Book {
  const { dataset, settings } = material
  const relations = relationsIn(dataset)
  const { entries, omissions } = entriesOf(dataset, relations, settings)
  const abbreviations = new Map(Object.entries(settings.abbreviations))
  const byCode = Map.groupBy(dataset.sets, ({ code }) => code)
  const citable = new Map(
    entries.flatMap((entry) => (byCode.get(entry.set.code)!.length === 1 ? [[entry.set.code, entry]] : [])),
  )
  return {
    ...{ ...material, relations, entries, omissions, isExcerpt: false },
    nameOf: (language) => dataset.languages[language]!.name,
    abbreviated: (name) => abbreviations.get(name)?.trim() || name,
    entryOf: (code) => citable.get(code),
  }
}
