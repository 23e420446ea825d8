import { pairOf, wordEnd, wordStart, type OpenAlphabet, type Spelling } from './alphabet.ts'

/** A place in a word, described in several ways. Each way has its own index, and gives one number. */
export type Environment = readonly number[]

/** What may condition a change, for each segment of a protoform that has its edges. */
export function environmentsOfChange(source: Spelling, alphabet: OpenAlphabet): Environment[] {
  const { classes, kinds } = alphabet
  const first = source[1]!
  const last = source.at(-2)!
  return source.map((_, place) => {
    const left = source[place - 1] ?? wordStart
    const right = source[place + 1] ?? wordEnd
    const afterRight = source[place + 2] ?? wordEnd
    const beforeLeft = source[place - 2] ?? wordStart
    const nextVowel = source.find((segment, at) => at > place && alphabet.isVowel(segment)) ?? wordEnd
    return [
      left,
      right,
      classes[left]!,
      classes[right]!,
      pairOf(kinds[left]!, kinds[right]!),
      pairOf(left, right),
      pairOf(classes[left]!, classes[right]!),
      pairOf(right, afterRight),
      pairOf(left, beforeLeft),
      nextVowel,
      first,
      last,
      pairOf(first, last),
    ]
  })
}

/** What the next segment of a protoform may depend on, after its first `length` segments. */
export function environmentAfter(word: Spelling, length: number, alphabet: OpenAlphabet): Environment {
  const { classes, kinds } = alphabet
  const last = word[length - 1] ?? wordStart
  const second = word[length - 2] ?? wordStart
  const third = word[length - 3] ?? wordStart
  return [
    last,
    pairOf(last, second),
    // Three ids would not fit in a number, so the third may rarely be confused with another.
    pairOf(last, second) * 2 ** 11 + (third % 2 ** 11),
    classes[last]!,
    pairOf(kinds[last]!, kinds[second]!),
    pairOf(kinds[last]!, Math.min(length, 8)),
    pairOf(last, kinds[second]!),
    pairOf(kinds[last]!, second),
  ]
}
