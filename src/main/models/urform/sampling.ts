import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import type { Random } from '../../../core/math/random.ts'
import type { Form, Vocabulary } from '../common/vocabulary.ts'
import { asSource, type Example } from './examples.ts'
import { unknownLanguage, unknownToken } from './tokens.ts'

/** A cognate set in the network's terms. */
export interface EncodedSet {
  protoform: Form | null
  reflexes: readonly Form[]
  /** Its protoform is the model's own guess. */
  guessed?: boolean
}

export interface Sampling {
  /** How often a reconstruction sees every reflex. */
  wholeShare: number
  /** Otherwise, how likely each reflex is to be withheld. */
  withheldShare: number
  /** How many of the withheld reflexes are predicted from those shown. */
  cognates: number
  /** How many reflexes are predicted from the protoform. */
  reflexes: number
  /** How often a segment or a language is shown as unknown, so that the network learns to do without. */
  unknownShare: number
}

/** The sets that yield examples: those with a reflex, and a protoform or a second language. */
export function encodeSets(sets: readonly CognateSet[], vocabulary: Vocabulary): EncodedSet[] {
  return sets
    .map(({ protoform, reflexes }) => ({
      protoform: protoform?.length ? vocabulary.protoform(protoform) : null,
      reflexes: reflexes.map((reflex) => vocabulary.reflex(reflex)),
    }))
    .filter(({ protoform, reflexes }) => asSource(reflexes).length >= (protoform ? 1 : 2))
}

/**
 * Draws fresh examples of the three tasks from a set. Reconstruction (reflexes to protoform) and cognate
 * prediction (reflexes to another reflex) share one source; reflex prediction reads the protoform.
 */
export function drawExamples(
  { protoform, reflexes, guessed }: EncodedSet,
  sampling: Sampling,
  random: Random,
): Example[] {
  const corrupt = ({ language, tokens }: Form): Form => ({
    language:
      language !== protoform?.language && random.next() < sampling.unknownShare ? unknownLanguage : language,
    tokens: tokens.map((token) => (random.next() < sampling.unknownShare ? unknownToken : token)),
  })
  const available = asSource(random.shuffled(reflexes))
  const whole = protoform && random.next() < sampling.wholeShare
  const drawn = whole ? 0 : available.filter(() => random.next() < sampling.withheldShare).length
  const withheld = Math.min(available.length - 1, Math.max(drawn, protoform ? 0 : 1))
  const source = available.slice(withheld).map(corrupt)
  const cognates = available.slice(0, Math.min(withheld, sampling.cognates))
  if (!protoform) return [{ source, targets: cognates }]
  const reconstruction = { source, targets: [protoform, ...cognates] }
  // Having learned to derive the reflexes from a guess, the network would seem to confirm it.
  if (guessed) return [reconstruction]
  return [
    reconstruction,
    { source: [corrupt(protoform)], targets: random.shuffled(reflexes).slice(0, sampling.reflexes) },
  ]
}
