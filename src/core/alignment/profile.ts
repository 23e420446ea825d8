import type { Word } from '../lexicon/cognates.ts'
import { type Phone, type Scores, weights } from './scores.ts'

/** What one row has in one column. */
export interface Cell {
  segments: Word
  phone: Phone
  /** Those of `positions` that hold of it. */
  position: number
}

export interface ProfileRow {
  /** The row's place among the words that are being aligned. */
  index: number
  gap: Cell
  cells: readonly Cell[]
}

/** One or more rows in the same columns. */
export type Profile = readonly ProfileRow[]

/** For each column of two joined profiles, the column that each of them brings to it, or null. */
export type Path = [left: number | null, right: number | null][]

const positions = { initial: 1, firstVowel: 2, final: 4, onset: 8, coda: 16 } as const

/** No more rows of a profile than these have a say, which bounds the work on a very large set. */
const mostWitnesses = 40

export function rowOf(scores: Scores, index: number, language: number, columns: readonly Word[]): ProfileRow {
  const cells = columns.map((segments) => ({
    segments,
    phone: scores.phone(language, segments),
    position: 0,
  }))
  let beforeVowel = false
  for (const cell of cells.toReversed()) {
    const kind = cell.phone.sound?.kind
    if (kind === 'consonant') cell.position = beforeVowel ? positions.onset : positions.coda
    if (kind) beforeVowel = kind === 'vowel' || kind === 'glide'
  }
  const mark = (cell: Cell | undefined, position: number): unknown => cell && (cell.position |= position)
  const sounds = cells.filter(({ phone }) => phone.sound && phone.sound.kind !== 'tone')
  mark(sounds[0], positions.initial)
  mark(
    sounds.find(({ phone }) => phone.sound?.kind === 'vowel'),
    positions.firstVowel,
  )
  mark(sounds.at(-1), positions.final)
  return { index, gap: { segments: [], phone: scores.phone(language, []), position: 0 }, cells }
}

function widthOf(profile: Profile): number {
  return profile[0]?.cells.length ?? 0
}

/** Sounds tend to keep their place in the word and in the syllable (List 2012). */
function positionScore(first: number, second: number): number {
  const [both, either] = [first & second, first | second]
  return (
    (both & positions.initial ? weights.bothInitial : 0) +
    (both & positions.firstVowel ? weights.bothFirstVowel : 0) +
    (both & positions.final ? weights.bothFinal : 0) +
    (either & positions.onset && either & positions.coda ? weights.otherPosition : 0)
  )
}

/** By the positions of two cells. */
const positionScores = Array.from({ length: 2 * positions.coda }, (_, first) =>
  Float64Array.from({ length: 2 * positions.coda }, (_, second) => positionScore(first, second)),
)

/** The mean score of all pairs of rows, for every pair of columns. The last column of each side is all gaps. */
function columnScores(scores: Scores, left: Profile, right: Profile): number[] {
  const [height, width] = [widthOf(left) + 1, widthOf(right) + 1]
  const sums = new Array<number>(height * width).fill(0)
  const [uppers, lowers] = [Math.min(left.length, mostWitnesses), Math.min(right.length, mostWitnesses)]
  const share = 1 / (uppers * lowers)
  for (let upper = 0; upper < uppers; upper++) {
    for (let row = 0; row < height; row++) {
      const first = row < height - 1 ? left[upper]!.cells[row]! : left[upper]!.gap
      const placed = positionScores[first.position]!
      for (let lower = 0; lower < lowers; lower++) {
        const { cells, gap } = right[lower]!
        for (let column = 0; column < width; column++) {
          const second = column < width - 1 ? cells[column]! : gap
          sums[row * width + column]! +=
            share * (scores.between(first.phone, second.phone) + placed[second.position]!)
        }
      }
    }
  }
  return sums
}

/** For each column, the worst that it can score where it lies beyond an end of the other profile. */
function overhangScores(profile: Profile): number[] {
  const witnesses = Math.min(profile.length, mostWitnesses)
  const overhangs: number[] = []
  for (let column = 0; column < widthOf(profile); column++) {
    let filled = 0
    for (let row = 0; row < witnesses; row++) if (profile[row]!.cells[column]!.phone.sound) filled++
    overhangs.push((weights.overhang * filled) / witnesses)
  }
  return overhangs
}

/** Where a tone of one side and a sound of the other both face gaps, their order is free. A tone ends its syllable. */
function withTonesLast(path: Path, left: Profile, right: Profile): Path {
  const isTone = ([upper, lower]: Path[number]): boolean =>
    (upper === null ? right : left).some(({ cells }) => cells[upper ?? lower!]!.phone.sound?.kind === 'tone')
  for (let at = 1; at < path.length; at++) {
    const [first, second] = [path[at - 1]!, path[at]!]
    const areOpposite = (first[0] === null && second[1] === null) || (first[1] === null && second[0] === null)
    if (areOpposite && isTone(first) && !isTone(second)) path.splice(at - 1, 2, second, first)
  }
  return path
}

/** Rounding must not decide between paths that are equally good. */
const tolerance = 1e-9
const [paired, leftOnly, rightOnly] = [0, 1, 2]

/** The best way to join two profiles, by the sum of pairs (Needleman & Wunsch 1970). Among equals it puts gaps late. */
export function bestPath(scores: Scores, left: Profile, right: Profile): { path: Path; score: number } {
  const [rows, columns] = [widthOf(left), widthOf(right)]
  const width = columns + 1
  const gains = columnScores(scores, left, right)
  const [leftOverhangs, rightOverhangs] = [overhangScores(left), overhangScores(right)]
  // For each pair of prefixes: the best score, and the kind of its last step.
  const best = new Array<number>((rows + 1) * width).fill(-Infinity)
  const last = new Array<number>(best.length).fill(paired)
  best[0] = 0

  function step(to: number, from: number, kind: number, gain: number): void {
    if (best[from]! + gain <= best[to]! + tolerance) return
    best[to] = best[from]! + gain
    last[to] = kind
  }

  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const at = row * width + column
      if (column > 0) {
        const least = row === 0 || row === rows ? rightOverhangs[column - 1]! : -Infinity
        step(at, at - 1, rightOnly, Math.max(least, gains[rows * width + column - 1]!))
      }
      if (row > 0) {
        const least = column === 0 || column === columns ? leftOverhangs[row - 1]! : -Infinity
        step(at, at - width, leftOnly, Math.max(least, gains[row * width - 1]!))
      }
      if (row > 0 && column > 0) step(at, at - width - 1, paired, gains[at - width - 1]!)
    }
  }

  const path: Path = []
  for (let row = rows, column = columns; row > 0 || column > 0;) {
    const kind = last[row * width + column]!
    path.push([kind === rightOnly ? null : --row, kind === leftOnly ? null : --column])
  }
  return { path: withTonesLast(path.reverse(), left, right), score: best.at(-1)! }
}

export function joined(left: Profile, right: Profile, path: Path): Profile {
  const spread = (profile: Profile, side: 0 | 1): Profile =>
    widthOf(profile) === path.length
      ? profile
      : profile.map(({ index, gap, cells }) => ({
          index,
          gap,
          cells: path.map((step) => (step[side] === null ? gap : cells[step[side]]!)),
        }))
  return [...spread(left, 0), ...spread(right, 1)]
}
