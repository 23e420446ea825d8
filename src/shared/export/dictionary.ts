/** The formats of the printed dictionary. They are for readers, and cannot be imported again. */
export const dictionaryFormats = ['docx', 'latex', 'html', 'pdf'] as const
export type DictionaryFormat = (typeof dictionaryFormats)[number]

export const dictionaryFormatLabels: Record<DictionaryFormat, string> = {
  docx: 'Word document (DOCX)',
  latex: 'LaTeX, for XeLaTeX',
  html: 'Web page (HTML)',
  pdf: 'PDF, ready to print',
}

export function isDictionaryFormat(format: string): format is DictionaryFormat {
  return Object.hasOwn(dictionaryFormatLabels, format)
}

/** What the linguist can put into the dictionary or leave out. */
export const entryStatuses = [
  'accepted',
  'draft',
  'superseded',
  'rejected',
  'deferred',
  'proposed',
  'bare',
  'isolated',
] as const
export type EntryStatus = (typeof entryStatuses)[number]

export const entryStatusLabels: Record<EntryStatus, string> = {
  accepted: 'Accepted protoforms',
  draft: 'Draft protoforms',
  superseded: 'Superseded protoforms',
  rejected: 'Rejected protoforms',
  deferred: 'Deferred sets',
  proposed: 'Unreviewed proposals',
  bare: 'Sets with no protoform',
  isolated: 'Forms with no cognate',
}

/** Every set that has a cognate or a protoform, without the protoforms that were rejected or that nobody has reviewed. */
export const usualStatuses: readonly EntryStatus[] = ['accepted', 'draft', 'superseded', 'deferred', 'bare']

export interface DictionaryChoice {
  format: DictionaryFormat
  include: readonly EntryStatus[]
  derivations?: boolean
  /** Whether the working notes are printed: those on sets and forms, and the comments among the sound laws. */
  notes?: boolean
}
