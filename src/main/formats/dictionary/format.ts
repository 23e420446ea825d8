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
  // This is the page that the operation then prints.
  writeDocument: formatHtml,
  // A title beyond ASCII is in hexadecimal UTF-16. An annotated PDF has a second end.
  isOwn(bytes) {
    const inHex = Buffer.from(titleEnding, 'utf16le').swap16().toString('hex').toUpperCase()
    const start = `^%PDF-[^]*?/Title [(<].*(${titleEnding}\\)|${inHex}>)\n/Creator .*\n/Producer \\(Skia/PDF`
    return new RegExp(start).test(opening(bytes)) && bytes.indexOf('%%EOF') === bytes.lastIndexOf('%%EOF')
  },
}
