/** The formats that hold a project's data and can be imported again. */
export const exportFormats = ['tsv', 'csv', 'xlsx', 'lingpy', 'cldf'] as const
export type ExportFormat = (typeof exportFormats)[number]

export interface DataChoice {
  format: ExportFormat
  /** Whether proposals that nobody has reviewed go in. */
  proposals?: boolean
}

export const exportFormatLabels: Record<ExportFormat, string> = {
  tsv: 'Tab-separated table (TSV)',
  csv: 'Comma-separated table (CSV)',
  xlsx: 'Excel workbook (XLSX)',
  lingpy: 'LingPy and EDICTOR wordlist',
  cldf: 'CLDF Wordlist (a folder)',
}
