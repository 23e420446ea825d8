import type { Word } from '../lexicon/cognates.ts'
import { weightedDistance } from '../alignment/pairwise.ts'

/** A sound's value for each feature of a table: 1, -1, or 0 where the feature does not apply. */
export type FeatureVector = readonly number[]

/** Articulatory features of IPA segments, in the manner of PanPhon (Mortensen et al. 2016). */
export interface FeatureTable {
  names: readonly string[]
  /** By segment, in NFD. */
  vectors: ReadonlyMap<string, FeatureVector>
  /** The length of the longest key of `vectors`. */
  longest: number
}

const values: Readonly<Record<string, number>> = { '+': 1, '0': 0, '-': -1 }

/** Reads a table in PanPhon's layout: unquoted CSV, a segment and then `+`, `0` or `-` for each feature. */
export function parseFeatureTable(csv: string): FeatureTable {
  const [header = '', ...rows] = csv.trim().split(/\r?\n/)
  const names = header.split(',').slice(1)
  const vectors = new Map<string, FeatureVector>()
  let longest = 0
  for (const row of rows) {
    const [sound = '', ...cells] = row.normalize('NFD').split(',')
    const vector = cells.flatMap((cell) => values[cell] ?? [])
    if (vector.length !== names.length) throw new Error(`The feature table has a faulty row: ${row}`)
    vectors.set(sound, vector)
    longest = Math.max(longest, sound.length)
  }
  return { names, vectors, longest }
}

/**
 * The features of each sound of a word. As in PanPhon, the word is joined and cut anew by the table's longest
 * matches, and characters that the table lacks are passed over.
 */
export function featureVectors(word: Word, table: FeatureTable): FeatureVector[] {
  const text = word.join('').normalize('NFD')
  const found: FeatureVector[] = []
  for (let start = 0; start < text.length;) {
    let end = Math.min(text.length, start + table.longest)
    while (end > start && !table.vectors.has(text.slice(start, end))) end--
    const vector = table.vectors.get(text.slice(start, end))
    if (vector) found.push(vector)
    start = Math.max(end, start + 1)
  }
  return found
}

function meanOver(vector: FeatureVector, cost: (value: number, feature: number) => number): number {
  return vector.reduce((sum, value, feature) => sum + cost(value, feature), 0) / vector.length
}

/** PanPhon's feature edit distance. Each edit costs the share of features that it changes; a 0 counts half. */
export function featureEditDistance(left: readonly FeatureVector[], right: readonly FeatureVector[]): number {
  return weightedDistance(left, right, {
    substitution: (first, second) =>
      meanOver(first, (value, feature) => Math.abs(value - second[feature]!) / 2),
    gap: (vector) => meanOver(vector, (value) => (value === 0 ? 0.5 : 1)),
  })
}
