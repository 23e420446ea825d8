import type { Evidence, Reflex } from '../lexicon/cognates.ts'

/** Every set, those with reflexes in at least two languages, or those with one in every daughter. */
export const setFilters = ['all', 'comparable', 'full'] as const
export type SetFilter = (typeof setFilters)[number]

/** How sets are narrowed and multiplied before a run, after Dinu et al. (2024, section 2). */
export interface Preparation {
  sets: SetFilter
  /** Whether a set with several reflexes in a language becomes one set for each choice among them. */
  tuples: boolean
}

export const asTheyAre: Preparation = { sets: 'all', tuples: false }

/** The most tuples that one set becomes. */
export const tupleCap = 32

export function languagesIn(sets: readonly Evidence[]): Set<number> {
  return new Set(sets.flatMap(({ reflexes }) => reflexes.map(({ language }) => language)))
}

/** The test of a filter. A daughter is a language with a reflex in any set of the `family`. */
export function filterOf(filter: SetFilter, family: readonly Evidence[]): (set: Evidence) => boolean {
  const fewest = { all: 0, comparable: 2, full: languagesIn(family).size }[filter]
  return (set) => languagesIn([set]).size >= fewest
}

export function tupleCount({ reflexes }: Evidence): number {
  return Math.min(
    tupleCap,
    variantsOf(reflexes).reduce((product, forms) => product * forms.length, 1),
  )
}

/**
 * Every choice of one reflex for each language: *axis* with Italian *asse* and French *ais*, *essieu* gives
 * (asse, ais) and (asse, essieu). Those nearest to the main forms come first, so that the cap drops the most mixed.
 */
export function tuplesOf({ reflexes }: Evidence): Reflex[][] {
  let tuples: { forms: Reflex[]; variants: number }[] = [{ forms: [], variants: 0 }]
  for (const choices of variantsOf(reflexes)) {
    tuples = tuples
      .flatMap(({ forms, variants }) =>
        choices.map((form, place) => ({ forms: [...forms, form], variants: variants + Math.sign(place) })),
      )
      .sort((one, other) => one.variants - other.variants)
      .slice(0, tupleCap)
  }
  return tuples.map(({ forms }) => forms)
}

/** The different forms of each language, its main form first. */
export function variantsOf(reflexes: readonly Reflex[]): Reflex[][] {
  return [...Map.groupBy(reflexes, ({ language }) => language).values()].map((forms) =>
    [...Map.groupBy(forms, ({ segments }) => segments.join(' ')).values()].map(([first]) => first!),
  )
}
