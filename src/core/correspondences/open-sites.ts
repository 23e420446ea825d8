import type { AlignedSet } from '../alignment/aligned.ts'
import { type Bracketed, openPlaces } from '../lexicon/brackets.ts'
import { covers, type Extent, spansOf } from '../lexicon/extent.ts'
import { sum } from '../math/numbers.ts'
import { analysed, isBoundary } from '../phonology/segments.ts'
import { soundSimilarity } from '../phonology/sound-classes.ts'
import type { Site } from './sites.ts'

/** How like a gap is to no sound at all, and to a sound. */
const likeness = (proto: string, reflex: string): number =>
  proto === '' || reflex === '' ? (proto === reflex ? 0.5 : 0) : soundSimilarity(proto, reflex)

/**
 * The sites of a set whose protoform, `member`, may leave places open. Such a site has the `options`, and counts under
 * the one that is most like its reflexes. An option that has left no trace in any language makes no site.
 */
export function withOptions(
  sites: Site[],
  { protoform }: AlignedSet,
  member?: Extent & { form: Bracketed },
): Site[] {
  const places = member ? openPlaces(member.form) : []
  if (!member || !protoform || places.length === 0) return sites
  const spans = spansOf(member.form.segments, member)
  const pending = member.form.segments.flatMap((token, at) =>
    isBoundary(token) || analysed(token) === '' || (spans && !covers(spans, at)) ? [] : at,
  )
  const columns = protoform.cells.map((cell) =>
    pending.splice(0, cell.filter((token) => !isBoundary(token)).length),
  )
  return sites.flatMap((site) => {
    const [at = -1, ...grouped] = columns[site.column] ?? []
    const place = places.find(({ start, end }) => start <= at && at < end)
    if (!place || grouped.length > 0) return site
    const options = place.options.map((option) => option[option.length > 1 ? at - place.start : 0] ?? '')
    const reflexes = site.sounds.filter((sound) => sound !== null)
    if (!reflexes.some(Boolean) && (options.includes('') || place.end > place.start + 1)) return []
    const fits = options.map((option) => sum(reflexes.map((reflex) => likeness(option, reflex))))
    return { ...site, proto: options[fits.indexOf(Math.max(...fits))]!, options }
  })
}
