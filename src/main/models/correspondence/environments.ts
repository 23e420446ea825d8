import { wordEnd, wordStart, type OpenAlphabet, type Spelling } from './alphabet.ts'
import { trait } from './traits.ts'

/** A place in a word, described in several ways. Each way has its own index, and gives one number. */
export type Environment = readonly number[]

/** To read an array before its start is very slow. */
function segmentAt(word: Spelling, place: number): number {
  return place < 0 ? wordStart : place < word.length ? word[place]! : wordEnd
}

/** What may condition a change, for each segment of a protoform that has its edges. */
export function environmentsOfChange(source: Spelling, alphabet: OpenAlphabet): Environment[] {
  const { classes, kinds, traits } = alphabet
  const first = source[1]!
  const last = source.at(-2)!
  const vowels = source.filter((segment) => alphabet.isVowel(segment))
  const nasality = source.reduce(
    (bits, segment) => bits | (traits[segment]! & trait.nasal ? (alphabet.isVowel(segment) ? 1 : 2) : 0),
    0,
  )
  let passed = 0
  return source.map((segment, place) => {
    const left = segmentAt(source, place - 1)
    const right = segmentAt(source, place + 1)
    const afterRight = segmentAt(source, place + 2)
    const beforeLeft = segmentAt(source, place - 2)
    const lastVowel = segmentAt(vowels, passed - 1)
    const before = Math.min(passed, 3)
    if (alphabet.isVowel(segment)) passed++
    const nextVowel = segmentAt(vowels, passed)
    const after = Math.min(vowels.length - passed, 3)
    const toEnd = Math.min(source.length - 1 - place, 6)
    const around = kinds[left]! * 16 + kinds[right]!
    return [
      0,
      left,
      right,
      classes[left]!,
      classes[right]!,
      around,
      (around * 16 + kinds[beforeLeft]!) * 16 + kinds[afterRight]!,
      both(left, right),
      both(classes[left]!, classes[right]!),
      both(right, afterRight),
      both(left, beforeLeft),
      nextVowel,
      both(nextVowel, Math.min(after, 2) * 16 + kinds[right]!),
      lastVowel,
      both(lastVowel, Math.min(toEnd, 2) * 16 + kinds[left]!),
      toEnd,
      (before * 4 + after) * 16 + kinds[right]!,
      both(toEnd, Math.min(place, 5)),
      nasality,
      first,
      last,
      both(first, last),
    ]
  })
}

/** Two ids as a small integer, which is quick to look up. Among over 32,000 segments, two pairs may be confused. */
const both = (first: number, second: number): number => ((first << 15) ^ second) & 0x3fffffff

/** What the next segment of a protoform may depend on, after its first `length` segments. */
export function environmentAfter(word: Spelling, length: number, alphabet: OpenAlphabet): Environment {
  const { classes, kinds } = alphabet
  const last = segmentAt(word, length - 1)
  const second = segmentAt(word, length - 2)
  const third = segmentAt(word, length - 3)
  let [lastVowel, lastOther, vowels, echo] = [wordStart, wordStart, 0, wordStart]
  for (let place = 0; place < length; place++) {
    if (alphabet.isVowel(word[place]!)) [lastVowel, vowels] = [word[place]!, vowels + 1]
    else lastOther = word[place]!
    // What followed the last two segments before, as it will again in a reduplication.
    if (place > 0 && place < length - 1 && word[place] === last && word[place - 1] === second)
      echo = word[place + 1]!
  }
  return [
    both(lastVowel, kinds[last]!),
    both(lastOther, kinds[last]!),
    both(Math.min(vowels, 5), kinds[last]!),
    // Without an echo, this says no more than the last segment.
    echo === wordStart ? -last - 1 : echo,
    last,
    both(last, second),
    // Three ids would not fit in a number, so among over 1,000 segments some may be confused.
    ((last % 1024) * 1024 + (second % 1024)) * 1024 + (third % 1024),
    classes[last]!,
    both(kinds[last]!, kinds[second]!),
    both(kinds[last]!, Math.min(length, 8)),
    both(last, kinds[second]!),
    both(kinds[last]!, second),
  ]
}
