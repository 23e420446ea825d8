import type { Word } from '../lexicon/cognates.ts'
import { isBoundary } from '../phonology/segments.ts'

/** An alignment as the linguist edits it. */
export interface Grid {
  rows: readonly (readonly Word[])[]
  aside: readonly boolean[]
}

/** One column of one or more rows. */
export interface Place {
  rows: readonly number[]
  column: number
}

/** A changed grid, with the column to which the place has gone; null if the change has nothing to act on. */
export type Changed = { grid: Grid; column: number } | null

const isFilled = (cell: Word | undefined): boolean => cell !== undefined && cell.length > 0

function withColumn({ rows, aside }: Grid, at: number): Grid {
  return {
    rows: rows.map((row) => row.toSpliced(at, 0, [])),
    aside: aside.toSpliced(at, 0, Boolean(aside[at - 1] && (aside[at] ?? true))),
  }
}

function mirrored({ rows, aside }: Grid): Grid {
  return { rows: rows.map((row) => row.toReversed()), aside: aside.toReversed() }
}

/** Rewrites the rows of a place, and drops the columns that this leaves empty. */
function rewritten(
  before: Grid,
  grid: Grid,
  { rows, column }: Place,
  rewrite: (row: readonly Word[]) => readonly Word[],
): Changed {
  const all = grid.rows.map((row, index) => (rows.includes(index) ? rewrite(row) : row))
  const used = grid.aside.map((_, at) => all.some((row) => isFilled(row[at])))
  const isUsed = (_: unknown, at: number): boolean => used[at]!
  const after = { rows: all.map((row) => row.filter(isUsed)), aside: grid.aside.filter(isUsed) }
  if (JSON.stringify(after.rows) === JSON.stringify(before.rows)) return null
  return {
    grid: after,
    column: Math.min(used.slice(0, column).filter(Boolean).length, after.aside.length - 1),
  }
}

/** Puts a gap at the place. The segments from there on move right as far as the next gap, or into a new last column. */
function pushRight(grid: Grid, { rows, column }: Place): Changed {
  return rewritten(grid, withColumn(grid, grid.aside.length), { rows, column: column + 1 }, (row) => {
    const gap = row.findIndex((cell, at) => at >= column && !isFilled(cell))
    return row.toSpliced(gap, 1).toSpliced(column, 0, [])
  })
}

/** The mirror image of `pushRight`. */
function pushLeft(grid: Grid, { rows, column }: Place): Changed {
  const changed = pushRight(mirrored(grid), { rows, column: grid.aside.length - 1 - column })
  return changed && { grid: mirrored(changed.grid), column: changed.grid.aside.length - 1 - changed.column }
}

/** Moves segments by one column, pushing others before them. Where the place holds only gaps, those move instead. */
export function move(grid: Grid, place: Place, direction: 1 | -1): Changed {
  const { rows, column } = place
  if (rows.some((row) => isFilled(grid.rows[row]![column])))
    return (direction > 0 ? pushRight : pushLeft)(grid, place)
  const to = column + direction
  if (to < 0 || to >= grid.aside.length) return null
  return rewritten(grid, grid, { rows, column: to }, (row) => row.with(column, row[to]!).with(to, []))
}

/** Takes out a gap. What follows it moves left. */
export function closeGap(grid: Grid, place: Place): Changed {
  const { column } = place
  return rewritten(grid, grid, place, (row) =>
    isFilled(row[column]) ? row : [...row.toSpliced(column, 1), []],
  )
}

/** Gives segments a new column, in which every other row has a gap. */
export function separate(grid: Grid, { rows, column }: Place): Changed {
  const wider = withColumn(grid, column + 1)
  const marked = { ...wider, aside: wider.aside.with(column + 1, grid.aside[column]!) }
  return rewritten(grid, marked, { rows, column: column + 1 }, (row) =>
    row.with(column + 1, row[column]!).with(column, []),
  )
}

/** Draws a row's next segment into the column, as when `a i` answers to `e`. Boundaries stay by themselves. */
export function group(grid: Grid, place: Place): Changed {
  const { column } = place
  return rewritten(grid, grid, place, (row) => {
    const next = row.findIndex((cell, at) => at > column && isFilled(cell))
    const cell = [...row[column]!, ...(row[next] ?? [])]
    return next < 0 || !isFilled(row[column]) || cell.some(isBoundary)
      ? row
      : row.with(column, cell).with(next, [])
  })
}

/** Lets the last segment of a group go to the next column, or to a new one if that is taken. */
export function ungroup(grid: Grid, place: Place): Changed {
  const { rows, column } = place
  const lacksRoom = (row: readonly Word[]): boolean =>
    row[column]!.length > 1 && row[column + 1]?.length !== 0
  const roomy = rows.some((row) => lacksRoom(grid.rows[row]!)) ? withColumn(grid, column + 1) : grid
  return rewritten(grid, roomy, place, (row) => {
    const cell = row[column]!
    return cell.length < 2 ? row : row.with(column, cell.slice(0, -1)).with(column + 1, cell.slice(-1))
  })
}

export function toggleAside(grid: Grid, { column }: Place): Changed {
  return { grid: { ...grid, aside: grid.aside.with(column, !grid.aside[column]) }, column }
}
