// The places that a missing word can fill: each column of the other words, and the spaces before, between and after them.
import { type Labels, nothing, shapes } from './labels.ts'

/** An aligned word, with a label for each column. */
export interface Row {
  language: number
  cells: readonly number[]
}

export const slotKinds = { column: 0, start: 1, between: 2, end: 3 } as const

/** What one witness shows, slot by slot. */
export interface Testimony {
  language: number
  /** Its segment in a column, else nothing. */
  own: number[]
  /** Equal where two slots are comparable: the same segment, a like gap, or the space beside the same segment. */
  key: number[]
  before: number[]
  after: number[]
  /** A farther sound that often conditions: a tone's onset, a vowel's next vowel or tone, and what faces a gap. */
  far: number[]
  /** A hash of the two sounds on either side, as far as they are in the same morpheme. */
  stretch: number[]
}

/** Of `count` slots, the odd ones are columns. */
export function kindOfSlot(slot: number, count: number): number {
  if (slot % 2 === 1) return slotKinds.column
  return slot === 0 ? slotKinds.start : slot === count - 1 ? slotKinds.end : slotKinds.between
}

/** The columns in which one of the rows has a segment. */
export function filledColumns(rows: readonly Row[]): number[] {
  return [...rows[0]!.cells.keys()].filter((column) => rows.some(({ cells }) => cells[column] !== nothing))
}

/** What a row has in each slot around the given columns. */
export function fillingOf(labels: Labels, { cells }: Row, columns: readonly number[]): number[] {
  const filling: number[] = []
  let start = 0
  for (const column of [...columns, cells.length]) {
    filling.push(start === column ? nothing : labels.of(labels.wordOf(cells.slice(start, column))))
    if (column < cells.length) filling.push(cells[column]!)
    start = column + 1
  }
  return filling
}

const [keyKinds, innerGap, leadingGap, trailingGap] = [7, 4, 5, 6]

function farSound({ shape }: Labels, word: readonly number[], at: number): number {
  const isBreak = (label: number): boolean => shape[label]! >= shapes.tone
  if (shape[word[at]!] === shapes.tone) {
    while (at > 0 && !isBreak(word[at - 1]!)) at--
    return word[at]!
  }
  while (shape[word[at]!] === shapes.vowel && shape[word[at + 1]!] === shapes.vowel) at++
  return word.find((label, place) => place > at && shape[label] !== shapes.consonant) ?? nothing
}

function stretchOf({ shape }: Labels, word: readonly number[], before: number, after: number): number {
  const side = (at: number, step: number): number[] => {
    const [near = nothing, far = nothing] = [word[at], word[at + step]].map((label = nothing) =>
      shape[label] === shapes.boundary ? nothing : label,
    )
    return [near, near === nothing ? nothing : far]
  }
  return [...side(before, -1), ...side(after, 1)].reduce(
    (hash, label) => (hash * 1021 + label) % 1_000_000_007,
  )
}

/** The rows come nearest first. */
export function testimoniesOf(labels: Labels, rows: readonly Row[], columns: readonly number[]): Testimony[] {
  const facing = columns.map((column) => rows.find(({ cells }) => cells[column] !== nothing)!.cells[column]!)
  const count = 2 * columns.length + 1
  return rows.map(({ language, cells }) => {
    const word = cells.filter((label) => label !== nothing)
    const testimony: Testimony = { language, own: [], key: [], before: [], after: [], far: [], stretch: [] }
    for (let slot = 0, passed = 0; slot < count; slot++) {
      const kind = kindOfSlot(slot, count)
      const own = kind === slotKinds.column ? cells[columns[slot >> 1]!]! : nothing
      let before = passed > 0 ? word[passed - 1]! : nothing
      let after = word[own === nothing ? passed : passed + 1] ?? nothing
      let key = own * keyKinds
      let far = word[0]!
      testimony.stretch.push(stretchOf(labels, word, passed - 1, own === nothing ? passed : passed + 1))
      if (own !== nothing) far = farSound(labels, word, passed++)
      else if (kind === slotKinds.column) {
        far = facing[slot >> 1]!
        const gap = before === nothing ? leadingGap : after === nothing ? trailingGap : innerGap
        key = labels.shape[far]! * keyKinds + gap
      } else {
        key = (kind === slotKinds.start ? after : before) * keyKinds + kind
        if (kind === slotKinds.start) after = word[1] ?? nothing
        else before = passed > 1 ? word[passed - 2]! : nothing
        if (kind !== slotKinds.between) far = Math.min(word.length, 7)
      }
      testimony.own.push(own)
      testimony.key.push(key)
      testimony.before.push(before)
      testimony.after.push(after)
      testimony.far.push(far)
    }
    return testimony
  })
}
