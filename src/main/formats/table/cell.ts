import { isNoForm } from '../../../core/cell.ts'
import { limits } from '../../../core/limits.ts'

/** One of the forms in a cell. */
export interface Entry {
  text: string
  note?: string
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

/** Whether `text` would be read as anything but one form, if it stood beside others in a cell. */
function needsBrackets(text: string, segmented: boolean): boolean {
  if (isNoForm(text)) return true
  if (!punctuation.test(text)) return false
  const leavesOpen = [...text.matchAll(/[([{]/g)].some(({ index }) => closingOf(text, index) < 0)
  const isCut = [`a; ${text}; a/`, `a; ${text} ; a/`].some((cell) => variants(cell, segmented)[1] !== text)
  return leavesOpen || isCut || entryOf(text, segmented).text !== text || unbracket(text) !== text
}

function unbracket(text: string): string {
  if (!text.startsWith('⟨') || closingOf(text, 0) !== text.length - 1) return text
  const inner = text.slice(1, -1)
  return inner !== '' && (needsBrackets(inner, false) || needsBrackets(inner, true)) ? inner : text
}

/** The forms in a cell of a wide table: `ka (sg., pl.); ko` holds two, the first with a note. */
export function readCell(cell: string, segmented: boolean): Entry[] {
  if (isNoForm(cell)) return []
  if (!punctuation.test(cell)) return [{ text: cell }]
  return variants(cell, segmented)
    .map((piece) => entryOf(piece, segmented))
    .filter((entry) => !isNoForm(entry.text))
    .map((entry) => ({ ...entry, text: unbracket(entry.text) }))
}

/** Whether a note can follow its form in a cell and be read back. */
export function noteFits(note: string, segmented: boolean): boolean {
  return readCell(`a (${note})`, segmented)[0]?.note === note.trim()
}

/**
 * The inverse of `readCell`, for each value of `segmented` in `readings`. A form that would be cut up or taken
 * for a blank is put in angle brackets.
 */
export function formatCell(entries: readonly Entry[], readings: readonly boolean[]): string {
  return entries
    .map(({ text, note }) => {
      const form = readings.some((segmented) => needsBrackets(text, segmented)) ? `⟨${text}⟩` : text
      return note && readings.every((segmented) => noteFits(note, segmented)) ? `${form} (${note})` : form
    })
    .join('; ')
}
