// Which rows of a file are its header.
import { UserError } from '../../../core/errors.ts'
import { isBasicMeaning } from '../../../core/lexicon/basic-meanings.ts'
import type { Question, ReadOptions } from '../../../shared/import/preview.ts'
import { areMeanings, isName, isNumber, likenessOf, shareOf } from './content.ts'
import { type Content, extentOf, filledIn, type Merge, type Row } from './grid.ts'
import { isAboutLanguages, isHeaderWord, isLabelWord } from './header-words.ts'

export interface Header {
  rows: Row[]
  question?: Question
}

export function findHeader({ name, rows, merges = [] }: Content, { headerRows }: ReadOptions): Header {
  if (headerRows === 'none') return { rows: [] }
  if (headerRows) {
    const [first, last] = headerRows
    const chosen = rows.filter(({ number }) => number >= first && number <= last)
    if (chosen.length === 0 || chosen.length > 10)
      throw new UserError(`${name}, row ${first}: a header must be 1 to 10 filled rows.`)
    return { rows: chosen }
  }
  const sample = rows.slice(0, 30)
  const widest = firstWideRow(sample)
  if (widest < 0) {
    throw new UserError(
      `${name}, row ${rows[0]!.number}: no table was found. Columns must be separated by tabs, commas or semicolons.`,
    )
  }
  let first = Math.max(widest, headerAfterPreamble(sample))
  while (isTitleOver(sample, first)) first++
  let last = first
  while (last + 2 < sample.length && belongsUnder(sample, last + 1)) last++
  while (first > 0 && standsOver(sample[first - 1]!, sample[first]!, merges)) first--
  const header = sample.slice(first, last + 1)
  if (header.length === 1 && isData(sample, first)) return { rows: [], question: askForNames(sample[first]!) }
  const title = sample[widest]!
  const isUnsure =
    first > widest &&
    headerAfterPreamble(sample) < 0 &&
    filledIn(title).length > filledIn(header[0]!).length / 2
  return { rows: header, question: isUnsure ? askForRow(title, header[0]!) : undefined }
}

/** The first row that is about as wide as the table. Narrower rows above it are titles. */
function firstWideRow(sample: readonly Row[]): number {
  const recurring = [...Map.groupBy(sample, (row) => row.cells.length)]
    .filter(([length, same]) => length > 1 && same.length > 1)
    .map(([length]) => length)
  // One ragged row must not pass for the width of the table.
  const width = Math.min(Math.max(...sample.map((row) => filledIn(row).length)), Math.max(0, ...recurring))
  return sample.findIndex((row) => {
    const filled = filledIn(row)
    const emptyCorner = Number(row.cells[0] === '')
    if (filled.length < 2 || filled.length + emptyCorner < Math.min(3, width)) return false
    // A header may leave the columns beside each language blank.
    const isSpread = extentOf(row) > width - 3 && filled.length >= width / 4 && !filled.some(isNumber)
    return filled.length > width / 2 || isSpread
  })
}

/** The header of the table that follows a small one about the language, as in a download from the ABVD; else -1. */
function headerAfterPreamble(sample: readonly Row[]): number {
  return sample.slice(0, 8).findIndex((row, at) => {
    const isSetOff =
      at > 1 && row.number > sample[at - 1]!.number + 1 && extentOf(row) !== extentOf(sample[0]!)
    return (
      isSetOff &&
      at + 2 < sample.length &&
      row.cells.filter(isHeaderWord).length >= Math.max(3, extentOf(row) / 2)
    )
  })
}

const headerShare = (row: Row): number =>
  shareOf([...new Set(filledIn(row))], (cell) => isName(cell) || isHeaderWord(cell))

/** Whether a row consists of names and header words, as the rows below it do not. */
export function isHeaderLike(rows: readonly Row[], at: number): boolean {
  const below = rows.slice(at + 1, at + 11)
  if (below.length === 0 || filledIn(rows[at]!).length < 2) return false
  const usual = below.reduce((sum, row) => sum + headerShare(row), 0) / below.length
  return headerShare(rows[at]!) >= Math.max(0.6, usual + 0.4)
}

/** Whether a row that fills several cells is a title all the same, since the next is more plainly the header. */
function isTitleOver(rows: readonly Row[], at: number): boolean {
  const [row, next] = [rows[at]!, rows[at + 1]]
  if (!next || at + 2 >= rows.length || row.cells.some(isLabelWord) || belongsUnder(rows, at + 1))
    return false
  if (next.cells.some((cell) => /^(gloss|doculect)$/i.test(cell)))
    return filledIn(row).length < 30 && row.cells.some((cell) => !isNumber(cell) && !isBasicMeaning(cell))
  if (!isHeaderLike(rows, at + 1)) return false
  return (
    next.cells.some(isLabelWord) ||
    (!row.cells.some(isHeaderWord) && headerShare(next) > 0.8 && rows.length > at + 3)
  )
}

/** Whether a row continues the header above it, and so leaves the first column to that. */
function belongsUnder(rows: readonly Row[], at: number): boolean {
  const [upper, lower] = [rows[at - 1]!, rows[at]!]
  const [corner = ''] = lower.cells
  if (isAboutLanguages(corner) && isName(corner) && !upper.cells.slice(1).some(isBasicMeaning)) return true
  const own = upper.cells.findIndex(Boolean)
  if (lower.cells[own] !== '' && lower.cells[own] !== upper.cells[own]) return false
  const filled = filledIn(lower)
  const isPatterned =
    upper.cells.slice(own, extentOf(upper)).includes('') &&
    new Set(filled).size > 1 &&
    [...Map.groupBy(filled, (cell) => cell).values()].every(
      ({ length }) => length >= filledIn(upper).length - 2 && length > 1,
    ) &&
    !filled.some(isNumber)
  return isPatterned || isHeaderLike(rows, at)
}

/** Whether a row above the header is part of it: it heads the columns that the header leaves blank, or groups its columns. */
function standsOver(upper: Row, lower: Row, merges: readonly Merge[]): boolean {
  const filled = filledIn(upper)
  const [corner = ''] = upper.cells
  if (filled.every(isNumber)) return false
  if (upper.cells.some((cell, column) => isLabelWord(cell) && [cell, ''].includes(lower.cells[column] ?? '')))
    return true
  if (corner !== '' && !isAboutLanguages(corner)) return false
  const isMerged = merges.some(
    ({ top, left, right }) => top === upper.number && right > left && right - left < extentOf(lower) - 2,
  )
  return upper.number === lower.number - 1 && filled.every(isName) && (filled.length > 1 || isMerged)
}

/** Whether the row that should be the header is one more row of data. */
function isData(rows: readonly Row[], at: number): boolean {
  const [row, below] = [rows[at]!, rows.slice(at + 1)]
  const filled = filledIn(row)
  if (row.cells[0] === '' || filled.some(isHeaderWord) || filled.every(isName)) return false
  const others = below.filter(({ cells }) => cells.join() !== row.cells.join())
  const recurs = row.cells.filter(
    (cell, column) => cell.length > 1 && others.some(({ cells }) => cells[column] === cell),
  )
  if (recurs.length >= filled.length / 2 && recurs.some(isName)) return true
  const words = filled.filter((cell) => !isName(cell) && /\p{L}{2}/u.test(cell) && !/[a-z]\d$/.test(cell))
  if (words.length < filled.length / 2 || areMeanings(words.slice(1))) return false
  const related = likenessOf(words.slice(1, 20).map((word, at) => [words[at]!, word])).share
  const isGlossed = row.cells.some(
    (cell, column) => isBasicMeaning(cell) && areMeanings(below.map(({ cells }) => cells[column] ?? '')),
  )
  return isGlossed || words.some((word) => word.startsWith('*')) || (related > 0.5 && words.length > 2)
}

function askForNames({ number }: Row): Question {
  return {
    id: 'no header',
    message: `Row ${number} looks like words, so the table was read as having no header. Are its languages and columns named rightly below?`,
    answers: [
      { label: 'There is no header: I name the columns below', options: { headerRows: 'none' } },
      { label: `Row ${number} is the header`, options: { headerRows: [number, number] } },
    ],
    advice:
      'Name each with --name COLUMN=NAME and --header-rows none, or give the header with --header-rows N.',
  }
}

function askForRow(title: Row, { number }: Row): Question {
  return {
    id: 'header row',
    message: `Row ${title.number} fills several cells, but was read as a title. Is row ${number} the header?`,
    answers: [
      { label: `Row ${number} is the header`, options: {} },
      { label: `Row ${title.number} is`, options: { headerRows: [title.number, title.number] } },
    ],
    advice: 'Say which with --header-rows N.',
  }
}
