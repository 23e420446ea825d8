import type { Phone } from './phonology.ts'
import type { Element, Environment, Sequence } from './rule.ts'

/*
 * A pattern is run on all places of a word at once, as a set of states (Thompson 1968), so there is no backtracking.
 * A place lies between two segments, and counts from 0.
 */
type Places = ReadonlySet<number>
type Direction = 1 | -1

/** How many comparisons are left. Once it is below zero, nothing matches. */
export interface Budget {
  left: number
}

interface Walk {
  budget: Budget
  word: readonly Phone[]
  direction: Direction
  /** Whether morpheme boundaries that the pattern does not mention are passed over, as they are in an environment. */
  transparent: boolean
}

const ahead = ({ word, direction }: Walk, place: number): Phone | undefined =>
  word[direction > 0 ? place : place - 1]

/** The place reached by whole segments that spell `key`, or -1. */
function spelling(walk: Walk, key: string, from: number): number {
  let place = from
  for (let read = 0; read < key.length; place += walk.direction) {
    const phone = ahead(walk, place)
    if (!phone) return -1
    if (!(walk.direction > 0 ? key.startsWith(phone.key, read) : key.endsWith(phone.key, key.length - read)))
      return -1
    read += phone.key.length
  }
  return place
}

function pastBoundaries(walk: Walk, places: Places): Places {
  if (!walk.transparent) return places
  const reached = new Set(places)
  for (const place of reached)
    if (ahead(walk, place)?.kind === 'boundary') reached.add(place + walk.direction)
  return reached
}

function step(walk: Walk, element: Element, places: Places): Places {
  if (element.type === 'choice')
    return new Set(element.options.flatMap((option) => [...run(walk, option, places)]))
  const reached = new Set<number>(element.type === 'stretch' ? places : [])
  for (const place of element.type === 'stretch' ? reached : places) {
    const phone = ahead(walk, place)
    if (element.type === 'letters') reached.add(spelling(walk, element.key, place))
    else if (element.type === 'edge') {
      if (place === 0 || place === walk.word.length) reached.add(place)
      if (phone?.kind === 'break') reached.add(place + walk.direction)
    } else if (phone && (element.type === 'boundary' ? phone.kind === 'boundary' : element.test(phone)))
      reached.add(place + walk.direction)
  }
  reached.delete(-1)
  return pastBoundaries(walk, reached)
}

function run(walk: Walk, sequence: Sequence, from: Places): Places {
  let places = from
  walk.budget.left--
  for (let done = 0; done < sequence.length && places.size > 0; done++) {
    if ((walk.budget.left -= places.size) < 0) break
    places = step(walk, sequence.at(walk.direction > 0 ? done : -1 - done)!, places)
  }
  return walk.budget.left < 0 ? new Set() : places
}

/** The places that have `before` on their left, and those that have `after` on their right. */
export function placesIn(
  word: readonly Phone[],
  { before, after }: Environment,
  budget: Budget,
): [Places, Places] {
  const everywhere = new Set([...word.keys(), word.length])
  const transparent = word.some(({ kind }) => kind === 'boundary')
  return [
    run({ word, budget, direction: 1, transparent }, before, everywhere),
    run({ word, budget, direction: -1, transparent }, after, everywhere),
  ]
}

/** What one element of a target covers. `option` is the member of its set that matched. */
export interface Capture {
  start: number
  end: number
  option: number
}

/** The ways in which a target matches from `start`, by their end. Of ways with one end, the first listed counts. */
export function matchesAt(
  word: readonly Phone[],
  target: Sequence,
  start: number,
  budget: Budget,
): Map<number, Capture[]> {
  const walk: Walk = { word, budget, direction: 1, transparent: false }
  let matches = new Map<number, Capture[]>([[start, []]])
  for (const element of target) {
    const options = element.type === 'choice' ? element.options : [[element]]
    const longer = new Map<number, Capture[]>()
    for (const [place, captures] of matches) {
      options.forEach((sequence, option) => {
        for (const end of run(walk, sequence, new Set([place])))
          if (!longer.has(end)) longer.set(end, [...captures, { start: place, end, option }])
      })
    }
    matches = longer
  }
  return matches
}
