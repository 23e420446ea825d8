import type { SetView } from '../../../shared/lexicon/contract.ts'
import { isMarked, membersIn, shownText } from '../cells.ts'
import type { GridColumn } from '../columns.ts'

/** How many forms a set has in the languages that are folded into a column. */
export function foldedCount(set: SetView, { folded = [] }: Pick<GridColumn, 'folded'>): number {
  return folded.reduce((sum, language) => sum + membersIn(set, language).length, 0)
}

/**
 * The cells that the compact view lists for a set, by the indexes of their columns. Empty ones are left out, and
 * the languages that have just the same are in one group, at the place of the first.
 */
export function listedCells(
  set: SetView,
  columns: readonly Pick<GridColumn, 'key' | 'isListed' | 'isOutside' | 'isStarred' | 'folded'>[],
): number[][] {
  const cells = columns.flatMap((column, index) => {
    const { key, isListed, isOutside, isStarred } = column
    const text = isListed ? shownText(set, key) : ''
    if (text === '' && foldedCount(set, column) === 0) return []
    const standsAlone =
      typeof key === 'string' || foldedCount(set, column) > 0 || membersIn(set, key).some(isMarked)
    return { index, look: standsAlone ? index : `${isOutside} ${isStarred} ${text}` }
  })
  return [...Map.groupBy(cells, ({ look }) => look).values()].map((alike) => alike.map(({ index }) => index))
}

/** The cell so many steps along a row of the compact view. An empty one, which only the cursor shows, is the last. */
export function stepAlong(set: SetView, columns: readonly GridColumn[], from: number, steps: number): number {
  const filled = [
    ...columns.flatMap(({ isListed }, index) => (isListed ? [] : index)),
    ...listedCells(set, columns).flat(),
  ]
  const row = filled.includes(from) ? filled : [...filled, from]
  return row[Math.max(0, Math.min(row.length - 1, row.indexOf(from) + steps))]!
}
