import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { DocumentFormat } from '../format.ts'
import { opening, wasSavedLastByUrform } from '../signatures.ts'
import { titleEnding } from './build.ts'
import { formatHtml } from './html.ts'
import { formatLatex } from './latex.ts'

const documentPart = 'word/document.xml'

export const docx: DocumentFormat = {
  name: 'a Word document',
  endings: ['docx'],
  recognise: ({ entries }) => entries.includes(documentPart),
  writeDocument: async (document) => (await import('./docx.ts')).formatDocx(document),
  isOwn: (bytes) => wasSavedLastByUrform(bytes, documentPart),
}

export const latex: DocumentFormat = {
  name: 'a dictionary in LaTeX',
  endings: ['tex', 'txt'],
  writeDocument: formatLatex,
  isOwn: (bytes) =>
    opening(bytes).startsWith('% !TeX program = xelatex\n') &&
    bytes.includes('\\urform_font_for:n') &&
    bytes.includes(`${titleEnding}\\par}`),
}

export const html: DocumentFormat = {
  name: 'a web page',
  endings: ['html', 'htm'],
  writeDocument: formatHtml,
  isOwn: (bytes) => opening(bytes).includes(`${titleEnding}</title>\n<style>\n@page { size: A4;`),
}

export const pdf: DocumentFormat = {
  name: 'a PDF',
  endings: ['pdf'],
  async writeDocument(document, printer) {
    const folder = await mkdtemp(join(tmpdir(), 'urform-print-'))
    try {
      const page = join(folder, 'dictionary.html')
      await writeFile(page, formatHtml(document))
      return await printer(page)
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  },
  // A title beyond ASCII is in hexadecimal UTF-16. An annotated PDF has a second end.
  isOwn(bytes) {
    const inHex = Buffer.from(titleEnding, 'utf16le').swap16().toString('hex').toUpperCase()
    const start = `^%PDF-[^]*?/Title [(<].*(${titleEnding}\\)|${inHex}>)\n/Creator .*\n/Producer \\(Skia/PDF`
    return new RegExp(start).test(opening(bytes)) && bytes.indexOf('%%EOF') === bytes.lastIndexOf('%%EOF')
  },
}
