import type { BookSettings } from '../../../core/book/settings.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { initialOf, isSameLetter } from './alphabet.ts'
import { article, noteLines } from './article.ts'
import type { Block, Document, Run, Section } from './document.ts'
import { entriesOf, type Entry } from './entries.ts'
import { glossIndex, reflexIndex } from './indexes.ts'
import { keyTo } from './key.ts'
import { soleSource, sourceLine } from './sources.ts'

export interface DictionaryOptions {
  /** The name of the project. */
  name: string
  settings: BookSettings
  /** Sections between the key and the entries. */
  front?: readonly Section[]
  /** Sections between the entries and the indexes. */
  back?: readonly Section[]
  /** Lines under an entry's reflexes. */
  extraLines?: (entry: Entry) => Run[][]
}

export const titleEnding = ': a comparative dictionary'

/** With fewer entries than this, a heading for each letter would outweigh them. */
const fewestForLetters = 60

/** The comparative dictionary of a dataset, and the entries that went into it. Empty sections are left out. */
export function buildDictionary(
  dataset: Dataset,
  { name, settings, front = [], back = [], extraLines = () => [] }: DictionaryOptions,
): { document: Document; entries: Entry[] } {
  const { include, notes } = settings
  const entries = entriesOf(dataset, include)
  const source = soleSource(entries)
  const print = (entry: Entry): Block[] =>
    article(
      entry,
      [...extraLines(entry), ...(notes ? noteLines(entry) : [])],
      source ? [] : sourceLine(entry),
    )
  const headed = entries.filter(({ headword }) => headword !== null)
  const bare = entries.filter(({ headword }) => headword === null)
  const lettered = headed.flatMap((entry, index) => [
    ...(headed.length >= fewestForLetters ? letterHeading(entry, headed[index - 1]) : []),
    ...print(entry),
  ])
  const sections: Section[] = [
    keyTo(entries, source),
    ...front,
    { title: 'Reconstructions', blocks: lettered },
    { title: headed.length > 0 ? 'Sets with no protoform' : 'Cognate sets', blocks: bare.flatMap(print) },
    ...back,
    glossIndex(entries),
    reflexIndex(entries),
  ]
  const document = {
    title: name + titleEnding,
    paper: settings.paper,
    isBook: true,
    subtitle: subtitle(dataset, entries),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  }
  return { document, entries }
}

function letterHeading(entry: Entry, previous: Entry | undefined): Block[] {
  const letter = initialOf(entry.headword ?? '')
  const isNew = letter !== '' && !isSameLetter(letter, initialOf(previous?.headword ?? ''))
  return isNew ? [{ kind: 'subheading', text: `*${letter}` }] : []
}

function subtitle({ languages, target }: Dataset, entries: readonly Entry[]): string {
  const attested = new Set(entries.flatMap(({ reflexes }) => reflexes.map(({ language }) => language)))
  const counted = (count: number, noun: string): string =>
    `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
  const extent = `${counted(entries.length, 'cognate set')} in ${counted(attested.size, 'language')}`
  return target === null ? extent : `${languages[target]?.name}, from ${extent}`
}
