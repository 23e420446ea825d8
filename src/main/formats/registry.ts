import { svg } from './cladogram.ts'
import { cldf, cldfWithoutMetadata } from './cldf/format.ts'
import { docx, html, latex, pdf } from './dictionary/format.ts'
import type { Format } from './format.ts'
import { lingpy } from './long/format.ts'
import { results } from './results.ts'
import { csv, delimited, tsv, xlsx } from './table/format.ts'
import { newick, nexus } from './trees/format.ts'

const openDocument: Format = {
  name: 'an OpenDocument file',
  endings: ['ods', 'odt'],
  recognise: ({ entries }) => entries.includes('mimetype') && entries.includes('content.xml'),
}

/** An input is of the first format that recognises it, so `delimited`, which takes any text, comes last. */
export const formats = {
  cldf,
  cldfWithoutMetadata,
  xlsx,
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
  openDocument,
  ...results,
  delimited,
}

export type FormatName = keyof typeof formats

export const allFormats: readonly Format[] = Object.values(formats)

/** The endings to offer when the user picks a file to import. */
export const importEndings = [...new Set(allFormats.flatMap(({ reader }) => reader?.endings ?? []))]
