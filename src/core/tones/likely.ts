import { tally } from '../correspondences/tally.ts'
import type { Word } from '../lexicon/cognates.ts'
import { kindOf } from '../phonology/ipa.ts'
import { morphemes } from '../phonology/segments.ts'

/** The capitals that nearly always end a morpheme, if together they end a third of all. A cover symbol such as V does neither. */
export function likelyTones(protoforms: readonly Word[]): string[] {
  const all = protoforms.flatMap(morphemes)
  const counts = new Map(tally(all.flat()))
  const found = tally(all.map((morpheme) => morpheme.at(-1)!)).filter(
    ([sound, count]) => /^\p{Lu}/u.test(sound) && count >= 0.8 * counts.get(sound)!,
  )
  if (found.reduce((sum, [, count]) => sum + count, 0) < all.length / 3) return []
  return found.flatMap(([sound]) => (kindOf(sound) === 'tone' ? [] : sound)).sort()
}
