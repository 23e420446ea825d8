import type { DictionaryFormat } from '../../../shared/export/dictionary.ts'
import type { Printer } from '../format.ts'
import { formats } from '../registry.ts'
import type { Document } from './document.ts'

export type { Printer }

/** Only a PDF needs the printer. */
export async function formatDocument(
  document: Document,
  format: DictionaryFormat,
  printer: Printer,
): Promise<string | Uint8Array> {
  return formats[format].writeDocument(document, printer)
}
