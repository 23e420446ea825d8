import type { AlignedRow } from '../alignment/aligned.ts'
import { soundAt } from './sites.ts'

/** What a language should have in a column, and whether more than one set bears that out. */
export interface Expectation {
  column: number
  reflex: string
  recurs: boolean
}

/** A form against what is expected of it, column by column. */
export interface Comparison {
  row: AlignedRow
  cells: { column: number; expected: string; found: string; recurs: boolean }[]
}

/** Columns in which the form neither has nor should have a sound are left out. */
export function compare(row: AlignedRow, expectations: readonly Expectation[]): Comparison {
  const cells = expectations
    .map(({ column, reflex, recurs }) => ({ column, expected: reflex, found: soundAt(row, column), recurs }))
    .filter(({ expected, found }) => expected !== '' || found !== '')
  return { row, cells }
}

export function deviates({ cells }: Comparison): boolean {
  return cells.some(({ expected, found }) => expected !== found)
}

/** The share of a set's sounds that follow a recurring correspondence. Loans and declared exceptions do not count. */
export function regularity(comparisons: readonly Comparison[]): number | null {
  const cells = comparisons.flatMap(({ row, cells }) => (row.regular ? cells : []))
  const regular = cells.filter(({ expected, found, recurs }) => recurs && expected === found)
  return cells.length > 0 ? regular.length / cells.length : null
}

/** How many of a set's sounds are as expected only because no other set has their correspondence. */
export function unparalleled(comparisons: readonly Comparison[]): number {
  const cells = comparisons.flatMap(({ row, cells }) => (row.regular ? cells : []))
  return cells.filter(({ expected, found, recurs }) => !recurs && expected === found).length
}
