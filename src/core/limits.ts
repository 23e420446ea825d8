import { UserError } from './errors.ts'

const megabyte = 1024 * 1024

/** The most that Urform reads. Each is well above real use, and an import within them takes under 2 GB. */
export const limits = {
  fileBytes: 100 * megabyte,
  unpackedBytes: 250 * megabyte,
  rows: 500_000,
  columns: 20_000,
  cells: 10_000_000,
  filledCells: 4_000_000,
  characters: 50_000_000,
  forms: 1_000_000,
  segments: 10_000_000,
  languages: 5_000,
  formLength: 500,
  workbookBytes: 80 * megabyte,
} as const
export type Limit = keyof typeof limits

const wording: Record<Limit, string> = {
  fileBytes: `${limits.fileBytes / megabyte} MB for a file`,
  unpackedBytes: `${limits.unpackedBytes / megabyte} MB for an unpacked archive`,
  rows: `${limits.rows.toLocaleString('en')} rows`,
  columns: `${limits.columns.toLocaleString('en')} columns`,
  cells: `${limits.cells.toLocaleString('en')} cells in a sheet`,
  filledCells: `${limits.filledCells.toLocaleString('en')} filled cells in a table`,
  characters: `${limits.characters.toLocaleString('en')} characters in a table`,
  forms: `${limits.forms.toLocaleString('en')} forms`,
  segments: `${limits.segments.toLocaleString('en')} segments in all forms together`,
  languages: `${limits.languages.toLocaleString('en')} languages`,
  formLength: `${limits.formLength} characters for a form`,
  workbookBytes: `${limits.workbookBytes / megabyte} MB for a workbook’s sheets, unpacked. Save the sheet as CSV UTF-8`,
}

/** Refuses an `amount` past the limit, with a message that names `place` and the limit. */
export function checkLimit(limit: Limit, amount: number, place: string): void {
  if (amount > limits[limit]) throw new UserError(`${place}: this is past the limit of ${wording[limit]}.`)
}
