import { type CellEntry, longestCell, readCell, withoutIrregular } from '../../../core/lexicon/cell.ts'
import type { Entry } from '../../../core/lexicon/cell-entry.ts'
import { isBlank, isPlaceholder } from '../../../core/lexicon/cell-words.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Conventions } from '../../../core/lexicon/conventions.ts'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { type Guess, guessConventions } from '../../../core/lexicon/guessing.ts'
import { checkLimit } from '../../../core/limits.ts'
import { createSegmenter, readTokens } from './segmenting.ts'

export interface ReadForm extends Entry {
  segments: Word
}

export interface ReadCell {
  forms: ReadForm[]
  /** What was changed, skipped or doubted. The caller adds the row and the language. */
  remarks: Notice[]
}

/** Reads the cells of one language. */
export interface ColumnReader extends Guess {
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
  const { conventions, doubts } = guessConventions(cells, chosen)
  const [segmented, isRead] = [conventions.spaces === 'segments', conventions.notation !== 'plain']
  const asSegments: Conventions = { spaces: 'segments', notation: conventions.notation }
  const segmenter = createSegmenter(conventions)

  /** An export has both cells, also for a stored form that is one sign such as `0`. */
  const givesSegments = (cell: string, segments: string): boolean =>
    !isBlank(segments) && (!isPlaceholder(segments) || (cell === segments && cell.length === 1))

  function formOf(entry: CellEntry, given: CellEntry | undefined, remarks: Notice[]): ReadForm {
    const source = given ?? entry
    const hasTokens = given !== undefined || segmented
    const { tokens, exception } =
      hasTokens && isRead && !source.isLiteral ? withoutIrregular(source.text) : { tokens: source.text }
    const { segments, warnings } = given ? readTokens(tokens) : segmenter(tokens, segmented)
    const unknown = layout === 'wide' && / \{[^{}]{3,}\}$/.test(entry.text) ? [unknownMark] : []
    for (const warning of [...unknown, ...warnings])
      remarks.push({ kind: 'warning', message: `“${entry.text}”: ${warning}` })
    const form: ReadForm & CellEntry = Object.assign(entry, { segments })
    if (form.isLiteral) delete form.isLiteral
    return exception ? { exception, ...form, text: entry.text === source.text ? tokens : entry.text } : form
  }

  function read(cell: string, segments: string, place: () => string): ReadCell {
    const remarks: Notice[] = []
    if (segments === '' && isBlank(cell)) return { forms: [], remarks }
    const isGiven = layout === 'long' && givesSegments(cell, segments)
    if (isBlank(cell) && !isGiven) {
      if (layout === 'long' && !isBlank(segments))
        remarks.push({ kind: 'skipped', message: `“${segments}” holds no form.` })
      return { forms: [], remarks }
    }
    if (Math.max(cell.length, segments.length) > longestCell) checkLimit('formLength', Infinity, place())
    const { entries, skipped } = isGiven
      ? { entries: [{ text: cell || segments }], skipped: [] }
      : readCell(cell, conventions, layout === 'wide')
    const given = isGiven ? [{ text: segments }] : readCell(segments, asSegments).entries
    const forms = entries.map((entry, index) => {
      const form = formOf(entry, given.length === entries.length ? given[index] : undefined, remarks)
      checkLimit('formLength', Math.max(form.text.length, form.segments.length), place())
      return form
    })
    const audible = forms.filter((form) => form.segments.length > 0)
    if (skipped.length > 0 || audible.length < Math.max(1, forms.length))
      remarks.push({
        kind: 'skipped',
        message: `${audible.length > 0 ? 'part of ' : ''}“${cell}” holds no form.`,
      })
    return { forms: audible, remarks }
  }
  return { conventions, doubts, read }
}
