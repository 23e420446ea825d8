import type { MergedTables } from './merged-tables.ts'
import { cellsOf } from './rivals.ts'
import type { Side } from './side.ts'
import { idKey, type Row } from './tables.ts'

type Compare = (one: Row, other: Row) => number

/** The order of a table's rows in each side's file once it has merged the other's: new rows come last. */
function ordersOf(merged: MergedTables, mine: Side, table: string): Compare[] {
  const theirs = merged.matching.theirOrder(table)
  const theirId = ({ id }: Row): number => theirs.get(Number(id)) ?? Number.MAX_SAFE_INTEGER / 2 + Number(id)
  return merged.sides.map((side): Compare =>
    side === mine
      ? (one, other) => Number(one.id) - Number(other.id)
      : (one, other) => theirId(one) - theirId(other),
  )
}

/** Rows of equal rank go by their ids, which differ between copies. Where that would show, they get ranks of their own. */
export function settleOrder(merged: MergedTables, mine: Side): void {
  function rank(table: string, groups: Iterable<Row[]>, column: string, direction: 1 | -1): void {
    const orders = ordersOf(merged, mine, table)
    for (const rows of groups) {
      if (rows.length < 2) continue
      const [first, second] = orders.map((byId) =>
        rows.toSorted(
          (one, other) => direction * (Number(one[column]) - Number(other[column])) || byId(one, other),
        ),
      )
      if (first!.every((row, index) => row === second![index])) continue
      first!.forEach((row, index) =>
        merged.repair(table, idKey(row.id), {
          ...row,
          [column]: direction > 0 ? index + 1 : rows.length - 1 - index,
        }),
      )
    }
  }
  rank('languages', [[...merged.rows.languages!.values()]], 'position', 1)
  rank('memberships', cellsOf(merged).values(), 'preferred', -1)
}

/** Two people who each add a set both give it the next free ID. One of the two gets another, and likewise for names. */
export function separateNamesakes(merged: MergedTables, mine: Side): void {
  for (const [table, column] of [
    ['sets', 'code'],
    ['languages', 'name'],
    ['transcriptions', 'name'],
  ] as const) {
    const [order] = ordersOf(merged, mine, table)
    const rows = [...merged.rows[table]!.values()].sort(order)
    const labelOf = (row: Row | undefined): string =>
      column === 'code' ? String(row?.[column]) : String(row?.[column]).toLowerCase()
    const taken = new Set(rows.map(labelOf))
    let number = rows.reduce(
      (highest, row) => (/^\d{1,14}$/.test(labelOf(row)) ? Math.max(highest, Number(row[column])) : highest),
      0,
    )
    for (const [label, [first, ...others]] of Map.groupBy(rows, labelOf)) {
      for (const row of others) {
        const wereNamesakes = merged.sides.some((side) =>
          [first!, row].every(({ id }) => labelOf(side.rows[table]!.get(idKey(id))) === label),
        )
        if (wereNamesakes) continue
        const renamed = { ...row }
        for (let copy = 2; taken.has(labelOf(renamed)); copy++)
          renamed[column] =
            column === 'name'
              ? `${row.name} (${copy})`
              : /^\d{1,14}$/.test(label)
                ? String(++number)
                : `${label}-${copy}`
        taken.add(labelOf(renamed))
        merged.repair(table, idKey(row.id), renamed)
      }
    }
  }
}
