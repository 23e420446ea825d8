import type { Extra, Notice } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'

export interface Row {
  /** As a spreadsheet would number it, from 1. */
  number: number
  cells: string[]
  /** A spreadsheet's comments, by the index of their cell. */
  comments?: Record<number, string>
  /** The heading that it stands under. */
  section?: string
  /** The indexes of the cells that are merged with those above. */
  inherited?: number[]
}

/** Cells that a spreadsheet shows as one: the numbers of their rows, and their indexes there, both ends included. */
export interface Merge {
  top: number
  bottom: number
  left: number
  right: number
}

/** The rows of a file or sheet, before anything is known of their meaning. */
export interface Grid {
  /** What messages call it. */
  name: string
  rows: Row[]
  notices: Notice[]
  /** Whether tabs part the cells, so that an editor that trims lines takes away the empty ones at the end. */
  tabbed?: boolean
  /** The text of each stands in all of its rows, but only in its first column. */
  merges?: Merge[]
  /** Hears what share of the rows has been read. */
  progress?: (fraction: number) => void
}

/** A grid with its cells trimmed, and without its empty rows and its comments. */
export interface Content extends Grid {
  /** The lines that begin with `#`. */
  comments: string[]
}

/** A grid whose header has been found. Every row has a cell for each header. */
export interface Table extends Content {
  headers: string[]
  /** The last row of the header; without one, the first row. */
  headerRow: number
  /** What the header says of each column besides its name, such as its subgroup. */
  details: (Extra | undefined)[]
}

export const filledIn = ({ cells }: Row): string[] => cells.filter((cell) => cell !== '')

/** The number of cells up to the last that is filled. */
export const extentOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== '') + 1

export function columnOf(table: Pick<Grid, 'rows'>, column: number): string[] {
  return table.rows.map((row) => row.cells[column]!)
}

export function withoutColumn(row: Row, column: number): Row {
  const comments = Object.entries(row.comments ?? {}).flatMap(([at, text]) =>
    Number(at) === column ? [] : [[Number(at) - Number(Number(at) > column), text]],
  )
  return {
    ...row,
    cells: row.cells.toSpliced(column, 1),
    ...(row.comments && { comments: Object.fromEntries(comments) }),
  }
}

/** Empty cells cost little, so a sparse table may be larger. */
export function checkContent(rows: readonly Row[], name: string): void {
  let [filled, characters] = [0, 0]
  for (const { cells } of rows) {
    for (const { length } of cells) {
      if (length > 0) filled++
      characters += length
    }
  }
  checkLimit('characters', characters, name)
  checkLimit('filledCells', filled, name)
}
