/** The coefficients of the detector's regressions, each in the order of its features. */
export type Model = Record<'pair' | 'member' | 'lone' | 'concept' | 'misfit' | 'together', readonly number[]>

/**
 * Fitted by `bench/cognates.ts fit` to the experts' judgements in the six training lists of List, Greenhill & Gray 2017
 * (The potential of automatic word comparison for historical linguistics, PLOS ONE; CC BY 4.0).
 */
export const generalModel: Model = {
  pair: [
    1.15, 3.77, -0.25, -1.08, 0.57, 1.14, 0.12, -0.34, -0.87, -0.11, -0.92, -4.55, 3.48, -1.62, 0.02, 0.25,
    3.73, -2.14,
  ],
  member: [0.58, 0.98, -1.14],
  lone: [0.38, -1.07, 0.35],
  concept: [0.62, -1.49, 0.05, -2.96],
  misfit: [-5.04, -0.97, 3.32],
  together: [-3.35, 1.11, 0.48],
}
