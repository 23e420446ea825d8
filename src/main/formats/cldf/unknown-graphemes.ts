import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import { boundaryFor, segment, tidyBoundaries } from '../../../core/phonology/segments.ts'

const wrapped = /^<<(.+)>>$/u

function unwrapped(token: string): string[] {
  const grapheme = wrapped.exec(token)?.[1]
  if (grapheme === undefined) return [token]
  const boundary = boundaryFor(grapheme)
  return boundary ? [boundary] : segment(grapheme)
}

/**
 * Lexibank's tools write `<<x>>` for a grapheme that the dataset's profile lacks. Reads each as raw text is read, but
 * not in a form whose slices or alignments count its tokens.
 */
export function unwrapUnknownGraphemes({ forms, sets }: Dataset): Notice[] {
  const counted = new Set(
    sets.flatMap(({ members }) =>
      members.flatMap(({ form, morpheme, alignment }) => (morpheme !== undefined || alignment ? form : [])),
    ),
  )
  let changed = 0
  forms.forEach((form, index) => {
    if (counted.has(index) || !form.segments.some((token) => wrapped.test(token))) return
    const segments = tidyBoundaries(form.segments.flatMap(unwrapped))
    if (segments.length === 0) return
    form.segments = segments
    changed++
  })
  const message = `Segments such as <<x>>, which the dataset’s profile did not know, were read as plain text in ${changed} of the forms.`
  return changed > 0 ? [{ kind: 'changed', message }] : []
}
