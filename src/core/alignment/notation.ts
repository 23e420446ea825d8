// Alignments as LingPy and EDICTOR write them (List 2017): `-` is a gap, `a.i` a group of segments in one column,
// and the columns between `(` and `)` are set aside.
import type { Word } from '../lexicon/cognates.ts'
import { cognatePart } from '../lexicon/evidence.ts'
import { analysed, isBoundary, syllableBreak } from '../phonology/segments.ts'
import { covers, type Extent, spansOf, tokensCovered, wholeForm } from '../lexicon/extent.ts'

/** One form in columns. */
export interface KeptRow {
  cells: readonly Word[]
  aside: readonly boolean[]
}

function soundsIn(token: string): string[] {
  if (isBoundary(token)) return []
  const sounds = token.normalize().split('.').map(analysed)
  return sounds.filter((sound) => sound !== '')
}

/**
 * The columns that an alignment gives to a form, or to its cognate part; null if it no longer spells the form.
 * The cells, joined, are the form's `cognatePart`. A boundary that the alignment lacks joins the cell before it.
 */
export function readAlignment(alignment: Word, segments: Word, extent: Extent = wholeForm): KeptRow | null {
  const isOfCompound = typeof extent.morpheme === 'number' && alignment.some(isBoundary)
  const own = columnsOf(
    isOfCompound ? tokensCovered(alignment, extent) : alignment,
    tokensCovered(segments, extent),
  )
  const whole = own || !extent.spans ? null : columnsOf(alignment, segments)
  if (!whole) return own
  // The form was aligned before its spans were chosen. What lies outside them leaves gaps.
  const spans = spansOf(segments, extent)!
  const stays = segments.flatMap((token, at) =>
    analysed(token) === '' ? [] : covers(spans, at) && token !== syllableBreak,
  )
  return { ...whole, cells: whole.cells.map((cell) => cell.filter(() => stays.shift())) }
}

function columnsOf(alignment: Word, tokens: Word): KeptRow | null {
  const pending = tokens.toReversed()
  const cells: string[][] = []
  const aside: boolean[] = []
  let isAside = false

  /** Moves the tokens that have no sound to the last filled cell, else to `cell`. */
  function skipSilent(cell: string[]): void {
    const previous = cell.length > 0 ? cell : (cells.findLast(({ length }) => length > 0) ?? cell)
    while (pending.length > 0 && soundsIn(pending.at(-1)!).length === 0) previous.push(pending.pop()!)
  }

  for (const token of alignment) {
    const next = pending.at(-1)
    const cell: string[] = []
    if (token === next || (isBoundary(token) && isBoundary(next ?? ''))) cell.push(pending.pop()!)
    else if (token === '(' || token === ')') {
      isAside = token === '('
      continue
    } else if (token !== '-') {
      const wanted = soundsIn(token)
      while (wanted.length > 0) {
        skipSilent(cell)
        const segment = pending.pop()
        if (segment === undefined || soundsIn(segment).some((sound) => sound !== wanted.shift())) return null
        cell.push(segment)
      }
    }
    cells.push(cell)
    aside.push(isAside)
  }
  skipSilent([])
  if (pending.length > 0) return null
  return { cells: cells.map((cell) => cognatePart(cell)), aside }
}

/** The notation for a row whose cells, joined, are the form's `cognatePart`. Tokens such as `í/i` stay whole. */
export function writeAlignment({ cells, aside }: KeptRow, segments: Word, extent: Extent): string[] {
  const pending = tokensCovered(segments, extent).toReversed()
  const isSilentNext = (): boolean => pending.length > 0 && analysed(pending.at(-1)!) === ''
  return cells.flatMap((cell, column) => {
    const tokens = cell.flatMap((segment) => {
      const taken: string[] = []
      while (isSilentNext()) taken.push(pending.pop()!)
      taken.push(pending.pop()!)
      while (!isBoundary(segment) && isSilentNext()) taken.push(pending.pop()!)
      return taken
    })
    const sounds = tokens.filter((token) => !isBoundary(token))
    return [
      ...(aside[column] && !aside[column - 1] ? ['('] : []),
      sounds.join('.') || (tokens[0] ?? '-'),
      ...(aside[column] && !aside[column + 1] ? [')'] : []),
    ]
  })
}
