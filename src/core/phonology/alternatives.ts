// A word may leave a place open, with one token: `[t,d]` is one sound or the other, `(s)` may be absent, and `(k.a)` is
// two sounds that are there together or not at all. A reading of the word has one of the options at each such place.
import { editDistance } from '../alignment/pairwise.ts'
import type { Word } from '../lexicon/cognates.ts'
import { segment, tidyBoundaries } from './segments.ts'

/** Beyond these, the later places keep their first option. */
const mostReadings = 32

const absence = /^[Ø∅0]$/
const bracket = /[([{⁽]/

/** What a token may stand for, in the order written, and absence last. A plain token stands for itself. */
export function optionsOf(token: string): Word[] {
  if (!bracket.test(token)) return [[token]]
  const optional = /^\(([[{].+[\]}]|[^(),/|]+)\)$/.exec(token)?.[1]
  if (optional) return [...(bracket.test(optional) ? optionsOf(optional) : [optional.split('.')]), []]
  const [, before, inside, after] = /^(\P{Ps}*)[([{](.+)[)\]}](\P{Pe}*)$/u.exec(token) ?? []
  const rivals =
    inside === undefined
      ? []
      : /[,/|]/.test(inside)
        ? inside.split(/[,/|]/)
        : before || after
          ? []
          : segment(inside)
  if (rivals.length > 1)
    return [
      ...rivals
        .filter((sound) => sound && !absence.test(sound))
        .map((sound) => [(before + sound + after).normalize()]),
      ...(rivals.some((sound) => absence.test(sound)) ? [[]] : []),
    ]
  const uncertain = /(?<=.)[(⁽](\p{Lm}+)[)⁾]|[(⁽](\p{Lm}+)[)⁾](?=.)/u
  return uncertain.test(token)
    ? [[token.replace(uncertain, '$1$2')], [token.replace(uncertain, '')]]
    : [[token]]
}

/** The token for a place with these options. `write` gives the letters of one. */
export function tokenFor(
  options: readonly Word[],
  write = (option: Word): string => option.join('.'),
): string {
  const written = options.filter(({ length }) => length > 0).map(write)
  const choice = written.length > 1 ? `[${written.join()}]` : written.join()
  return written.length < options.length ? `(${choice})` : choice
}

export const isOpen = (token: string): boolean => optionsOf(token).length > 1

/** Every way to read a word, which is the word itself if it leaves nothing open. The first has each first option. */
export function readingsOf(word: Word): Word[] {
  if (!word.some(isOpen)) return [word]
  let readings: Word[] = [[]]
  for (const options of word.map(optionsOf)) {
    const taken = readings.length * options.length > mostReadings ? options.slice(0, 1) : options
    readings = readings.flatMap((start) => taken.map((option) => [...start, ...option]))
  }
  const distinct = new Map(readings.map(tidyBoundaries).map((reading) => [reading.join(' '), reading]))
  return [...distinct.values()].filter(({ length }) => length > 0)
}

export const firstReading = (word: Word): Word => readingsOf(word)[0] ?? word

/** The reading that is nearest to the first of some words. Among equals, the one nearest to the next, and so on. */
export function nearestReading(word: Word, others: readonly Word[]): Word {
  let readings = readingsOf(word)
  for (const other of others) {
    if (readings.length === 1) break
    const distances = readings.map((reading) => editDistance(reading, other))
    readings = readings.filter((_, at) => distances[at] === Math.min(...distances))
  }
  return readings[0] ?? word
}
