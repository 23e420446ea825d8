// The one reader of cells, whether they are imported, pasted or typed, and its inverse.
import { limits } from '../limits.ts'
import { type Entry, entryOf, withAnnotations } from './cell-entry.ts'
import { closingOf, openingQuote, type Piece, piecesOf } from './cell-pieces.ts'
import { isBlank, isPlaceholder, isRemark, label } from './cell-words.ts'
import type { Conventions } from './conventions.ts'
import { endsNoMark, formatMarks } from './marks.ts'
import { loanDetails } from '../loans/details.ts'

/** A cell longer than this is refused before its forms are looked for. */
export const longestCell = 20 * limits.formLength

/** Whether a cell only says that it has nothing. `0` is not such a cell, since it may be a code. */
export function isNoForm(text: string): boolean {
  return isBlank(text) || (text !== '0' && isPlaceholder(text))
}

export interface CellEntry extends Entry {
  /** It stood in angle brackets, so nothing in it is notation. */
  isLiteral?: true
}

export interface Cell {
  entries: CellEntry[]
  /** The pieces that hold no form, other than the usual signs for that. */
  skipped: string[]
}

/** A text without any of these signs is one form, or none. */
const punctuation = { words: /[,;/~([{⟨?<←.\s]/, segments: /[,;/([{⟨!\n\r'‘’`‚"“„«]/ }
const onlyLabels = new RegExp(`^(?!\\p{L}+$)${label}(?: ${label})*$`, 'u')
const lettersOf = (text: string): string => text.replace(/\P{L}/gu, '')

/** `-ae` in `kata, -ae`, but neither the suffix in `-tap, -tep` nor the bound form in `wa, -wa`. */
function isEnding({ text, after }: Piece, previous: Entry): boolean {
  if (after !== ',' || !/^[-‐‑–]\p{L}/u.test(text)) return false
  const isBound = /^\*?[-‐‑–]|[-‐‑–]$/.test(previous.text) || /[-‐‑–]$/.test(text)
  const [own, word] = [lettersOf(text), lettersOf(previous.text)]
  const isAlike = own.slice(0, 2) === word.slice(0, 2) || (own.length > 2 && word.includes(own.slice(0, 3)))
  return !isBound && !isAlike
}

/** What stands in brackets that enclose the whole text, if that is a note by default. */
export function bracketedIn(text: string): string | null {
  if (!/^[([]/.test(text) || closingOf(text, 0) !== text.length - 1) return null
  const inside = text.slice(1, -1).trim()
  return text[0] === '(' || isRemark(inside) ? inside : null
}

function readPieces(cell: string, conventions: Conventions, hasMarks: boolean): Cell {
  const { entries, skipped }: Cell = { entries: [], skipped: [] }
  const isRead = conventions.notation !== 'plain'
  const isRaw = conventions.spaces !== 'segments'
  for (const piece of piecesOf(cell, conventions)) {
    if (isBlank(piece.text)) continue
    const entry = entryOf(piece.text, conventions, hasMarks)
    const previous = entries.at(-1)
    const inside = isRead && conventions.brackets !== 'form' ? bracketedIn(entry.text) : null
    const isNote = inside !== null && (isRemark(inside) || (isRaw && conventions.brackets !== 'doubt'))
    const isLabel = isRead && isRaw && onlyLabels.test(piece.text)
    if (isBlank(entry.text) || (isRead && (isPlaceholder(piece.text) || isPlaceholder(entry.text)))) {
      skipped.push(piece.text)
    } else if (previous && (isNote || isLabel || (isRead && isRaw && isEnding(piece, previous)))) {
      const note = isNote && entry.text === piece.text ? inside : piece.text
      entries[entries.length - 1] = withAnnotations(previous, { note })
    } else if (isNote || isLabel) skipped.push(piece.text)
    else entries.push(inside && isRaw ? { ...entry, text: inside, doubtful: true } : entry)
  }
  return { entries, skipped }
}

const enclosed = (text: string): string | null =>
  text.length > 2 && text[0] === '⟨' && closingOf(text, 0) === text.length - 1 ? text.slice(1, -1) : null

/** EDICTOR's mark for an irregular sound, as in `!n/Ø`: the sound that is there, and the one expected. A click is none. */
export const irregularToken = /(?<!\S)!([^\s/]+)\/([^\s!ǃ]+)(?!\S)/g

/** Whether `text` could be read as anything but one form, if it stood beside others in a cell. */
export function needsBrackets(text: string, spaces: NonNullable<Conventions['spaces']>): boolean {
  if (isBlank(text) || isPlaceholder(text)) return true
  if (!punctuation[spaces].test(text) && !onlyLabels.test(text)) return false
  let core = text
  for (let inner = enclosed(core); inner !== null; inner = enclosed(core)) core = inner
  if (core !== text) return needsBrackets(core, 'words') || needsBrackets(core, 'segments')
  const leavesOpen = [...text.matchAll(/[([{]/g)].some(({ index }) => closingOf(text, index) < 0)
  if (leavesOpen || openingQuote.test(text) || text.search(irregularToken) >= 0) return true
  return [`a; ${text}; a/`, `a; ${text} (no. 1) ; a/`].some(
    (cell) => readPieces(cell, { spaces }, true).entries[1]?.text !== text,
  )
}

/**
 * The forms in a cell: `ka 'hand' (sg., pl.); ko? {loan}` holds two, the first with a gloss and a note, the second
 * doubtful and a loan. A long table has columns for marks, so its cells have none.
 */
export function readCell(cell: string, conventions: Conventions = {}, hasMarks = true): Cell {
  if (isBlank(cell)) return { entries: [], skipped: [] }
  if (conventions.notation !== 'plain' && isPlaceholder(cell)) return { entries: [], skipped: [cell] }
  if (!punctuation[conventions.spaces ?? 'words'].test(cell))
    return { entries: [{ text: cell }], skipped: [] }
  const { entries, skipped } = readPieces(cell, conventions, hasMarks)
  const unbracketed = (entry: Entry): CellEntry => {
    const inner = enclosed(entry.text)
    return inner !== null && needsBrackets(entry.text, 'words')
      ? { ...entry, text: inner, isLiteral: true }
      : entry
  }
  return { entries: entries.map(unbracketed), skipped }
}

type Readings = readonly NonNullable<Conventions['spaces']>[]

/** Whether a note can follow its form in a cell and be read back. */
export function noteFits(note: string, readings: Readings = ['words', 'segments']): boolean {
  return readings.every((spaces) => readCell(`a (${note})`, { spaces }).entries[0]?.note === note.trim())
}

/** Whether the reason for an exception can stand in braces and be read back. */
export function reasonFits(reason: string): boolean {
  return closingOf(`{${reason}}`, 0) === reason.length + 1
}

/** Whether a loan's donor, source form or stratum can, or a pre-form. */
export function detailFits(value = ''): boolean {
  return reasonFits(value) && endsNoMark(value)
}

/**
 * The inverse of `readCell`, whichever of the `readings` its spaces get. A form that would be cut up or taken for
 * something else is put in angle brackets. Glosses are not written.
 */
export function formatCell(entries: readonly Entry[], readings: Readings): string {
  return entries
    .map(({ text, note, doubtful, loan, exception, preform, ...details }) => {
      const form = readings.some((spaces) => needsBrackets(text, spaces)) ? `⟨${text}⟩` : text
      const noted = note && noteFits(note, readings) && `(${note})`
      const marks = formatMarks({
        doubtful,
        loan,
        ...Object.fromEntries(
          loanDetails.map((detail) => [detail, detailFits(details[detail]) ? details[detail] : '']),
        ),
        preform: detailFits(preform) ? preform : '',
        exception: exception && (reasonFits(exception) ? exception : ''),
      })
      return [form, noted, marks && `{${marks}}`].filter(Boolean).join(' ')
    })
    .join('; ')
}

/** Segmented text without the marks of irregular sounds, and the exception that those declare. */
export function withoutIrregular(tokens: string): { tokens: string; exception?: string } {
  if (!tokens.includes('!')) return { tokens }
  const reasons: string[] = []
  const plain = tokens.replace(irregularToken, (_, found: string, expected: string) => {
    reasons.push(`${found} is irregular, ${expected} expected`)
    return /^[-Ø∅]$/.test(found) ? '' : found
  })
  return reasons.length === 0
    ? { tokens }
    : { tokens: plain.replace(/ +/g, ' ').trim(), exception: reasons.join('; ') }
}
