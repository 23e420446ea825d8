import { alignPair } from '../alignment/pairwise.ts'
import type { Word } from '../lexicon/cognates.ts'
import { tokenFor } from '../phonology/alternatives.ts'
import { isBoundary } from '../phonology/segments.ts'
import { type Orthography, write } from '../profiles/orthography.ts'

/** A rival that is at least half as likely as the leader is not ruled out by the evidence. */
const widestGap = Math.log(2)
/** With more rivals for one place, or more such places, the notation says nothing any more. */
const [mostRivals, mostPlaces] = [2, 2]

/**
 * The first candidate with the places at which its close rivals differ: `[t,d]a` for one sound or another, and `(s)ka`
 * for one that may be absent. Null if the evidence decides. Scores are on the scale of log-probabilities.
 */
export function withAlternatives(
  ranking: readonly { segments: Word; score: number }[],
  orthography?: Orthography,
  spaced = false,
): string | null {
  const [leader, ...rivals] = ranking
  if (!leader) return null
  // Even places lie between the leader's segments.
  const places = [[''], ...leader.segments.flatMap((segment) => [[segment], ['']])]
  for (const { segments, score } of rivals) {
    if (leader.score - score > widestGap) continue
    const columns = alignPair(leader.segments, segments)
    const differing = columns.filter(([own, other]) => own !== other)
    if (differing.length !== 1 || differing[0]!.some((segment) => segment && isBoundary(segment))) continue
    const [own, other] = differing[0]!
    const sounds = places[2 * columns.indexOf(differing[0]!) + (own === null ? 0 : 1)]!
    const isFull =
      sounds.length > mostRivals ||
      (sounds.length === 1 && places.filter(({ length }) => length > 1).length === mostPlaces)
    if (!isFull && !sounds.includes(other ?? '')) sounds.push(other ?? '')
  }
  if (places.every(({ length }) => length === 1)) return null
  const tokens = places
    .filter((sounds) => sounds.join() !== '')
    .map((sounds) => sounds.map((sound) => (sound ? [sound] : [])))
  // Among spaced segments, `(ts)` would be taken for a note.
  if (spaced)
    return tokens.map((options) => tokenFor(options).replace(/^\(\[?(..+?)\]?\)$/, '[$1,∅]')).join(' ')
  return write(
    tokens.map((options) => tokenFor(options)),
    orthography,
  )
}
