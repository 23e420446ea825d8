import { phoneOf } from '../laws/phonology.ts'
import { type Slot, syllableAt, syllablesOf } from '../laws/syllables.ts'

export const syllableParts = ['initial', 'rhyme', 'tone'] as const
export type SyllablePart = (typeof syllableParts)[number]

/** The syllable around a place: each slot's segments joined by spaces, and the part that the place is in. */
export interface Syllable extends Record<Slot, string> {
  part: SyllablePart
}

/**
 * The syllable at each of a word's cells, which hold no segment or several, parted by spaces. An empty cell goes with the
 * sound before it, unless it begins a morpheme or follows a tone.
 */
export function syllablesAt(cells: readonly string[]): (cell: number) => Syllable {
  const parts = cells.map((cell) => (cell === '' ? [] : cell.split(' ')))
  const word = parts.flat().map((segment, id) => phoneOf(id, segment))
  const syllables = syllablesOf(word)
  return (cell) => {
    const start = parts.slice(0, cell).flat().length
    const isEmpty = parts[cell]!.length === 0
    const opens =
      [undefined, 'boundary', 'break', 'tone'].includes(word[start - 1]?.kind) && start < word.length
    const at = isEmpty && !opens ? start - 1 : start
    const places = syllableAt(word, syllables, at)
    const spelt = (slot: Slot): string => places[slot].map((place) => word[place]!.segment).join(' ')
    const isTone = !isEmpty && word[at]!.kind === 'tone'
    const isInitial = places.initial.includes(at) || (isEmpty && opens)
    return {
      ...{ initial: spelt('initial'), coda: spelt('coda'), tone: spelt('tone') },
      part: isTone ? 'tone' : isInitial ? 'initial' : 'rhyme',
    }
  }
}
