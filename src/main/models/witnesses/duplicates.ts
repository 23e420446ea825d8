import type { CanonicalOrder } from './canonical-order.ts'

/** A language duplicates another if it departs from it in no more than this share of its sets, as by slips. */
const tolerance = 0.02

/** A few words may agree by chance. With fewer sets than this, a language duplicates only one that has no more. */
const fewestSets = 10

/** For each language, the one that stands for it: itself, or the fuller language that it duplicates. */
export function representativesOf({ sets, languages }: CanonicalOrder): Map<number, number> {
  const wordlists = new Map(languages.map((language) => [language, new Map<number, string>()]))
  sets.forEach(({ reflexes }, set) => {
    for (const { language, segments } of reflexes) {
      const words = wordlists.get(language)!
      words.set(set, `${words.get(set) ?? ''}\n${segments.join(' ')}`)
    }
  })
  const distinct: number[] = []
  const representatives = new Map<number, number>()
  for (const [language, words] of [...wordlists].sort(([, one], [, other]) => other.size - one.size)) {
    const original = distinct.find((other) => duplicates(words, wordlists.get(other)!))
    if (original === undefined) distinct.push(language)
    representatives.set(language, original ?? language)
  }
  return representatives
}

function duplicates(words: ReadonlyMap<number, string>, original: ReadonlyMap<number, string>): boolean {
  if (words.size < Math.min(fewestSets, original.size)) return false
  let allowed = tolerance * words.size
  for (const [set, word] of words) if (original.get(set) !== word && --allowed < 0) return false
  return true
}
