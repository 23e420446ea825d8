import type { DocumentFormat } from '../format.ts'
import { opening, wasSavedLastByUrform } from '../signatures.ts'
import { formatHtml } from './html.ts'
import { formatLatex } from './latex.ts'
import { isSealed } from './seal.ts'
import { unsealed } from './unsealed.ts'

const documentPart = 'word/document.xml'
const isSealedAfter = (start: string, isUnsealedBook: (bytes: Buffer) => boolean) => (bytes: Buffer) =>
  opening(bytes).startsWith(start) && (isSealed(bytes) || isUnsealedBook(bytes))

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
  isOwn: isSealedAfter('% !TeX', unsealed.latex),
}

export const html: DocumentFormat = {
  name: 'a web page',
  endings: ['html', 'htm'],
  writeDocument: formatHtml,
  isOwn: isSealedAfter('<!doctype html>', unsealed.html),
}

export const pdf: DocumentFormat = {
  name: 'a PDF',
  endings: ['pdf'],
  // Only Electron can print, so the operation hands this to a `Printer`.
  writeDocument: (document) => JSON.stringify(document),
  isOwn: isSealedAfter('%PDF-', unsealed.pdf),
}
