import { isNoForm } from '../../../core/lexicon/cell.ts'
import { limits } from '../../../core/limits.ts'
import { formatMarks, type Marks, readMarks } from './marks.ts'

/** One of the forms in a cell. */
export interface Entry extends Marks {
  text: string
  note?: string
  gloss?: string
}

/** A cell longer than this is refused before its forms are looked for. */
export const longestCell = 20 * limits.formLength

const punctuation = /[,;/~([{⟨\n\r\t]/
const closers: Record<string, string> = { '(': ')', '[': ']', '{': '}', '⟨': '⟩' }

/** Where the bracket or slash that opens at `start` closes; -1 if it does not. */
function closingOf(text: string, start: number): number {
  const opener = text[start]!
  const closer = closers[opener]
  if (!closer) return -1
  let depth = 0
  for (let at = start; at < text.length; at++) {
    if (text[at] === opener) depth++
    else if (text[at] === closer && --depth === 0) return at
  }
  return -1
}

/** Cuts a cell between its forms, but never inside brackets, phonemic slashes or a segment such as `í/i`. */
function variants(cell: string, segmented: boolean): string[] {
  const pieces: string[] = []
  let start = 0
  for (let at = 0; at < cell.length; at++) {
    const character = cell[at]!
    const spaced = cell[at - 1] === ' ' && cell[at + 1] === ' '
    const opensSlashes = character === '/' && /^\s*\*?$/.test(cell.slice(start, at))
    const closing = opensSlashes ? cell.indexOf('/', at + 1) : closingOf(cell, at)
    if (closing >= 0) at = closing
    else if (
      ',;\n\r'.includes(character) ||
      (character === '/' && (spaced || !segmented)) ||
      (character === '~' && spaced && !segmented)
    ) {
      pieces.push(cell.slice(start, at))
      start = at + 1
    }
  }
  return [...pieces, cell.slice(start)].map((piece) => piece.trim())
}

/** Parts a form from the note in round brackets that follows it after a space. */
function entryOf(piece: string, segmented: boolean): Entry {
  for (let at = piece.indexOf(' ('); at >= 0; at = piece.indexOf(' (', at + 1)) {
    const note = piece.slice(at + 2, -1)
    const isToken = segmented && (note.startsWith(' ') || note.length < 2)
    if (closingOf(piece, at + 1) === piece.length - 1 && !isToken && note.trim() !== '') {
      return { text: piece.slice(0, at).trim(), note: note.trim() }
    }
  }
  return { text: piece }
}

/** Parts a form from its marks, which follow it in braces, before or after its note. */
function markedEntryOf(piece: string, segmented: boolean): Entry {
  for (let at = piece.indexOf('{', 1); at >= 0; at = piece.indexOf('{', at + 1)) {
    const closing = closingOf(piece, at)
    const marks = closing < 0 ? null : readMarks(piece.slice(at + 1, closing))
    if (!marks) continue
    const [head, tail] = [piece.slice(0, at).trim(), piece.slice(closing + 1).trim()]
    const entry = entryOf(`${head} ${tail}`.trim(), segmented)
    if (tail === '' || entry.text === head) return { ...entry, ...marks }
  }
  return entryOf(piece, segmented)
}

/** Whether `text` would be read as anything but one form, if it stood beside others in a cell. */
function needsBrackets(text: string, segmented: boolean): boolean {
  if (isNoForm(text)) return true
  if (!punctuation.test(text)) return false
  const leavesOpen = [...text.matchAll(/[([{]/g)].some(({ index }) => closingOf(text, index) < 0)
  const isCut = [`a; ${text}; a/`, `a; ${text} ; a/`].some((cell) => variants(cell, segmented)[1] !== text)
  return leavesOpen || isCut || markedEntryOf(text, segmented).text !== text || unbracket(text) !== text
}

function unbracket(text: string): string {
  if (!text.startsWith('⟨') || closingOf(text, 0) !== text.length - 1) return text
  const inner = text.slice(1, -1)
  return inner !== '' && (needsBrackets(inner, false) || needsBrackets(inner, true)) ? inner : text
}

/**
 * The forms in a cell: `ka (sg., pl.); ko {loan}` holds two, the first with a note and the second with a mark.
 * A long table has columns for marks, so its cells have none.
 */
export function readCell(cell: string, segmented: boolean, hasMarks = true): Entry[] {
  if (isNoForm(cell)) return []
  if (!punctuation.test(cell)) return [{ text: cell }]
  return variants(cell, segmented)
    .map((piece) => (hasMarks ? markedEntryOf : entryOf)(piece, segmented))
    .filter((entry) => !isNoForm(entry.text))
    .map((entry) => ({ ...entry, text: unbracket(entry.text) }))
}

/** Whether a note can follow its form in a cell and be read back. */
export function noteFits(note: string, segmented: boolean): boolean {
  return readCell(`a (${note})`, segmented)[0]?.note === note.trim()
}

/** Whether the reason for an exception can stand in braces and be read back. */
export function reasonFits(reason: string): boolean {
  return closingOf(`{${reason}}`, 0) === reason.length + 1
}

/**
 * The inverse of `readCell`, for each value of `segmented` in `readings`. A form that would be cut up or taken
 * for a blank is put in angle brackets.
 */
export function formatCell(entries: readonly Entry[], readings: readonly boolean[]): string {
  return entries
    .map(({ text, note, doubtful, loan, exception }) => {
      const form = readings.some((segmented) => needsBrackets(text, segmented)) ? `⟨${text}⟩` : text
      const noted = note && readings.every((segmented) => noteFits(note, segmented)) && `(${note})`
      const marks = formatMarks({
        doubtful,
        loan,
        exception: exception && (reasonFits(exception) ? exception : ''),
      })
      return [form, noted, marks && `{${marks}}`].filter(Boolean).join(' ')
    })
    .join('; ')
}
