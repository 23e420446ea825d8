import { Scores } from '../alignment/scores.ts'
import type { Span } from '../cognates/wordlist.ts'
import { affixKey } from './affixes.ts'
import type { Leftover } from './leftovers.ts'
import { Overhangs } from './overhangs.ts'
import type { SoundRow } from './words.ts'

/** A member of a set, whose root is sought or known. */
export interface Cognate extends SoundRow {
  member: number
  set: number
  language: number
  /** The numbers of its cognate sounds, if those are not to be sought. */
  settled: readonly number[] | null
  /** How much it tells of the others' roots: a protoform most, and a loan nothing. */
  voice: 'protoform' | 'reflex' | 'none'
}

/** For each language and key, the sets that it is found in. */
class Attestations {
  readonly #sets = new Map<string, Set<number>>()

  add(language: number | null, key: string, set: number): void {
    const name = `${language} ${key}`
    this.#sets.set(name, (this.#sets.get(name) ?? new Set<number>()).add(set))
  }

  /** A set is no evidence for itself. */
  besides(language: number | null, key: string, set: number): number {
    const sets = this.#sets.get(`${language} ${key}`)
    return sets ? sets.size - Number(sets.has(set)) : 0
  }
}

const longestAffix = 6
const edgeKey = ({ sounds }: SoundRow, [start, end]: Span, kind: 'prefix' | 'suffix'): string =>
  affixKey({ kind, segments: sounds.slice(start, end) })

/** What the words of a family show as a whole, and a single set does not. */
export class Morphology {
  readonly scores = new Scores()
  readonly overhangs = new Overhangs()
  /** By affix: left over, in one language or for null in any; left over and set off by a boundary; part of the root. */
  readonly leftOver = new Attestations()
  readonly markedOff = new Attestations()
  readonly inRoot = new Attestations()
  /** By their sounds, the roots of each language. */
  readonly roots = new Attestations()
  readonly #counts = new Map<number, { words: number; closed: number; affixed: number; marked: number }>()

  observe(word: Cognate, root: readonly number[], leftovers: readonly Leftover[]): void {
    const { language, set, sounds, marks, shape } = word
    for (const leftover of leftovers) {
      const key = affixKey(leftover)
      for (const within of [language, null]) this.leftOver.add(within, key, set)
      if (marks.includes(leftover.kind === 'prefix' ? leftover.end : leftover.start))
        this.markedOff.add(language, key, set)
    }
    const { length } = sounds
    for (let size = 1; size <= Math.min(longestAffix, length - 2); size++) {
      if (root[0] === 0) this.inRoot.add(language, edgeKey(word, [0, size], 'prefix'), set)
      if (root.at(-1) === length - 1)
        this.inRoot.add(language, edgeKey(word, [length - size, length], 'suffix'), set)
    }
    this.roots.add(language, root.map((at) => sounds[at]).join(' '), set)
    const counts = this.#counts.get(language) ?? { words: 0, closed: 0, affixed: 0, marked: 0 }
    counts.words++
    if (shape.endsWith('C')) counts.closed++
    if (leftovers.length > 0) counts.affixed++
    if (leftovers.length > 0 && marks.length > 0) counts.marked++
    this.#counts.set(language, counts)
  }

  /** The share of a language's words with leftovers in which its source marks a boundary. */
  marking(language: number): number {
    const { affixed = 0, marked = 0 } = this.#counts.get(language) ?? {}
    return marked / (affixed + 5)
  }

  /** Whether hardly any of a language's words end in a consonant. */
  hasOpenSyllables(language: number): boolean {
    const { words = 0, closed = 0 } = this.#counts.get(language) ?? {}
    return closed + 0.5 < 0.03 * words
  }
}
