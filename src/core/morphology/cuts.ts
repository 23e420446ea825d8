// How likely a word is to be cut at a place, whatever its cognates say.
import type { Span } from '../cognates/wordlist.ts'
import { soundOf } from '../phonology/sound-classes.ts'
import { affixKey } from './affixes.ts'
import { type Leftover, leftoversIn } from './leftovers.ts'
import type { Cognate, Morphology } from './morphology.ts'

/** On the scale of natural log-odds. docs/morphology.md says on which data they were chosen. */
export const cutWeights = {
  marked: -0.5,
  afterTone: -1.5,
  unmarked: -2.75,
  infix: -3.5,
  /** Where the word has marks elsewhere, or its language's source always has them. */
  againstMarks: -1.5,
  /** A root that ends as no word of its language does. */
  closedRoot: -1.5,
  /** A cut between a consonant and its vowel. */
  midSyllable: -1.5,
  listed: 3,
  mostRecurrence: 2.5,
  copy: 2.5,
  /** The leftover is a root of the language, so the word is a compound. */
  compound: 1.5,
  /** Of two copies, the first is the root. */
  prefix: -0.1,
}

/** Fewer sets than these do not show that one sound, or something inside a word, is an affix. */
const leastAttested = 3

export type Listing = (language: number, key: string) => boolean

function isWeak(segment: string): boolean {
  const { kind, soundClass } = soundOf(segment)
  return kind === 'glide' || soundClass === 'laryngeal'
}

function support(model: Morphology, word: Cognate, leftover: Leftover, isListed: Listing): number {
  const { language, set } = word
  const key = affixKey(leftover)
  if (leftover.kind === 'reduplication') return cutWeights.copy
  if (isListed(language, key)) return cutWeights.listed
  const own = model.leftOver.besides(language, key, set)
  const attested = own + 0.3 * (model.leftOver.besides(null, key, set) - own)
  const recurrence = Math.log1p((2 * attested) / (1 + 0.25 * model.inRoot.besides(language, key, set)))
  const isRoot =
    leftover.segments.length > 2 && model.roots.besides(language, leftover.segments.join(' '), set) > 0
  return Math.min(cutWeights.mostRecurrence, recurrence + (isRoot ? cutWeights.compound : 0))
}

/** The log-odds that a stretch beside a root is no part of it. */
export function cutScore(
  model: Morphology,
  word: Cognate,
  [start, end]: Span,
  root: readonly number[],
  isListed: Listing,
): number {
  const { language, set, shape, marks } = word
  const [isPrefix, isSuffix] = [start === 0, end === shape.length]
  const cut = isPrefix ? end : start
  const isMarked = marks.includes(cut)
  const isAfterTone = shape[cut - 1] === 'T' && cut > 1
  if (!isMarked && (shape.endsWith('T') ? !isAfterTone : shape[cut] === 'T' && !isPrefix)) return -Infinity
  const leftovers = leftoversIn(word, [start, end], root, (key) => isListed(language, key))
  const nearest = leftovers.at(isPrefix ? -1 : 0)!
  const gain = support(model, word, nearest, isListed) + (isPrefix ? cutWeights.prefix : 0)
  if (isMarked) return Math.min(1, cutWeights.marked + gain / 2)
  if (shape.endsWith('T')) return Math.min(0.5, cutWeights.afterTone + gain / 2)

  // One sound, or consonants alone, are what sound change adds and keeps, so it takes the linguist's word to cut them.
  const key = affixKey(nearest)
  const isSlight = nearest.end - nearest.start < 2 || !shape.slice(nearest.start, nearest.end).includes('V')
  if (isSlight && !isListed(language, key) && model.markedOff.besides(language, key, set) < leastAttested)
    return -Infinity
  if (root.length < 2 || !root.some((at) => shape[at] === 'V')) return -Infinity
  // A glide or a laryngeal inside a word is what is left of a long vowel or a hiatus.
  const isInfix = !isPrefix && !isSuffix
  if (isInfix && !isListed(language, key) && nearest.segments.some(isWeak)) return -Infinity
  const endsOddly = isSuffix && shape[cut - 1] === 'C' && model.hasOpenSyllables(language)
  return (
    (isInfix ? cutWeights.infix : cutWeights.unmarked) +
    gain +
    cutWeights.againstMarks * (marks.length > 0 ? 1 : model.marking(language)) +
    (shape.slice(cut - 1, cut + 1) === 'CV' && !isInfix ? cutWeights.midSyllable : 0) +
    (endsOddly ? cutWeights.closedRoot : 0)
  )
}
