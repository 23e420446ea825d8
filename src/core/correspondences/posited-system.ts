import type { Word } from '../lexicon/cognates.ts'
import { readingsOf } from '../phonology/alternatives.ts'
import { kindOf } from '../phonology/ipa.ts'
import { isBoundary } from '../phonology/segments.ts'

/** With fewer protoforms than these, being new says nothing about a segment, or about a cluster. */
const fewestFor = { segments: 10, clusters: 40 }

/** The segments and consonant clusters of the protoforms so far. */
export class PositedSystem {
  /** For each unit, the one set that has it, or null if several do. */
  readonly #sets = new Map<string, number | null>()
  #protoforms = 0

  add(set: number, protoform: Word): void {
    this.#protoforms++
    for (const unit of readingsOf(protoform).flatMap((word) => [...word, ...clustersOf(word)])) {
      this.#sets.set(unit, !this.#sets.has(unit) || this.#sets.get(unit) === set ? set : null)
    }
  }

  /** The segments of a word that no other set's protoform has, then such clusters among its other segments. */
  novelties(set: number, word: Word): string[] {
    const isNew = (unit: string): boolean => !this.#sets.has(unit) || this.#sets.get(unit) === set
    const segments = readingsOf(word)
      .flat()
      .filter((segment) => !isBoundary(segment) && isNew(segment))
    const clusters = readingsOf(word)
      .flatMap(clustersOf)
      .filter((cluster) => isNew(cluster) && !cluster.split(' ').some(isNew))
    return [
      ...new Set(this.#protoforms >= fewestFor.segments ? segments : []),
      ...new Set(this.#protoforms >= fewestFor.clusters ? clusters : []),
    ]
  }
}

/** The pairs of adjacent consonants, each joined by a space. */
function clustersOf(word: Word): string[] {
  const consonants = word.map((segment) => kindOf(segment) === 'consonant')
  return word.flatMap((segment, at) =>
    consonants[at] && consonants[at + 1] ? [`${segment} ${word[at + 1]}`] : [],
  )
}
