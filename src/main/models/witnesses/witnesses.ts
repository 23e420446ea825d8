import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet, Reflex } from '../../../core/lexicon/cognates.ts'
import type { TrainingData } from '../../../core/training/settings.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { canonicalOrder, inOrder, placesOf } from './canonical-order.ts'
import { representativesOf } from './duplicates.ts'
import { byInformativeness } from './informativeness.ts'
import { bySubgroups, type Votes } from './subgroups.ts'

/** What training sets show of their languages as witnesses. None of it depends on the order of rows or columns. */
export class Witnesses {
  /** The most informative first, and duplicates last. A model that cannot read them all reads from the front. */
  readonly languages: readonly number[]
  /** The sets without their overlong words, in canonical order, with their reflexes in the order of `languages`. */
  readonly sets: readonly CognateSet[]
  readonly #places: ReadonlyMap<number, number>
  readonly #representatives: ReadonlyMap<number, number>
  readonly #subgroups: Subgroups

  constructor(sets: readonly CognateSet[], subgroups: Subgroups = []) {
    this.#subgroups = subgroups
    const order = canonicalOrder(readableSets(sets))
    this.#representatives = representativesOf(order)
    const duplicates = order.languages.filter((language) => this.isDuplicate(language))
    const distinct = order.languages.filter((language) => !this.isDuplicate(language))
    this.languages = [...byInformativeness(order.sets, distinct), ...duplicates]
    this.#places = placesOf(this.languages)
    this.sets = order.sets.map((set) => ({ ...set, reflexes: this.ordered(set.reflexes) }))
  }

  knows(language: number): boolean {
    return this.#places.has(language)
  }

  isDuplicate(language: number): boolean {
    return this.voterOf(language) !== language
  }

  ordered<Item extends Pick<Reflex, 'language'>>(reflexes: readonly Item[]): Item[] {
    return inOrder(reflexes, this.#places)
  }

  /**
   * Each reflex's share of one vote, and how many votes there are. A language and its duplicates have one, which
   * their different words share equally. A language that training never met has none, unless the set has no other.
   * A subgroup has fewer votes than languages.
   */
  votes(reflexes: readonly Reflex[], subgroups = this.#subgroups): Votes {
    const familiar = reflexes.filter(({ language }) => this.knows(language))
    const voters = Map.groupBy(familiar.length > 0 ? familiar : reflexes, ({ language }) =>
      this.voterOf(language),
    )
    const shares = new Map<Reflex, number>()
    for (const forms of voters.values()) {
      const words = Map.groupBy(forms, ({ segments }) => segments.join(' '))
      for (const same of words.values())
        for (const reflex of same) shares.set(reflex, 1 / (words.size * same.length))
    }
    const votes = { shares: reflexes.map((reflex) => shares.get(reflex) ?? 0), count: voters.size }
    return bySubgroups(votes, reflexes, subgroups)
  }

  /** The language itself, or the one that it duplicates. */
  voterOf(language: number): number {
    return this.#representatives.get(language) ?? language
  }
}

/** The data as every system gets it: the same whatever the order of the rows and columns that it came from. */
export function inCanonicalOrder({ train, dev, names, ...rest }: TrainingData): TrainingData {
  const witnesses = new Witnesses(train)
  const named = witnesses.ordered([...(names ?? [])].map(([language, name]) => ({ language, name })))
  return {
    train: witnesses.sets,
    dev: canonicalOrder(readableSets(dev)).sets.map((set) => ({
      ...set,
      reflexes: witnesses.ordered(set.reflexes),
    })),
    ...rest,
    names: names && new Map(named.map(({ language, name }) => [language, name])),
  }
}
