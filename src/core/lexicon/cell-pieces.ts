// How a cell falls into pieces, each of which is one form with what is said of it.
import { label } from './cell-words.ts'
import type { Conventions } from './conventions.ts'

const brackets: Record<string, string> = { '(': ')', '[': ']', '{': '}', '⟨': '⟩' }

/** Where the bracket that opens at `start` closes; -1 if it does not. */
export function closingOf(text: string, start: number): number {
  const opener = text[start]!
  const closer = brackets[opener]
  if (!closer) return -1
  let depth = 0
  for (let at = start; at < text.length; at++) {
    if (text[at] === opener) depth++
    else if (text[at] === closer && --depth === 0) return at
  }
  return -1
}

/** A quotation mark that could open a gloss. */
export const openingQuote = /\s['‘’`‚"“„«]/

/** An apostrophe within a gloss, as in 'the boys' house', is followed by more words. */
const afterGloss = `(?=[ \\t]*(?:$|[,;/~?([{<←\\n\\r])|\\.$| or | ['‘"“]| ${label}(?!\\p{L}))`
const gloss = new RegExp(
  `(?<=[^\\s,;/~][ \\u00A0]+)(?:['‘’\`‚]\\S.{0,300}?(?<=\\S)['’‘]|["“„«].{1,300}?["”“»])${afterGloss}`,
  'uy',
)

/** Where the brackets or the gloss that open at `start` close; -1 if none open there. */
export function enclosureAt(text: string, start: number, { quotes, notation, spaces }: Conventions): number {
  if (text[start]! in brackets) return closingOf(text, start)
  if (quotes === 'sound' || notation === 'plain' || /\S/.test(text[start - 1] ?? 'a')) return -1
  gloss.lastIndex = start
  const found = gloss.exec(text)?.[0]
  return found && (spaces !== 'segments' || /[a-z]{3}/i.test(found)) ? start + found.length - 1 : -1
}

/** `kampu~kapu` are variants, but `ta~taki` and `bula~bula` are reduplications, and `~ba` is nasal. */
function joinsVariants(before: string, after: string): boolean {
  const [left, right] = [/[^\s~]*$/.exec(before)![0], /^[^\s~,;/]*/.exec(after)![0]]
  return left !== right && 2 * Math.min(left.length, right.length) > Math.max(left.length, right.length)
}

/** All that can part forms or open an enclosure. */
const signs: ReadonlySet<string> = new Set(',;/~ \n\r([{⟨\'‘’`‚"“„«')

export interface Piece {
  text: string
  /** The sign that parts it from the piece before. */
  after: string
}

/** Cuts a cell between its forms, but never inside brackets, a gloss, phonemic slashes or a segment such as `í/i`. */
export function piecesOf(cell: string, conventions: Conventions): Piece[] {
  const { commas, tildes, notation, spaces } = conventions
  const [isRaw, isRead] = [spaces !== 'segments', notation !== 'plain']
  const pieces: Piece[] = []
  let [start, after] = [0, '']

  function separatorAt(at: number): string {
    const sign = cell[at]!
    const spaced = cell[at - 1] === ' ' && cell[at + 1] === ' '
    if (';\n\r'.includes(sign)) return sign
    if (sign === '~' && !spaced)
      return isRaw && isRead && tildes !== 'text' && joinsVariants(cell.slice(start, at), cell.slice(at + 1))
        ? sign
        : ''
    if (commas === 'text') return ''
    if (sign === '~' && isRaw) return sign
    if (sign === ',' || (sign === '/' && (spaced || isRaw))) return sign
    const isOr = isRaw && isRead && cell.startsWith(' or ', at) && (at > start || after === ',')
    return isOr ? ' or' : ''
  }

  for (let at = 0; at < cell.length; at++) {
    if (!signs.has(cell[at]!)) continue
    const opensSlashes = cell[at] === '/' && /^\s*\*?$/.test(cell.slice(start, at))
    const closing = opensSlashes ? cell.indexOf('/', at + 1) : enclosureAt(cell, at, conventions)
    const separator = closing < 0 ? separatorAt(at) : ''
    if (closing >= 0) at = closing
    if (separator === '') continue
    pieces.push({ text: cell.slice(start, at).trim(), after })
    ;[start, after] = [at + separator.length, separator]
    at = start - 1
  }
  return [...pieces, { text: cell.slice(start).trim(), after }]
}
