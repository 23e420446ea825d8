import type { Tiers } from './marks.ts'
import { keySeen, type Phone } from './phonology.ts'
import type { Element, Environment, Pattern, Sequence } from './rule.ts'
import { syllableAt, type Syllables, syllablesOf } from './syllables.ts'

/*
 * A pattern is run on all places of a word at once, as a set of states (Thompson 1968), so there is no backtracking.
 * A place lies between two segments, and counts from 0.
 */
export type Places = ReadonlySet<number>

/** How many comparisons are left. Once it is below zero, nothing matches. */
export interface Budget {
  left: number
}

/** The sound of each variable; null if the word has none for it. One that is absent may be any of its class. */
export type Bindings = ReadonlyMap<string, string | null>

/** A word that patterns are run on. */
export interface Subject {
  word: readonly Phone[]
  syllables: () => Syllables
  bindings: Bindings
  budget: Budget
}

interface Walk {
  subject: Subject
  direction: 1 | -1
  seen: Tiers
  /** Where a target begins. Null in an environment, which passes over morpheme boundaries too. */
  origin: number | null
}

const ahead = ({ subject, direction }: Walk, place: number): Phone | undefined =>
  subject.word[direction > 0 ? place : place - 1]

/** Whether the segment ahead may be passed over, if the pattern does not ask for it. */
function isPassable(walk: Walk, place: number): boolean {
  const phone = ahead(walk, place)
  if (!phone || place === walk.origin) return false
  return phone.tier ? !(phone.tier & walk.seen) : phone.kind === 'boundary' && walk.origin === null
}

function passingOver(walk: Walk, places: Places): Places {
  let reached: Set<number> | undefined
  for (let place of places)
    while (isPassable(walk, place)) (reached ??= new Set(places)).add((place += walk.direction))
  return reached ?? places
}

/** The place reached by whole segments that spell `key`, or -1. */
function spelling(walk: Walk, key: string, from: number): number {
  let place = from
  for (let read = 0; read < key.length; place += walk.direction) {
    const phone = ahead(walk, place)
    if (!phone) return -1
    const own = keySeen(phone, walk.seen)
    if (walk.direction > 0 ? key.startsWith(own, read) : key.endsWith(own, key.length - read))
      read += own.length
    else if (read === 0 || !isPassable(walk, place)) return -1
  }
  return place
}

/** Whether an element takes the one segment ahead. */
function takes({ subject }: Walk, element: Element, phone: Phone): boolean {
  if (element.type === 'class') return element.test(phone)
  if (element.type === 'edge') return phone.kind === 'break'
  if (element.type === 'boundary') return phone.kind === 'boundary' && !phone.tier
  if (element.type === 'syllable') return phone.kind === 'boundary' && phone.tier !== 0
  if (element.type !== 'variable') return false
  const [value, bound] = [element.valueOf(phone), subject.bindings.get(element.name)]
  return value !== null && (bound === undefined || bound === value)
}

/** Whether an element holds at a place without taking a segment. */
function holdsAt({ subject, direction, origin }: Walk, element: Element, place: number): boolean {
  if (element.type === 'syllable') return subject.syllables().edges.has(place)
  if (element.type !== 'edge') return false
  const [isStart, isEnd] = [place === 0, place === subject.word.length]
  return origin === null ? (direction > 0 ? isStart : isEnd) : isStart || isEnd
}

function step(walk: Walk, element: Element, from: Places): Places {
  if (element.type === 'choice')
    return new Set(element.options.flatMap((option) => [...run(walk, option, from)]))
  if (element.type === 'stress') {
    const { stressed } = walk.subject.syllables()
    const ends = [...run(walk, element.within, from)]
    return new Set(ends.filter((end) => stressed[walk.direction > 0 ? end - 1 : end] === element.isStressed))
  }
  const places = passingOver(walk, from)
  if (element.type === 'stretch') {
    const reached = new Set(places)
    for (const place of reached) {
      const phone = ahead(walk, place)
      if (phone && (element.test(phone) || (!element.withinMorpheme && isPassable(walk, place))))
        reached.add(place + walk.direction)
    }
    return reached
  }
  const reached = new Set<number>()
  for (const place of places) {
    const phone = ahead(walk, place)
    const end = element.type === 'letters' ? spelling(walk, element.key, place) : -1
    if (end >= 0) reached.add(end)
    if (holdsAt(walk, element, place)) reached.add(place)
    if (phone && takes(walk, element, phone)) reached.add(place + walk.direction)
  }
  return reached
}

function run(walk: Walk, sequence: Sequence, from: Places): Places {
  const { budget } = walk.subject
  let places = from
  budget.left--
  for (let done = 0; done < sequence.length && places.size > 0; done++) {
    if ((budget.left -= places.size) < 0) break
    places = step(walk, sequence.at(walk.direction > 0 ? done : -1 - done)!, places)
  }
  return budget.left < 0 ? new Set() : places
}

/** The places that have `before` on their left, and those that have `after` on their right. */
export function placesIn(subject: Subject, { before, after }: Environment): [Places, Places] {
  const everywhere = new Set(subject.word.keys()).add(subject.word.length)
  const side = ({ elements, seen }: Pattern, direction: 1 | -1): Places => {
    const walk = { subject, direction, seen, origin: null }
    return passingOver(walk, run(walk, elements, everywhere))
  }
  return [side(before, 1), side(after, -1)]
}

/** Whether the syllable of a segment has an initial that begins as asked, a coda that ends so, or such a tone. */
export function fillsSlot(
  subject: Subject,
  at: number,
  { slot, pattern }: Environment['slots'][number],
): boolean {
  const word = syllableAt(subject.word, subject.syllables(), at)[slot].map((place) => subject.word[place]!)
  const direction = slot === 'coda' ? -1 : 1
  const start = direction > 0 ? 0 : word.length
  const walk: Walk = {
    subject: { ...subject, word, syllables: () => syllablesOf(word) },
    direction,
    seen: pattern.seen,
    origin: start,
  }
  // A pattern that takes no sound, as ∅ does, fits only an empty slot.
  return run(walk, pattern.elements, new Set([start]))
    .values()
    .some((end) => end !== start || word.length === 0)
}

/** What one element of a target covers. `option` is the member of its set that matched. */
export interface Capture {
  start: number
  end: number
  option: number
}

/** The ways in which a target matches from `start`, by their end. Of ways with one end, the first listed counts. */
export function matchesAt(
  subject: Subject,
  { elements, seen }: Pattern,
  start: number,
): Map<number, Capture[]> {
  const walk: Walk = { subject, direction: 1, seen, origin: start }
  let matches = new Map<number, Capture[]>().set(start, [])
  for (const element of elements) {
    if (matches.size === 0) break
    const options = element.type === 'choice' ? element.options : [[element]]
    const longer = new Map<number, Capture[]>()
    for (const [place, captures] of matches) {
      options.forEach((sequence, option) => {
        for (const end of run(walk, sequence, new Set<number>().add(place)))
          if (!longer.has(end)) longer.set(end, [...captures, { start: place, end, option }])
      })
    }
    matches = longer
  }
  return matches
}
