import type { DocumentFormat } from '../format.ts'
import { opening, wasSavedLastByUrform } from '../signatures.ts'
import { formatHtml } from './html.ts'
import { formatLatex } from './latex.ts'
import { isSealed } from './seal.ts'

const documentPart = 'word/document.xml'
const isSealedAfter = (start: string) => (bytes: Buffer) =>
  opening(bytes).startsWith(start) && isSealed(bytes)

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
  isOwn: isSealedAfter('% !TeX'),
}

export const html: DocumentFormat = {
  name: 'a web page',
  endings: ['html', 'htm'],
  writeDocument: formatHtml,
  isOwn: isSealedAfter('<!doctype html>'),
}

export const pdf: DocumentFormat = {
  name: 'a PDF',
  endings: ['pdf'],
  // Only Electron can print, so the operation hands this to a `Printer`.
  writeDocument: (document) => JSON.stringify(document),
  isOwn: isSealedAfter('%PDF-'),
}
