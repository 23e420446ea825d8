import type { AlignedSet } from '../alignment/aligned.ts'
import { isBoundary } from '../phonology/segments.ts'

/** What a member has in a column. */
export interface Cell {
  member: number
  language: number
  /** Empty for a gap. */
  sound: string
  /** For a gap, whether it lies before the word, in it or after it, and `just` after it. */
  place: 'before' | 'within' | 'just' | 'after'
}

/** A cell for each member that is evidence, the protoform first. */
export type Column = readonly Cell[]

/** The columns of a set that have a sound. Irregular members speak only where there are no others. */
export function columnsOf({ rows, protoform, aside }: AlignedSet): Column[] {
  const all = protoform ? [protoform, ...rows] : rows
  const regular = all.filter((row) => row.regular)
  const words = (regular.length > 0 ? regular : all)
    .map(({ member, language, cells }) => ({
      member,
      language,
      sounds: cells.map((cell, at) => (aside[at] ? '' : (cell.find((token) => !isBoundary(token)) ?? ''))),
    }))
    .filter(({ sounds }) => sounds.some(Boolean))
  const filled = [...aside.keys()].filter((at) => words.some(({ sounds }) => sounds[at]))
  const cells = words.map(({ member, language, sounds }) => {
    const own = filled.map((at) => sounds[at]!)
    const [first, last] = [own.findIndex(Boolean), own.findLastIndex(Boolean)]
    return own.map((sound, at): Cell => {
      const place = at < first ? 'before' : at <= last ? 'within' : at === last + 1 ? 'just' : 'after'
      return { member, language, sound, place }
    })
  })
  return filled.map((_, at) => cells.map((row) => row[at]!))
}
