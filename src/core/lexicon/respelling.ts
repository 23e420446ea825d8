// A form's text and its segments may differ, as `hangahuru` and `h a ŋ a h u r u` do. When one of the two is changed,
// the other follows only where it was touched.
import type { Word } from './cognates.ts'
import { sameWord } from './evidence.ts'
import { kindOf, withoutInvisible } from '../phonology/ipa.ts'
import { align, type EditCosts } from '../alignment/pairwise.ts'
import { analysed, boundaryFor, isBoundary, segment, spell, tidyBoundaries } from '../phonology/segments.ts'
import { soundSimilarity } from '../phonology/sound-classes.ts'

/** How a language's text becomes segments. */
export type Reader = (text: string) => Word

/** A stretch of text and the segments that it spells. An asterisk spells none, and a `+` may have no text. */
export interface Stretch {
  text: string
  segments: string[]
}

/** A letter of the text, with what it reads as alone, or a letter of the segment with the index `owner`. */
interface Letter {
  letter: string
  sound: string
  owner?: number
}

const lettersOf = (text: string): string[] => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []
const same = (left: string, right: string): boolean => left.normalize() === right.normalize()
/** `ʰ` and `ḥ` are both a kind of `h`. */
const plain = (letter: string): string => letter.normalize('NFKD').charAt(0).toLowerCase()
const isSign = (letter: string): boolean =>
  boundaryFor(letter) !== null || /^[*†.()[\]{}⟨⟩/]?$/u.test(withoutInvisible(letter))

/** What the source wrote for a token: `í` for `í/i`. */
function written(token: string): string {
  return analysed(token) === token ? token : token.slice(0, token.indexOf('/'))
}

const letterCosts: EditCosts<Letter> = {
  gap: ({ letter }) => (isSign(letter) ? 1 : 4),
  substitution({ letter, sound }, { letter: other }) {
    if (same(letter, other) || same(sound, other)) return 0
    if (boundaryFor(letter) && boundaryFor(other)) return 1
    if (isSign(letter) || isSign(other)) return Infinity
    if (plain(letter) === plain(other)) return 1
    return 7 - 5 * soundSimilarity(sound || letter, other)
  },
}

const changeCosts: EditCosts<string> = {
  gap: () => 2,
  substitution: (left, right) => (same(left, right) ? 0 : kindOf(left) === kindOf(right) ? 2 : 3),
}

/** Letters or sounds that pair with nothing belong to a neighbour that is not spelled as it sounds, as in `ng`. */
function joinLeftovers(stretches: readonly Stretch[]): Stretch[] {
  const isLeftover = ({ text, segments }: Stretch): boolean =>
    text === '' ? !segments.every(isBoundary) : segments.length === 0 && !isSign(text)
  const isInexact = ({ text, segments }: Stretch): boolean =>
    text !== '' && !segments.every(isBoundary) && !same(text.toLowerCase(), segments.map(written).join(''))
  const sum = (first: Stretch, second: Stretch): Stretch => ({
    text: first.text + second.text,
    segments: [...first.segments, ...second.segments],
  })
  const joined: Stretch[] = []
  for (let stretch of stretches) {
    const last = joined.at(-1)
    if (last && isLeftover(stretch) && isInexact(last)) stretch = sum(joined.pop()!, stretch)
    while (joined.length > 0 && isLeftover(joined.at(-1)!) && isInexact(stretch))
      stretch = sum(joined.pop()!, stretch)
    joined.push(stretch)
  }
  return joined
}

/**
 * Tells which stretch of a text spells which of its segments: `ng` spells `ŋ` in `hangahuru`. The stretches, joined,
 * are exactly the text and the segments. `read` helps where a profile gives letters unusual values.
 */
export function stretchesOf(text: string, segments: Word, read: Reader = segment): Stretch[] {
  const columns = align<Letter>(
    lettersOf(text).map((letter) => ({ letter, sound: read(letter).join('') })),
    segments.flatMap((token, owner) =>
      lettersOf(written(token)).map((letter) => ({ letter, sound: letter, owner })),
    ),
    letterCosts,
  )
  const ends = new Map(columns.map(([, spelled], at) => [spelled?.owner, at]))
  const stretches: Stretch[] = []
  let end = -1
  columns.forEach(([own, spelled], at) => {
    if (at > end) {
      stretches.push({ text: '', segments: spelled ? [segments[spelled.owner!]!] : [] })
      end = spelled ? ends.get(spelled.owner)! : at
    }
    stretches.at(-1)!.text += own?.letter ?? ''
  })
  return joinLeftovers(stretches)
}

/** For each item, the index of the one that it has become; null if it was deleted. */
function successors(before: readonly string[], after: readonly string[]): (number | null)[] {
  let next = 0
  return align(before, after, changeCosts).flatMap(([old, changed]) => {
    const index = changed === null ? null : next++
    return old === null ? [] : [index]
  })
}

/** Whether each segment has stayed or become one other, with none added or dropped. */
export function isOneForOne(before: Word, after: Word): boolean {
  const pairs = (place: number | null, at: number): boolean =>
    place === at && isBoundary(before[at]!) === isBoundary(after[at]!)
  return before.length === after.length && successors(before, after).every(pairs)
}

/** The range that some items fill afterwards; null if one is gone, or something has come between them. */
function rangeOf(places: readonly (number | null)[]): { start: number; end: number } | null {
  const [start = null] = places
  if (start === null || places.some((place, offset) => place !== start + offset)) return null
  return { start, end: start + places.length }
}

/** A stretch's segments once its letters are these, if they can stay: `kʰ` becomes `pʰ` as `kh` becomes `ph`. */
function carried({ text, segments }: Stretch, letters: readonly string[], read: Reader): string[] | null {
  const old = lettersOf(text)
  const changed = old.flatMap((letter, at) => (same(letter, letters[at]!) ? [] : [at]))
  if (changed.length === 0) return segments
  const [at = 0] = changed
  const [token = '', letter] = [segments[0], letters[at]!.normalize()]
  const own = lettersOf(token)
  const isWithin =
    changed.length === 1 && old.length > 1 && segments.length === 1 && analysed(token) === token
  const isAlike = same(own[at] ?? '', old[at]!) && kindOf(letter) === kindOf(old[at]!)
  return isWithin && isAlike && sameWord(read(letter), [letter]) ? [own.with(at, letter).join('')] : null
}

/** What stands before the tokens of a text that is just its segments with spaces; null for any other text. */
function leadOfSpaced(text: string, segments: Word): string | null {
  const lead = /^(?:\*\s*)?/.exec(text)![0]
  return segments.length > 1 && text.slice(lead.length) === segments.join(' ') ? lead : null
}

/** The segments of a form whose text has become `changed`. Only what was touched is read anew. */
export function segmentsAfter(text: string, segments: Word, changed: string, read: Reader = segment): Word {
  const tokens = changed.replace(/^\*/, '').match(/\S+/g) ?? []
  if (tokens.length > 1 && leadOfSpaced(text, segments) !== null) return tokens
  const fresh = read(changed)
  if (segments.length === 0 || sameWord(read(text), segments)) return fresh

  const letters = lettersOf(changed)
  const places = successors(lettersOf(text), letters)
  // By the index of a letter of the changed text: whether its old segments stay, and those that start at it.
  const stays = letters.map(() => false)
  const within = new Set<number>()
  const old = new Map<number, string[]>()
  const unwritten = new Map<number, string[]>()
  let position = 0
  for (const stretch of stretchesOf(text, segments, read)) {
    const own = places.slice(position, position + lettersOf(stretch.text).length)
    if (own.length === 0) {
      const previous = places[position - 1]
      const place = typeof previous === 'number' ? previous + 1 : places[position]
      if (typeof place === 'number')
        unwritten.set(place, [...(unwritten.get(place) ?? []), ...stretch.segments])
    }
    position += own.length
    const range = rangeOf(own)
    const kept = range && carried(stretch, letters.slice(range.start, range.end), read)
    if (!range || !kept) continue
    old.set(range.start, kept)
    stays.fill(true, range.start, range.end)
    for (let at = range.start + 1; at < range.end; at++) within.add(at)
  }

  // The text is taken in blocks that end where both readings have a cut, so that a new `ː` joins its old vowel.
  const result: string[] = []
  let block: string[] = []
  let [start, end] = [0, 0]
  for (const stretch of stretchesOf(changed, fresh, read)) {
    block.push(...stretch.segments)
    end += lettersOf(stretch.text).length
    if (within.has(end) || end === start) continue
    const indexes = Array.from({ length: end - start }, (_, offset) => start + offset)
    const isKept = indexes.every((at) => stays[at])
    const kept = indexes.flatMap((at) => [...(unwritten.get(at) ?? []), ...(old.get(at) ?? [])])
    result.push(...(isKept ? kept : [...(unwritten.get(start) ?? []), ...block]))
    block = []
    start = end
  }
  return tidyBoundaries([...result, ...block, ...(unwritten.get(end) ?? [])])
}

/**
 * The text of a form whose segments have become `changed`. Only what was touched is written anew, by `write`, which
 * gives the letters for one segment.
 */
export function textAfter(
  text: string,
  segments: Word,
  changed: Word,
  read: Reader = segment,
  write: (segment: string) => string = (token) => spell([token]),
): string {
  const lead = leadOfSpaced(text, segments)
  if (lead !== null) return lead + changed.join(' ')
  const places = successors(segments, changed)
  let [result, position, done] = ['', 0, 0]
  function writeUpTo(end: number): void {
    result += changed.slice(done, end).map(write).join('')
    done = Math.max(done, end)
  }
  for (const stretch of stretchesOf(text, segments, read)) {
    const own = places.slice(position, position + stretch.segments.length)
    position += own.length
    const range = rangeOf(own)
    if (own.length === 0) result += stretch.text
    else if (range && sameWord(changed.slice(range.start, range.end), stretch.segments)) {
      writeUpTo(range.start)
      result += stretch.text
      done = range.end
    } else writeUpTo((own.findLast((place) => place !== null) ?? -1) + 1)
  }
  writeUpTo(changed.length)
  return result
}
