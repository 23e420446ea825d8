import type { BookSettings } from '../../core/book/settings.ts'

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

/** The settings that it names override the project's. */
export interface DictionaryChoice extends Partial<BookSettings> {
  format: DictionaryFormat
}
