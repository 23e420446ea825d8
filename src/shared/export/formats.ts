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

/** The formats for phylogenetic programs: the tree, and the cognate matrix. */
export const phylogenyFormats = ['newick', 'nexus'] as const
export type PhylogenyFormat = (typeof phylogenyFormats)[number]

export const isPhylogenyFormat = (format: string): format is PhylogenyFormat =>
  phylogenyFormats.some((known) => known === format)

export const phylogenyFormatLabels: Record<PhylogenyFormat, string> = {
  newick: 'The tree (Newick)',
  nexus: 'The cognate matrix (NEXUS)',
}

export interface NexusChoice {
  /** Whether names keep their punctuation and diacritics, which MrBayes cannot read. */
  exactNames?: boolean
  /** Whether a language with no word for a concept is taken to lack its sets. */
  absentAsZero?: boolean
}

export const liftLabel = 'Entries with etymologies (LIFT)'

export interface LiftChoice {
  /** By its name. */
  language: string
  /** The tag for the forms that did not come with one. */
  writingSystem?: string
}
