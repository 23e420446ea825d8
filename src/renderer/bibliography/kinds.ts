import type { WorkField } from '../../shared/bibliography/contract.ts'

interface Kind {
  label: string
  /** Those that it has besides the authors, the year, the title, the link and the note. */
  fields: readonly WorkField[]
}

const imprint = ['address', 'publisher'] as const
const chapter = ['booktitle', 'editor', 'series', 'volume', 'pages', ...imprint] as const

/** By BibTeX's type of entry. */
export const kinds: ReadonlyMap<string, Kind> = new Map([
  ['book', { label: 'Book', fields: ['editor', 'series', 'volume', 'edition', ...imprint] }],
  ['article', { label: 'Article', fields: ['journal', 'volume', 'number', 'pages'] }],
  ['incollection', { label: 'Chapter', fields: chapter }],
  ['inproceedings', { label: 'Paper in proceedings', fields: chapter }],
  ['phdthesis', { label: 'Doctoral dissertation', fields: ['school', 'address'] }],
  ['mastersthesis', { label: 'MA thesis', fields: ['school', 'address'] }],
  ['unpublished', { label: 'Manuscript', fields: ['howpublished', 'school', 'address'] }],
  ['misc', { label: 'Other', fields: ['howpublished', ...imprint] }],
] satisfies [string, Kind][])

export const commonFields: readonly WorkField[] = ['author', 'year', 'title', 'doi', 'url', 'note']

export const fieldLooks: Record<WorkField, { label: string; isWide?: boolean; example?: string }> = {
  author: { label: 'Authors', isWide: true, example: 'Surname, Given name; Surname, Given name' },
  year: { label: 'Year' },
  title: { label: 'Title', isWide: true },
  journal: { label: 'Journal' },
  booktitle: { label: 'In the book', isWide: true },
  editor: { label: 'Editors', isWide: true },
  series: { label: 'Series' },
  volume: { label: 'Volume' },
  number: { label: 'Number' },
  pages: { label: 'Pages' },
  edition: { label: 'Edition' },
  type: { label: 'Degree' },
  school: { label: 'Institution' },
  howpublished: { label: 'Description', example: 'Field notes' },
  address: { label: 'Place' },
  publisher: { label: 'Publisher' },
  doi: { label: 'DOI' },
  url: { label: 'URL' },
  note: { label: 'Printed note', isWide: true },
}
