/**
 * Costs are negative natural logarithms, and counts are in observations. They were chosen on five published families, by
 * a longer search of the kind that `bench/comparative.ts fit` makes. docs/benchmarks.md names the data.
 */
export const constants = {
  /** The cost of any change, and of each step between two articulations. */
  change: 2.9,
  distance: 0.84,
  vowelChange: 3.2,
  vowelDistance: 1,
  /** Added for a change against the usual direction: fortition, devoicing, depalatalisation, a glottal becoming oral. */
  backwards: 11,
  /** Added for a consonant that becomes a nasal. */
  nasalising: 2,
  /** Added for a vowel that is backed or starts out central. */
  backing: 4.1,
  /** A factor on the cost of a change from an open vowel, which takes the colour of its neighbours. */
  colouring: 0.8,
  /** The odds that a sound is lost. */
  loss: 0.0019,
  glideLoss: 0.023,
  glottalLoss: 0.45,
  finalVowelLoss: 0.88,
  /** How many observations those expectations are worth, and how many a sound's fate elsewhere is at the end of a word. */
  expectation: 8.7,
  finalExpectation: 10,
  /** A proto-sound is as likely as its count and its commonness in the world's languages, each to a power. */
  frequency: 1.5,
  vowelFrequency: 0.74,
  commonConsonant: 1,
  commonVowel: 2,
  /** The corners of the vowel triangle are filled first: `i` and `u` count at least so many times as `e` and `o`. */
  corners: 1,
  /** The power of the share of languages that exempts a rare sound. */
  exemption: 8.8,
  /** The chance of a column that is no proto-sound: before the root, after it, further out, and within it. */
  prefix: 0.3,
  suffix: 0.48,
  longer: 0.5,
  insertion: 0.022,
  /** Any language may insert a sound, so that chance grows with their number, to this power. */
  crowd: 1,
  /** Factors on that: for a glide, a glottal, a morpheme that is marked off, and a contrast that nothing explains. */
  glideInsertion: 10,
  glottalInsertion: 11,
  markedOff: 32,
  contrast: 0.01,
  /** The odds that a language has a sound in such a column. */
  affixed: 0.5,
  /** A factor on a final vowel that no language has kept. */
  unseenVowel: 1.6,
  /** The weight of what a vowel's reflexes tell of the next vowel, by harmony or umlaut. */
  harmony: 0.3,
  /** The power of two languages' likeness by which they are one witness, and the weight and growth of the evidence. */
  kinship: 2.4,
  evidence: 2,
  growth: 0.37,
  /** How far the few languages that have a sound in a column take up the weight of the others. */
  lone: 0.5,
  /** A factor on a consonant that no reflex keeps, if one of them would have come from it by an unnatural change. */
  leap: 0.02,
  /** The odds of length, and of nasality or a phonation, where every language has it. */
  length: 8,
  mark: 3,
  /** How many inferred proto-sounds a known one is worth. */
  known: 10,
  /** How quickly a sound that the known protoforms lack is given up. */
  novelty: 2,
}

export type Constants = typeof constants
