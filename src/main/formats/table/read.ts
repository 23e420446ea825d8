import { UserError } from '../../../core/errors.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { readLong } from '../long/read.ts'
import type { Reading } from '../reading.ts'
import { readWide } from '../wide/read.ts'
import { type Grid, type Table, tableOf } from './grid.ts'
import { guessLayout } from './layout.ts'
import { withoutStamps } from './stamp-column.ts'

export const gridOptions = ['proto', 'roles', 'layout', 'cognates', 'cognatesPerConcept'] as const

/** Reads cells in any layout. */
export function readGrid(given: Grid, options: ReadOptions): Reading {
  const { grid, version, isStamped } = withoutStamps(given)
  const reading = readTable(tableOf(grid), options)
  return isStamped ? { ...reading, isExport: true, version } : reading
}

function readTable(table: Table, options: ReadOptions): Reading {
  const layout = options.layout ?? guessLayout(table, options.proto)
  if (layout === 'long') return readLong(table, options)
  if (options.cognates !== undefined) {
    throw new UserError(
      `${table.name} has a column or row for each language, so it has no cognate column to choose.`,
    )
  }
  return readWide(table, layout, options)
}
