import type { Word } from './cognates.ts'
import { sameWord } from './evidence.ts'
import { occurrencesOf } from '../laws/occurrences.ts'
import type { Phonology } from '../laws/phonology.ts'
import { resultOf } from '../laws/results.ts'
import type { Rewrite } from '../laws/rule.ts'
import { analysed, tidyBoundaries } from '../phonology/segments.ts'

/**
 * Replaces each occurrence of `find`, taken literally, whether the text is composed or decomposed. Text without an
 * occurrence comes back untouched.
 */
export function replaceInText(text: string, find: string, replacement: string): string {
  // A lone diacritic can be found only in decomposed text.
  const form = /^\p{M}/u.test(find) ? 'NFD' : 'NFC'
  const [subject, sought] = [text.normalize(form), find.normalize(form)]
  if (sought === '' || !subject.includes(sought)) return text
  const replaced = subject.replaceAll(sought, () => replacement)
  if (replaced === subject) return text
  return replaced.normalize(text === text.normalize('NFC') ? 'NFC' : 'NFD')
}

/** Applies a rule to stored segments, where `í/i` is read as `i`. Whatever it leaves as it was keeps its token. */
export function replaceInSegments(segments: Word, rewrite: Rewrite, phonology: Phonology): Word {
  const places = segments.flatMap((token, place) => (analysed(token) === '' ? [] : place))
  const word = places.map((place) => phonology.phone(analysed(segments[place]!)))
  const result = [...segments]
  for (const found of occurrencesOf(rewrite, word).toReversed()) {
    const tokens = resultOf(phonology, rewrite, word, found).map(({ segment }, offset) => {
      const at = found.start + offset
      const isKept = at < found.end && word[at]!.segment.normalize() === segment.normalize()
      return isKept ? segments[places[at]!]! : segment
    })
    const start = places[found.start] ?? segments.length
    result.splice(start, found.end > found.start ? places[found.end - 1]! + 1 - start : 0, ...tokens)
  }
  return sameWord(result, segments) ? segments : tidyBoundaries(result)
}
