import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { boundaryFor, morphemes, segment, tidyBoundaries } from '../../../core/phonology/segments.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { type Findings, offerToDrop } from './dropping.ts'

const wrapped = /^<<(.+)>>$/u

function unwrapped(token: string, at: number, tokens: readonly string[]): string[] {
  const grapheme = wrapped.exec(token)?.[1]
  if (grapheme === undefined) return [token]
  // In `[wØ]`, the sound may be absent.
  if (grapheme === 'Ø' && (tokens[at - 1] === '<<[>>' || tokens[at + 1] === '<<]>>')) return []
  const boundary = boundaryFor(grapheme)
  return boundary ? [boundary] : segment(grapheme)
}

const isWrapped = (token: string): boolean => token.startsWith('<<') && wrapped.test(token)

/**
 * Lexibank's tools write `<<x>>` for a grapheme that the dataset's profile lacks. Each is read as raw text is read, but
 * not in a form whose slices or alignments count its tokens. If the user asks, each is dropped, and leaves a gap.
 */
export function findUnknownGraphemes({ forms, sets }: Dataset, options: ReadOptions): Findings {
  const marked = [...forms.keys()].filter((index) => forms[index]!.segments.some(isWrapped))
  if (marked.length === 0) return { notices: [], questions: [] }
  const example = forms[marked[0]!]!.segments.find(isWrapped)
  const drops = options.drop?.includes('unknown-graphemes')
  const homes = Map.groupBy(
    sets.flatMap(({ members }) => members),
    ({ form }) => form,
  )
  let changed = 0
  for (const index of marked) {
    const [form, members] = [forms[index]!, homes.get(index) ?? []]
    const segments = tidyBoundaries(
      drops ? form.segments.filter((token) => !isWrapped(token)) : form.segments.flatMap(unwrapped),
    )
    const isCounted = members.some((member) => isPartial(member) || member.alignment)
    const isSafe = !isCounted || (drops && morphemes(segments).length === morphemes(form.segments).length)
    if (segments.length === 0 || !isSafe) continue
    form.segments = segments
    for (const member of members) {
      if (member.alignment)
        member.alignment = member.alignment.map((token) => (isWrapped(token) ? '-' : token))
    }
    changed++
  }
  const what = `Segments such as ${example}, which the dataset’s profile did not know,`
  const message = `${what} were ${drops ? 'dropped' : 'read as plain text'} in ${changed} of the forms.`
  const asked = `${what} stand in ${marked.length} of the forms.`
  return {
    notices: changed > 0 ? [{ kind: 'changed', message }] : [],
    questions: drops ? [] : [offerToDrop('unknown-graphemes', asked, 'Keep what they enclose', options)],
  }
}
