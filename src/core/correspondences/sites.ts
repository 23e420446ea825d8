import type { AlignedRow, AlignedSet } from '../alignment/aligned.ts'
import { kindOf } from '../phonology/ipa.ts'
import { isBoundary } from '../phonology/segments.ts'
import { edge, type Environment } from './environments.ts'
import { commonest } from './tally.ts'

/** One reflex for each language, in a fixed order: empty for a gap, and null where the language has no form. */
export type Sounds = readonly (string | null)[]

/** A column of an aligned set. Its environment is the commonest reflex in the columns beside it. */
export interface Site extends Environment {
  set: number
  column: number
  sounds: Sounds
  /** What the set's accepted protoform has here; null if it has none. */
  proto: string | null
  /** All that it may be, where the protoform leaves the place open. */
  options?: readonly string[]
  /** The boundary that most forms have just before it. */
  boundary: string | null
  /** Whether it can show a pattern: two languages speak for the set, and one of them has a sound here. */
  compared: boolean
}

/** What a row has in a column, with grouped segments joined by spaces. A boundary is no sound. */
export function soundAt(row: AlignedRow, column: number): string {
  const cell = row.cells[column] ?? []
  if (cell.length === 1) return isBoundary(cell[0]!) ? '' : cell[0]!
  return cell.filter((segment) => !isBoundary(segment)).join(' ')
}

export function keyOf(sounds: Sounds): string {
  return JSON.stringify(sounds)
}

/**
 * The sites of a set, from each language's first regular form. Columns that are set aside give none. Only the
 * `speakers` decide whether a site is compared.
 */
export function sitesOf(
  { set, rows, protoform, aside }: AlignedSet,
  languages: readonly number[],
  speakers = languages,
): Site[] {
  const witnesses = languages.map((id) => rows.find((row) => row.regular && row.language === id))
  const present = witnesses.filter((row) => row !== undefined)
  const speaking = present.filter(({ language }) => speakers.includes(language))
  const sites: Site[] = []
  let boundary: string | null = null
  for (let column = 0; column < aside.length && present.length > 0; column++) {
    if (aside[column]) continue
    const sounds = witnesses.map((row) => (row ? soundAt(row, column) : null))
    const proto = protoform && soundAt(protoform, column)
    const sounded = sounds.some(Boolean)
    if (sounded || proto) {
      const compared = speaking.length > 1 && speaking.some((row) => soundAt(row, column))
      sites.push({ set, column, sounds, proto, boundary, compared, preceding: edge, following: edge })
      boundary = null
    } else {
      const marks = present.flatMap((row) => row.cells[column] ?? [])
      if (marks.length * 2 > present.length) boundary = commonest(marks) ?? null
    }
  }
  environmentsOf(sites, sites.map(typicalSound)).forEach((found, index) =>
    Object.assign(sites[index]!, found),
  )
  return sites
}

/** The commonest reflex, or a gap where most languages have one. */
export function typicalSound({ sounds }: Site): string {
  const filled = sounds.filter((sound): sound is string => Boolean(sound))
  return filled.length * 2 < sounds.filter((sound) => sound !== null).length ? '' : (commonest(filled) ?? '')
}

/** Whether at least this share of the languages have a gap there. */
export function isSparse({ sounds }: Site, share = 1 / 2): boolean {
  const present = sounds.filter((sound) => sound !== null)
  return present.filter((sound) => sound === '').length >= share * present.length
}

/** The unbroken stretches of a set's compared sites that are sparse. */
export function sparseRuns(sites: readonly Site[], share?: number): Site[][] {
  const runs: Site[][] = [[]]
  for (const site of sites.filter(({ compared }) => compared)) {
    if (isSparse(site, share)) runs.at(-1)!.push(site)
    else runs.push([])
  }
  return runs.filter(({ length }) => length > 0)
}

/** The environment of each of a set's sites, given what stands at each. */
function environmentsOf(sites: readonly Site[], sounds: readonly string[]): Environment[] {
  const word = sites.flatMap(({ boundary }, index) => [boundary ?? '', sounds[index]!])
  return sites.map((_, index) => environmentWithin(word, index * 2 + 1))
}

/** The neighbours of one place in a row of sounds. Gaps and tones are looked past, and a boundary is an edge. */
export function environmentWithin(sounds: readonly string[], place: number): Environment {
  const neighbour = (step: 1 | -1): string => {
    for (let index = place + step; index >= 0 && index < sounds.length; index += step) {
      const sound = sounds[index]!
      if (isBoundary(sound)) break
      if (sound !== '' && kindOf(sound) !== 'tone') return sound.split(' ').at(step === 1 ? 0 : -1)!
    }
    return edge
  }
  return { preceding: neighbour(-1), following: neighbour(1) }
}
