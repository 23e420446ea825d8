import { stampHeader, tonesIn, versionIn } from '../stamp.ts'
import { type Grid, withoutColumn } from './grid.ts'
import { headerKey } from './headers.ts'

/** Wider than a stamp, so that one which Replace All has garbled is still not taken for a form. */
const looksStamped = (cell = ''): boolean => /^[^\s-]{17,}-[^\s-]{4,}-[^\s-]{8,}$/.test(cell.trim())
const isHeader = (cell = ''): boolean => cell.length < 12 && headerKey(cell) === headerKey(stampHeader)

export function withStampColumn(rows: string[][], stamp: string | undefined): string[][] {
  return stamp ? rows.map((cells, index) => [...cells, index === 0 ? stampHeader : stamp]) : rows
}

/**
 * A grid without its stamps, and the version that most of them give. The header alone does not tell their column,
 * since Urform is also German for protoform.
 */
export function withoutStamps(grid: Grid): {
  grid: Grid
  version?: string
  tones?: string[]
  isStamped: boolean
} {
  const stamps: string[] = []
  let rows = grid.rows.filter(({ cells }) => {
    const isTransposed =
      isHeader(cells[0]) && cells.some(looksStamped) && cells.filter(looksStamped).length > 1
    if (isTransposed) for (const cell of cells) if (looksStamped(cell)) stamps.push(cell)
    return !isTransposed
  })
  const column = rows
    .slice(0, 30)
    .flatMap(({ cells }) => [...cells.keys()].filter((at) => isHeader(cells[at])))
    .find((at) => rows.some(({ cells }) => looksStamped(cells[at])))
  if (column !== undefined) {
    rows = rows.map((row) => {
      const { cells } = row
      // A row that has lost or gained a cell stays too short or too long, and is refused.
      const found = looksStamped(cells[column]) ? column : cells.findLastIndex((cell) => versionIn(cell))
      if (found >= 0) stamps.push(cells[found]!)
      return withoutColumn(row, found < 0 ? column : found)
    })
  }
  if (stamps.length === 0) return { grid, isStamped: false }

  const versions = [...Map.groupBy(stamps, versionIn)].filter(([version]) => version)
  const version = versions.sort(([, one], [, other]) => other.length - one.length)[0]?.[0]
  const message = version
    ? 'The rows come from several exports. All were compared with the one that most come from.'
    : `The column ${stampHeader} has been changed, so Urform cannot tell what the export started from.`
  const notices =
    versions.length === 1 ? grid.notices : [...grid.notices, { kind: 'warning' as const, message }]
  return { grid: { ...grid, rows, notices }, version, tones: tonesIn(stamps.join(' ')), isStamped: true }
}
