// The alignment of a group's cognate parts. The screen shows it, and the reasons are read from it.
import { bestPath, joined, type Profile, type ProfileRow, rowOf } from '../alignment/profile.ts'
import { alignWords } from '../alignment/progressive.ts'
import { Scores } from '../alignment/scores.ts'
import { covers } from '../lexicon/extent.ts'
import { isBoundary } from '../phonology/segments.ts'
import type { ListedForm, Span } from './wordlist.ts'

export interface Stretch {
  segments: ListedForm['segments']
  spans: readonly Span[] | null
}

/** For each column, the place of a form's segment, or null for a gap. */
export type Cells = (number | null)[]

export function soundPlaces({ segments, spans }: Stretch): number[] {
  return [...segments.keys()].filter((at) => (!spans || covers(spans, at)) && !isBoundary(segments[at]!))
}

function rowFor(scores: Scores, stretch: Stretch, index: number): ProfileRow {
  const sounds = soundPlaces(stretch).map((at) => [stretch.segments[at]!])
  return rowOf(scores, index, index, sounds)
}

function cellsOf(profile: Profile, stretches: readonly Stretch[]): Cells[] {
  return profile
    .toSorted((one, other) => one.index - other.index)
    .map(({ index, cells }) => {
      const places = soundPlaces(stretches[index]!)
      return cells.map(({ segments }) => (segments.length > 0 ? places.shift()! : null))
    })
}

/** `withStranger` gives the same rows with one more after them, and moves none of them against another. */
export function alignStretches(
  stretches: readonly Stretch[],
  scores = new Scores(),
): { rows: Cells[]; withStranger(stranger: Stretch): Cells[] } {
  const profile = alignWords(
    scores,
    stretches.map((stretch, index) => rowFor(scores, stretch, index)),
  )
  return {
    rows: cellsOf(profile, stretches),
    withStranger(stranger) {
      const added = [rowFor(scores, stranger, stretches.length)]
      return cellsOf(joined(profile, added, bestPath(scores, profile, added).path), [...stretches, stranger])
    },
  }
}
