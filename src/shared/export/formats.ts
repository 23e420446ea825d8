/** The formats that hold a project's data and can be imported again. */
export const exportFormats = ['tsv', 'csv', 'xlsx', 'lingpy', 'cldf'] as const
export type ExportFormat = (typeof exportFormats)[number]

export interface DataChoice {
  format: ExportFormat
  /** Whether proposals that nobody has reviewed go in. */
  proposals?: boolean
}

export interface ExportFormatDetails {
  label: string
  /** Without the dot; empty for a format that is written as a folder. */
  extension: string
}

export const exportFormatDetails: Record<ExportFormat, ExportFormatDetails> = {
  tsv: { label: 'Tab-separated table (TSV)', extension: 'tsv' },
  csv: { label: 'Comma-separated table (CSV)', extension: 'csv' },
  xlsx: { label: 'Excel workbook (XLSX)', extension: 'xlsx' },
  lingpy: { label: 'LingPy and EDICTOR wordlist', extension: 'tsv' },
  cldf: { label: 'CLDF Wordlist (a folder)', extension: '' },
}
