// Text typed over a form is either a correction of that word, or another word.
import type { Word } from './cognates.ts'
import { cognatePart, sameWord } from './evidence.ts'
import { fold } from './folding.ts'
import { align, editDistance } from '../alignment/pairwise.ts'
import { type Reader, segmentsAfter } from './respelling.ts'
import { morphemes, segment } from '../phonology/segments.ts'
import type { Extent } from './extent.ts'

export interface Written {
  text: string
  segments: Word
}

const lettersOf = (word: Word): string[] => fold(word.join('')).match(/\p{L}/gu) ?? []

/** The share of the longer word's letters that differ, leaving aside diacritics, tones and boundaries. */
export function unlikeness(left: Word, right: Word): number {
  const [one, other] = [lettersOf(left), lettersOf(right)]
  return editDistance(one, other) / Math.max(one.length, other.length, 1)
}

/** One letter differs, or fewer than half do, or whole morphemes were only added or only dropped. */
function isAlike(left: Word, right: Word): boolean {
  const holds = (whole: Word, part: Word): boolean =>
    morphemes(part).length > 0 &&
    morphemes(part).every((own) => morphemes(whole).some((other) => sameWord(own, other)))
  const isOneLetter = editDistance(lettersOf(left), lettersOf(right)) <= 1
  return isOneLetter || unlikeness(left, right) < 0.5 || holds(left, right) || holds(right, left)
}

/** Where a morpheme is once its word has changed; null if it is gone. */
export function morphemeAfter(before: Word, after: Word, morpheme: number): number | null {
  const [old, changed] = [morphemes(before), morphemes(after)]
  const own = old[morpheme]
  if (!own) return null
  const twinsIn = (all: Word[]): Word[] => all.filter((other) => sameWord(other, own))
  const [twin, ...others] = twinsIn(changed)
  if (twin && others.length === 0 && twinsIn(old).length === 1) return changed.indexOf(twin as string[])
  const columns = align<string[]>(old, changed, {
    gap: () => 0.6,
    substitution: (left, right) => (sameWord(left, right) ? 0 : 0.1 + unlikeness(left, right)),
  })
  const heir = columns.find(([left]) => left === own)?.[1]
  return heir ? changed.indexOf(heir) : null
}

/**
 * Whether `text` corrects a form, and is not another word: the two are alike in their text or their segments, and so
 * is each part that is `cognate` with something.
 */
export function isCorrection(
  form: Written,
  text: string,
  read: Reader,
  cognate: readonly Extent[] = [],
): boolean {
  const before = cognatePart(form.segments)
  if (!isAlike(segment(form.text), segment(text)) && !isAlike(before, read(text))) return false
  const after = cognate.length > 0 ? segmentsAfter(form.text, form.segments, text, read) : []
  return cognate.every(({ morpheme, spans }) => {
    const own = cognatePart(form.segments, { morpheme, spans })
    const heir = typeof morpheme === 'number' ? morphemeAfter(form.segments, after, morpheme) : null
    const part = heir === null && !spans ? [] : cognatePart(after, { morpheme: heir, spans })
    // A morpheme that has lost its boundary is still in the word.
    if (part.length === 0) return lettersOf(after).join('').includes(lettersOf(own).join(''))
    const [one, other] = [lettersOf(own).join(''), lettersOf(part).join('')]
    return isAlike(own, part) || one.includes(other) || other.includes(one)
  })
}

/** The segments of `text` as typed over `form`: a correction keeps those that it does not touch. */
export function segmentsTypedOver(form: Written, text: string, read: Reader): Word {
  return isCorrection(form, text, read) ? segmentsAfter(form.text, form.segments, text, read) : read(text)
}
