// The correspondences that a find follows and breaks.
import { cached } from '../cache.ts'
import type { Span } from '../cognates/wordlist.ts'
import { analysed } from '../phonology/segments.ts'
import type { Column } from './columns.ts'
import type { Find } from './find.ts'
import type { Target } from './language.ts'
import type { Stock } from './stock.ts'
import { none } from './vocabulary.ts'

/** A sound follows the correspondences if it has this much of the chance of the likeliest. */
const regularShare = 0.2

/** A member's sound in a column, and in how many other sets the form's language answers it with what is expected and found. */
export interface Witness {
  language: number
  sound: string
  withExpected: number
  withFound: number
}

/** A place in the match. Sounds are empty for a gap. */
export interface Place {
  /** Null for a sound of the form that answers to none of the set. */
  column: number | null
  expected: string
  found: string
  /** What lies `outside` the cognate part, such as an affix, is not judged. */
  fit: 'follows' | 'breaks' | 'outside'
  witness: Witness | null
}

export interface Reasons {
  places: Place[]
  /** The cognate part of the form. Null if that is all of it. */
  spans: Span[] | null
}

/** The sets in which a sound of another language meets each sound of this one. */
const meetingsOf = cached((targets: ReadonlyMap<number, Target>) => {
  const columns = new Map<string, { set: number; column: Column }[]>()
  for (const [set, target] of targets)
    for (const column of target.columns)
      for (const { language, sound } of column) {
        const key = `${language} ${sound}`
        if (sound) (columns.get(key) ?? columns.set(key, []).get(key)!).push({ set, column })
      }
  const known = new Map<string, Map<string, Set<number>>>()
  return (witness: number, sound: string, language: number): ReadonlyMap<string, ReadonlySet<number>> => {
    const key = `${language} ${witness} ${sound}`
    if (known.has(key)) return known.get(key)!
    const sets = new Map<string, Set<number>>()
    for (const { set, column } of columns.get(`${witness} ${sound}`) ?? [])
      for (const cell of column)
        if (cell.language === language)
          sets.set(cell.sound, (sets.get(cell.sound) ?? new Set<number>()).add(set))
    known.set(key, sets)
    return sets
  }
})

/** The member whose sound most reliably leads to what is found if that `follows`, and else to what is expected instead. */
function witnessOf(
  stock: Stock,
  find: Find,
  column: Column,
  expected: string,
  found: string,
  follows: boolean,
): Witness | null {
  const own = [find.target, find.twin].flatMap((target) => target?.held.set ?? [])
  let [best, most]: [Witness | null, number] = [null, -Infinity]
  for (const { language, sound } of column) {
    if (!sound || language === find.form.language) continue
    const meetings = meetingsOf(stock.targets)(language, sound, find.form.language)
    const count = (reflex: string): number => {
      const sets = meetings.get(reflex)
      return sets ? sets.size - own.filter((set) => sets.has(set)).length : 0
    }
    const support = follows ? count(found) : count(expected) - count(found)
    const share = support / meetings.values().reduce((sum, { size }) => sum + size, 5)
    if (share > most)
      [best, most] = [{ language, sound, withExpected: count(expected), withFound: count(found) }, share]
  }
  return best
}

export function reasonsFor(stock: Stock, find: Find): Reasons {
  const { target, form } = find
  const language = stock.language(form.language)
  const { vocabulary } = language.dictionary
  const word = vocabulary.read(form.segments)
  const at = vocabulary.placesOf(form.segments)
  const chances = language.reflexes.chances(target.columns)
  const steps = language.templateOf(target).align(word)
  const soundAt = (sound: number | null): string =>
    sound === null ? '' : analysed(form.segments[at[sound]!]!)

  function placeOf(column: number | null, sound: number | null, isEdge: boolean): Place {
    const found = soundAt(sound)
    if (column === null)
      return { column, expected: '', found, fit: isEdge ? 'outside' : 'breaks', witness: null }
    const own = chances[column]!
    const most = Math.max(...own)
    const expected = vocabulary.inventory[own.indexOf(most)]!
    const follows = own[sound === null ? none : word.codes[sound]!]! >= regularShare * most
    const cells = target.columns[column]!
    // That a word lacks what only a few of the set have, such as their suffix, is no correspondence.
    const isIdle = follows && !found && cells.filter(({ sound }) => sound).length <= cells.length / 2
    const witness = isIdle ? null : witnessOf(stock, find, cells, expected, found, follows)
    return { column, expected, found, fit: follows ? 'follows' : 'breaks', witness }
  }

  // A match begins and ends with a sound in a column.
  const [firstColumn, first] = steps[0] as [number, number]
  const [lastColumn, last] = steps.at(-1) as [number, number]
  const [columns, sounds] = [[...target.columns.keys()], [...at.keys()]]
  // One sound is too little to call an affix, unless a boundary says so.
  const hasPrefix = first > 1 || (first === 1 && at[1]! > at[0]! + 1)
  const hasSuffix = last < at.length - 2 || (last === at.length - 2 && at[last + 1]! > at[last]! + 1)
  return {
    places: [
      ...sounds.slice(0, first).map((sound) => placeOf(null, sound, hasPrefix)),
      ...columns.slice(0, firstColumn).map((column) => placeOf(column, null, true)),
      ...steps.map(([column, sound]) => placeOf(column, sound, false)),
      ...columns.slice(lastColumn + 1).map((column) => placeOf(column, null, true)),
      ...sounds.slice(last + 1).map((sound) => placeOf(null, sound, hasSuffix)),
    ],
    spans:
      hasPrefix || hasSuffix
        ? [[hasPrefix ? at[first]! : 0, hasSuffix ? at[last]! + 1 : form.segments.length]]
        : null,
  }
}
