/** The coefficients of the detector's regressions, each in the order of its features. */
export type Model = Record<'pair' | 'member' | 'lone' | 'concept' | 'misfit' | 'together', readonly number[]>

/**
 * Fitted by `bench/cognates.ts DATA fit` to the experts' judgements in the six training lists of List, Greenhill & Gray 2017
 * (The potential of automatic word comparison for historical linguistics, PLOS ONE; CC BY 4.0). The last four
 * of `pair`, which concern morphemes, come from the Polynesian wordlist of Walworth 2018 (CC BY 4.0).
 */
export const generalModel: Model = {
  pair: [
    0.91, 3.91, -0.29, -0.94, 0.61, 1.15, 0.11, -0.59, -0.82, -0.1, -0.89, -4.54, 3.71, -1.7, 0.02, 0.32,
    3.74, -1.86, -1.01, -0.8, -0.79, 1.94,
  ],
  member: [0.59, 0.96, -1.05],
  lone: [0.4, -1.09, 0.39],
  concept: [0.6, -1.5, 0.04, -2.88],
  misfit: [-3.9, -0.59, 3.41],
  together: [-3.18, 0.86, 0.66],
}
