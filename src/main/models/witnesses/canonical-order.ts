import { hash } from 'node:crypto'
import type { CognateSet, Reflex } from '../../../core/lexicon/cognates.ts'

/** The sets and their languages in an order that follows from the words alone, not from rows, columns or ids. */
export interface CanonicalOrder {
  sets: CognateSet[]
  languages: number[]
}

/** The order is that of digests, so the first few sets are a fair sample. Copying a language does not change it. */
export function canonicalOrder(given: readonly CognateSet[]): CanonicalOrder {
  const keyed = given.map((set) => ({ set, key: digestOf(set) }))
  const entries = new Map<number, string[]>()
  for (const { set, key } of keyed) {
    for (const { language, segments } of set.reflexes) {
      if (!entries.has(language)) entries.set(language, [])
      entries.get(language)!.push(`${key} ${segments.join(' ')}`)
    }
  }
  const languages = [...entries]
    .map(([language, words]) => ({ language, key: hash('sha1', words.sort().join('\n')) }))
    .sort((one, other) => compare(one.key, other.key))
    .map(({ language }) => language)
  const places = placesOf(languages)
  const layout = ({ reflexes }: CognateSet): string =>
    JSON.stringify(reflexes.map(({ language, segments }) => [places.get(language), segments]))
  const sets = keyed
    .map(({ set, key }) => ({ key, set: { ...set, reflexes: inOrder(set.reflexes, places) } }))
    .sort((one, other) => compare(one.key, other.key) || compare(layout(one.set), layout(other.set)))
    .map(({ set }) => set)
  return { sets, languages }
}

export function placesOf(languages: readonly number[]): Map<number, number> {
  return new Map(languages.map((language, place) => [language, place]))
}

/** A language's variants keep their order. Languages without a place come last. */
export function inOrder<Item extends Pick<Reflex, 'language'>>(
  reflexes: readonly Item[],
  places: ReadonlyMap<number, number>,
): Item[] {
  const placeOf = ({ language }: Item): number => places.get(language) ?? places.size
  return reflexes.toSorted((one, other) => placeOf(one) - placeOf(other))
}

function digestOf({ protoform, reflexes }: CognateSet): string {
  const words = [...new Set(reflexes.map(({ segments }) => segments.join(' ')))].sort()
  return hash('sha1', JSON.stringify([protoform ?? [], words]), 'base64')
}

function compare(one: string, other: string): number {
  return one < other ? -1 : Number(one > other)
}
