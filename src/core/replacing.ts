import type { Word } from './cognates.ts'
import { isBoundary } from './segments.ts'

function cutsCleanly(read: (text: string) => Word, pieces: string[]): boolean {
  const sounds = (text: string): string[] => read(text).filter((token) => !isBoundary(token))
  return pieces.flatMap(sounds).join(' ') === sounds(pieces.join('')).join(' ')
}

/**
 * Replaces each occurrence of `find`, taken literally, whether the text is composed or decomposed. Given a way to
 * `read` text as segments, it passes over occurrences that begin or end inside a segment, so that `t` leaves `tʰ` and
 * `t͡s` alone. Text without an occurrence comes back untouched.
 */
export function replaceIn(
  text: string,
  find: string,
  replacement: string,
  read?: (text: string) => Word,
): string {
  // A lone diacritic can be found only in decomposed text.
  const form = /^\p{M}/u.test(find) ? 'NFD' : 'NFC'
  const [subject, sought] = [text.normalize(form), find.normalize(form)]
  if (sought === '' || !subject.includes(sought)) return text
  const replaced = subject.replaceAll(sought, (found, start: number) => {
    const pieces = [subject.slice(0, start), found, subject.slice(start + found.length)]
    return !read || cutsCleanly(read, pieces) ? replacement : found
  })
  if (replaced === subject) return text
  return replaced.normalize(text === text.normalize('NFC') ? 'NFC' : 'NFD')
}
