// One form, parted from what stands around it: `pl. kampu? 'village' (rare) {loan}`.
import { isBasicMeaning } from './basic-meanings.ts'
import { closingOf, enclosureAt } from './cell-pieces.ts'
import { isRemark, label } from './cell-words.ts'
import type { Conventions } from './conventions.ts'
import { type Marks, readMarks } from './marks.ts'

/** What a cell says of a form. */
export interface Annotations extends Marks {
  gloss?: string
  note?: string
}

/** One of the forms in a cell. */
export interface Entry extends Annotations {
  text: string
}

/** Adds to an entry what is said after it. */
export function withAnnotations(entry: Entry, { gloss, note, ...marks }: Annotations): Entry {
  const both = (first: string | undefined, second: string): string => (first ? `${first}; ${second}` : second)
  return {
    ...entry,
    ...marks,
    ...(gloss && { gloss: both(entry.gloss, gloss) }),
    ...(note && { note: both(entry.note, note) }),
  }
}

/** What is left of a text, and what the part that was taken from it says. */
type Peeled = [rest: string, said: Annotations] | null

const doubt = { doubtful: true }
const showsDoubt = ({ questionMark = 'doubt' }: Conventions): boolean => questionMark === 'doubt'
const lastLabel = new RegExp(`(?<=\\S)\\s+(${label})$`, 'u')
/** Abbreviations in other languages count too, if they end in a consonant. */
const firstLabel = new RegExp(`^(${label}|[a-zA-Zа-я]{2,7}(?<![aeiouаеиоу])\\.)\\s+(?=\\S)`, 'u')
const unclosedGloss = /(?<=\S)\s+['‘"“]([a-z ]{4,40})$/
const etymology = /\s[<←>→]\s|\s?[<←]\s?\*|\s<(?=[^<>]+>$|[^<>]+$)/y

/** The start of the brackets or the gloss with which a text ends, and that of an etymology outside any; else -1. */
function landmarksOf(text: string, conventions: Conventions): { last: number; origin: number } {
  let origin = -1
  for (let at = 0; at < text.length; at++) {
    const closing = enclosureAt(text, at, conventions)
    if (closing === text.length - 1) return { last: at, origin }
    etymology.lastIndex = at
    if (closing >= 0) at = closing
    else if (origin < 0 && at > 0 && etymology.test(text)) origin = at
  }
  return { last: -1, origin }
}

/** What the brackets or quotation marks around `inside` say; null if they belong to the form. */
function meaningOf(
  opener: string,
  inside: string,
  isApart: boolean,
  conventions: Conventions,
): Annotations | null {
  const [isRaw, isRead] = [conventions.spaces !== 'segments', conventions.notation !== 'plain']
  const note = inside.trim()
  if (note === '' || opener === '⟨' || opener === '{') return null
  if (opener !== '(' && opener !== '[') return { gloss: note }
  if (isRaw && isRead && /^\?+$/.test(note)) return isApart || showsDoubt(conventions) ? doubt : null
  if (conventions.brackets === 'form' || (opener === '[' && !isRead)) return null
  if (!isApart) return isRaw && isRead && isRemark(note) ? { note } : null
  const isToken = inside.startsWith(' ') || inside.length < 2 || (opener === '[' && !isRemark(note))
  return isRaw || !isToken ? { note } : null
}

function peelEnd(text: string, conventions: Conventions, hasMarks: boolean): Peeled {
  const isRead = conventions.notation !== 'plain' && conventions.spaces !== 'segments'
  const { last, origin } = landmarksOf(text, conventions)
  const [head, inside] = [text.slice(0, last), text.slice(last + 1, -1)]
  const marks = hasMarks && last > 0 && text[last] === '{' && readMarks(inside)
  if (marks) return [head, marks]
  if (isRead && origin > 0) return [text.slice(0, origin), { note: text.slice(origin).trim() }]
  // Chinese and Japanese set no space before a bracket.
  const isApart = /\s$/.test(head) || (isRead && /^\p{sc=Han}+$/u.test(inside) && /\p{sc=Latin}/u.test(head))
  const said = last > 0 && meaningOf(text[last]!, inside, isApart, conventions)
  if (said) return [head, said]
  if (!isRead) return null
  const isSound = !showsDoubt(conventions)
  const found = (isSound ? /(?<=\S\s|[)\]}⟩’”"])\?+$/ : /(?<=[^?])\?+$/).exec(text)
  if (found) return [text.slice(0, found.index), doubt]
  if (/\s['‘"“].*['’"”]\.$/.test(text)) return [text.slice(0, -1), {}]
  const open = conventions.quotes === 'sound' ? null : unclosedGloss.exec(text)
  if (open && (isBasicMeaning(open[1]!) || /^to [a-z]{3}/.test(open[1]!)))
    return [text.slice(0, open.index), { gloss: open[1] }]
  const labelled = lastLabel.exec(text)
  return labelled && [text.slice(0, labelled.index), { note: labelled[1] }]
}

function peelStart(text: string, conventions: Conventions): Peeled {
  if (conventions.notation === 'plain' || conventions.spaces === 'segments') return null
  const isSound = !showsDoubt(conventions)
  const found = (isSound ? /^()\?+(?=[\s*⟨])/ : /^(\*?)\?+(?=[^?])/).exec(text)
  if (found) return [found[1] + text.slice(found[0].length), doubt]
  const labelled = firstLabel.exec(text)
  if (labelled) return [text.slice(labelled[0].length), { note: labelled[1] }]
  const closing = closingOf(text, 0)
  const said =
    closing > 0 &&
    closing < text.length - 1 &&
    meaningOf(text[0]!, text.slice(1, closing), false, conventions)
  return said ? [text.slice(closing + 1), said] : null
}

/** No form has more said of it, and a cell that seems to is not worth the time. */
const mostAnnotations = 12

/** Marks in braces count only if the cell `hasMarks`. */
export function entryOf(piece: string, conventions: Conventions, hasMarks: boolean): Entry {
  if (!/[\s?)\]}<←]/.test(piece)) return { text: piece }
  const [before, after]: [Annotations[], Annotations[]] = [[], []]
  let text = piece
  while (before.length + after.length < mostAnnotations) {
    const start = peelStart(text, conventions)
    const peeled = start ?? peelEnd(text, conventions, hasMarks)
    if (!peeled) break
    text = peeled[0].trim()
    if (start) before.push(peeled[1])
    else after.unshift(peeled[1])
  }
  return [...before, ...after].reduce<Entry>(withAnnotations, { text })
}
