import type { AlignedSet } from './aligned.ts'
import { learnCorrespondences, learnDescent } from './learning.ts'
import { Scores } from './scores.ts'
import { alignDaughters, completeSet, type Daughters, type UnalignedSet } from './sets.ts'

/** Scores are learned anew once more than this share of the sets differs from what they were learned on. */
const renewalShare = 0.05

interface Entry {
  words: UnalignedSet
  /** Equal for equal daughters, and for an equal protoform. */
  keys: { daughters: string; protoform: string }
  daughters?: Daughters
  aligned?: AlignedSet
}

function keyOf(words: UnalignedSet['daughters']): string {
  return words
    .map(({ member, language, regular, segments, kept }) =>
      [member, language, regular, segments.join(' '), kept && JSON.stringify(kept)].join('\t'),
    )
    .join('\n')
}

/** Scores, and how far the sets have moved from those that they were learned on. */
class LearnedScores {
  scores = new Scores()
  readonly #before = new Map<number, string>()
  #size = 0

  /** An empty key stands for nothing to learn from. */
  note(set: number, before: string, after: string): void {
    this.#size += Number(after !== '') - Number(before !== '')
    const learned = this.#before.get(set) ?? before
    if (learned === after) this.#before.delete(set)
    else this.#before.set(set, learned)
  }

  get isOutdated(): boolean {
    return this.#before.size > renewalShare * this.#size
  }

  renew(scores: Scores): void {
    this.scores = scores
    this.#before.clear()
  }
}

/** The alignments of a changing collection of sets. Each is worked out when it is first asked for. */
export class Aligner {
  readonly #entries = new Map<number, Entry>()
  readonly #correspondences = new LearnedScores()
  readonly #descent = new LearnedScores()

  /** Takes in a set as it is now; null if it is gone. */
  update(set: number, words: UnalignedSet | null): void {
    const old = this.#entries.get(set)
    const keys = {
      daughters: keyOf(words?.daughters ?? []),
      protoform: keyOf(words?.protoform ? [words.protoform] : []),
    }
    this.#correspondences.note(set, old?.keys.daughters ?? '', keys.daughters)
    this.#descent.note(set, old?.keys.protoform ?? '', keys.protoform)
    if (!words) this.#entries.delete(set)
    else if (old?.keys.daughters !== keys.daughters) this.#entries.set(set, { words, keys })
    else if (old.keys.protoform !== keys.protoform)
      this.#entries.set(set, { words, keys, daughters: old.daughters })
  }

  /** Renews the scores if much has changed. */
  learn(): void {
    const all = this.#correspondences.isOutdated
    if (!all && !this.#descent.isOutdated) return
    const entries = this.ids.map((set) => this.#entries.get(set)!)
    const sets = entries.map(({ words }) => words)
    if (all) {
      this.#correspondences.renew(learnCorrespondences(sets))
      for (const entry of entries) entry.daughters = undefined
    }
    this.#descent.renew(learnDescent(sets, ({ set }) => this.#daughtersOf(this.#entries.get(set)!)))
    for (const entry of entries) entry.aligned = undefined
  }

  /** In rising order. */
  get ids(): number[] {
    return [...this.#entries.keys()].sort((first, second) => first - second)
  }

  /** The same object for as long as neither the set nor the scores change. Null if there is no such set. */
  aligned(set: number): AlignedSet | null {
    const entry = this.#entries.get(set)
    if (!entry) return null
    return (entry.aligned ??= completeSet(this.#descent.scores, entry.words, this.#daughtersOf(entry)))
  }

  #daughtersOf(entry: Entry): Daughters {
    return (entry.daughters ??= alignDaughters(this.#correspondences.scores, entry.words.daughters))
  }
}
