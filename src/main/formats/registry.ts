import { bibtex } from './bibtex/format.ts'
import { svg } from './cladogram.ts'
import { cldf, cldfWithoutMetadata } from './cldf/format.ts'
import { docx, html, latex, pdf } from './dictionary/format.ts'
import type { Format } from './format.ts'
import { lift } from './lift/format.ts'
import { lingpy } from './long/format.ts'
import { results } from './results.ts'
import { csv, delimited, ods, tsv, xls, xlsx } from './table/format.ts'
import { toolbox } from './toolbox/format.ts'
import { newick, nexus } from './trees/format.ts'

const compound = (stream: string, name: string, refusal?: string): Format => ({
  name,
  endings: [],
  recognise: ({ kind, entries }) => kind === 'compound' && entries.includes(stream),
  refusal,
})

/** Office's files that Urform can only name. */
const unread = {
  doc: compound('WordDocument', 'a Word 97–2003 document'),
  excel95: compound('Book', 'an Excel 95 workbook'),
  locked: compound('EncryptedPackage', 'protected by a password', 'Save a copy without one.'),
}

/** An input is of the first format that recognises it, so `delimited`, which takes any text, comes last. */
export const formats = {
  cldf,
  cldfWithoutMetadata,
  xlsx,
  ods,
  xls,
  bibtex,
  lift,
  toolbox,
  lingpy,
  tsv,
  csv,
  docx,
  latex,
  html,
  pdf,
  svg,
  newick,
  nexus,
  ...unread,
  ...results,
  delimited,
}

export type FormatName = keyof typeof formats

export const allFormats: readonly Format[] = Object.values(formats)

/** The endings to offer when the user picks a file to import. */
export const importEndings = [...new Set(allFormats.flatMap(({ reader }) => reader?.endings ?? []))]
