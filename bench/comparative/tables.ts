import { join } from 'node:path'
import { editDistance } from '../../src/core/alignment/pairwise.ts'
import type { CognateSet, Word } from '../../src/core/lexicon/cognates.ts'
import { mean } from '../../src/core/math/numbers.ts'
import { isBoundary } from '../../src/core/phonology/segments.ts'
import { readSets } from '../support/tables.ts'

/** The families on which the constants are chosen. */
export const wholeWords = ['purus', 'polynesian', 'tukanoan', 'chuukic', 'micronesian']

export type KnownSet = CognateSet & { protoform: Word }

/** Every row of a table, whatever its part. */
export function setsOf(folder: string, family: string): KnownSet[] {
  return readSets(join(folder, `${family}.tsv`)).flatMap(({ reflexes, protoform }) =>
    protoform && reflexes.length > 0 ? [{ reflexes, protoform }] : [],
  )
}

/** The sets with only the first few protoforms. */
export function withKnown(sets: readonly KnownSet[], known: number): CognateSet[] {
  return sets.map(({ reflexes, protoform }, row) => ({ reflexes, protoform: row < known ? protoform : null }))
}

export interface Score {
  exact: number
  distance: number
}

const soundsOf = (word: Word): Word => word.filter((segment) => !isBoundary(segment))

/** Boundaries are ignored, and the distance is divided by the length of the longer word. */
export function scoreOf(guess: Word, answer: Word): Score {
  const [one, other] = [soundsOf(guess), soundsOf(answer)]
  return {
    exact: Number(one.join('') === other.join('')),
    distance: editDistance(one, other) / Math.max(one.length, other.length, 1),
  }
}

export function meanOf(scores: readonly Score[]): Score {
  return {
    exact: mean(scores.map(({ exact }) => exact)),
    distance: mean(scores.map(({ distance }) => distance)),
  }
}

export const shown = ({ exact, distance }: Score): string =>
  `${(100 * exact).toFixed(1)} / ${distance.toFixed(3)}`
