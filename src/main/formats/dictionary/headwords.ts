// How an entry is named, at its head and wherever it is referred to.
import type { Book } from './book.ts'
import { italic, joined, type Run } from './document.ts'
import type { Entry } from './entries.ts'
import { quoted, sensesOf } from './glosses.ts'

const numerals = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
})

/** Homonyms have Roman numerals, since a raised or lowered digit reads as a tone or a laryngeal. */
function roman(number: number): string {
  const [numeral = '', value = 0] = numerals.find(([, each]) => each <= number) ?? []
  return numeral && numeral + roman(number - value)
}

export const anchorOf = ({ number }: Entry): string => `entry${number}`

export const linkTo = (entry: Entry): Run => ({ text: String(entry.number), link: anchorOf(entry) })

/** The headword with its homonym number, or the subgroup's protoform with its language. `weight` is how the form is set. */
export function headwordOf(
  book: Book,
  { headword, homonym, subgroup }: Entry,
  weight: (text: string) => Run = String,
): Run[] {
  if (subgroup) return [italic(book.abbreviated(subgroup.language)), '\u00A0', weight(subgroup.text)]
  if (headword === null) return []
  return [weight(headword), homonym && !book.isExcerpt ? `\u00A0${roman(homonym)}` : '']
}

/** As in `*afi II ‘fire’ (9)`, with the first sense alone. */
export function referenceTo(book: Book, entry: Entry): Run[] {
  const [sense] = sensesOf(entry.gloss)
  const pieces: Run[][] = [
    headwordOf(book, entry),
    entry.proposed ? ['[unreviewed]'] : [],
    sense ? [quoted(sense.replace(/(?<=\S)\s+\([^()]*\)$/, ''))] : [],
  ]
  const name = joined(
    pieces.filter(({ length }) => length > 0),
    ' ',
  )
  if (book.isExcerpt) return name.length > 0 ? name : [`set\u00A0${entry.set.code}`]
  return name.length > 0 ? [...name, '\u00A0(', linkTo(entry), ')'] : [linkTo(entry)]
}
