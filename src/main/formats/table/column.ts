import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Convention, Conventions } from '../../../core/lexicon/conventions.ts'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import { type Entry, longestCell, readCell } from './cell.ts'
import { createSegmenter, isSegmented, readTokens } from './segmenting.ts'

export interface ReadForm extends Entry {
  segments: Word
}

export interface ReadCell {
  forms: ReadForm[]
  /** What was changed, skipped or doubted. The caller adds the row and the language. */
  remarks: Notice[]
}

/** Reads the cells of one language. */
export interface ColumnReader {
  /** Those that were chosen, and those that the cells suggest. */
  conventions: Conventions
  /** The conventions that the cells leave open and the user has not chosen, each with a question that quotes a cell. */
  doubts: { convention: Convention; message: string }[]
  /** `segments` is the cell that gives the segments, if the table has one. Messages name the cell by `place`. */
  read(cell: string, segments: string, place: () => string): ReadCell
}

const unknownMark =
  'The marks are doubtful, loan and exception, so these braces were read as part of the form.'

/** In a `long` table, a row with segments is one form, and marks have columns of their own. */
export function columnReader(
  cells: readonly string[],
  chosen: Conventions,
  layout: 'wide' | 'long',
): ColumnReader {
  const segmented = chosen.spaces ? chosen.spaces === 'segments' : isSegmented(cells)
  const segmenter = createSegmenter()
  function read(cell: string, segments: string, place: () => string): ReadCell {
    const remarks: Notice[] = []
    const isGiven = layout === 'long' && !isNoForm(segments)
    if (isNoForm(cell) && !isGiven) return { forms: [], remarks }
    if (Math.max(cell.length, segments.length) > longestCell) checkLimit('formLength', Infinity, place())
    const entries = isGiven ? [{ text: cell || segments }] : readCell(cell, segmented, layout === 'wide')
    const given = isGiven ? [{ text: segments }] : readCell(segments, true)
    const forms = entries.map((entry, index) => {
      const cut =
        given.length === entries.length ? readTokens(given[index]!.text) : segmenter(entry.text, segmented)
      checkLimit('formLength', Math.max(entry.text.length, cut.segments.length), place())
      const unknown = layout === 'wide' && / \{[^{}]{3,}\}$/.test(entry.text) ? [unknownMark] : []
      for (const warning of [...unknown, ...cut.warnings])
        remarks.push({ kind: 'warning', message: `“${entry.text}”: ${warning}` })
      return { ...entry, segments: cut.segments }
    })
    const audible = forms.filter((form) => form.segments.length > 0)
    if (audible.length < Math.max(1, forms.length))
      remarks.push({
        kind: 'skipped',
        message: `${audible.length > 0 ? 'part of ' : ''}“${cell}” holds no form.`,
      })
    return { forms: audible, remarks }
  }
  return { conventions: { ...chosen, spaces: segmented ? 'segments' : 'words' }, doubts: [], read }
}
