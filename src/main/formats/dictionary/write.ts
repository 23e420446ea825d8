import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { DictionaryFormat } from '../../../shared/export/dictionary.ts'
import type { Document } from './document.ts'
import { formatHtml } from './html.ts'
import { formatLatex } from './latex.ts'

/** Lays out the HTML file at `page` on paper, and answers with the PDF. It may leave files in that file's folder. */
export type Printer = (page: string) => Promise<Uint8Array>

/** Only a PDF needs the printer. */
export async function formatDocument(
  document: Document,
  format: DictionaryFormat,
  printer: Printer,
): Promise<string | Uint8Array> {
  const writers = {
    docx: async () => (await import('./docx.ts')).formatDocx(document),
    latex: () => formatLatex(document),
    html: () => formatHtml(document),
    pdf: () => printed(formatHtml(document), printer),
  }
  return writers[format]()
}

async function printed(html: string, printer: Printer): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'urform-print-'))
  try {
    const page = join(folder, 'dictionary.html')
    await writeFile(page, html)
    return await printer(page)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
