/**
 * Costs are negative natural logarithms, and counts are in observations. `bench/comparative.ts fit` chooses them all.
 */
export const constants = {
  /** The cost of any change, and of each step between two articulations. */
  change: 2,
  distance: 1,
  vowelChange: 2,
  vowelDistance: 1,
  /** Added for a change against the usual direction: fortition, devoicing, depalatalisation, a glottal becoming oral. */
  backwards: 5,
  /** Added for a vowel that is backed or starts out central, and for one that is lowered. */
  backing: 3,
  lowering: 1,
  /** The odds that a sound is lost. */
  loss: 0.1,
  glideLoss: 0.25,
  glottalLoss: 1,
  finalVowelLoss: 0.4,
  /** How many observations those expectations are worth, and how many a sound's fate elsewhere is at the end of a word. */
  expectation: 30,
  finalExpectation: 10,
  /** A proto-sound is as likely as its count and its commonness in the world's languages, each to a power. */
  frequency: 1.5,
  commonConsonant: 1,
  commonVowel: 2,
  /** The power of the share of languages that exempts a rare sound. */
  exemption: 4,
  /** The chance of a column that is no proto-sound: before the root, after it, further out, and within it. */
  prefix: 0.3,
  suffix: 0.3,
  longer: 0.5,
  insertion: 0.01,
  /** Factors on that: for a glide, a glottal, a morpheme that is marked off, and a contrast that nothing explains. */
  glideInsertion: 10,
  glottalInsertion: 0.1,
  markedOff: 3,
  contrast: 0.01,
  /** The odds that a language has a sound in such a column. */
  affixed: 0.5,
  /** A factor on a final vowel that no language has kept. */
  unseenVowel: 1,
  /** The power of two languages' likeness by which they are one witness, and the weight and growth of the evidence. */
  kinship: 2,
  evidence: 2,
  growth: 0.5,
  /** The odds of length and of another mark where every language has it. */
  length: 1,
  mark: 5,
  /** How many inferred proto-sounds a known one is worth. */
  known: 10,
  /** How quickly a sound that the known protoforms lack is given up. */
  novelty: 2,
}

export type Constants = typeof constants
