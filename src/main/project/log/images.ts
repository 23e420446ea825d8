import type { RowChange } from '../../../core/merging/merge.ts'
import { keyOf, type Row, tableRules } from '../../../core/merging/tables.ts'
import { inList, type Sql } from '../sql.ts'

/** A row on both sides of a step. */
export interface RowImages {
  table: string
  id: number
  before: Row | undefined
  after: Row | undefined
}

/** The condition that a change is to a new row, or to one that hangs on a new row, such as a new form's text. */
const isOfNewRow = `CASE table_name ${Object.entries(tableRules)
  .flatMap(([table, { key, references = {} }]) => {
    const [column, owner] = key ? (Object.entries(references)[0] ?? []) : ['id', table]
    if (!owner || table === 'project') return []
    return `WHEN '${table}' THEN ${key ? `(SELECT ${column} FROM main.${table} WHERE id = row_id)` : 'row_id'} > @${owner}`
  })
  .join(' ')} END`

/**
 * What a step of the history has done, after its change `since`, to the rows up to the ids `known`. Each row is given as
 * it is now. A new row needs no entry in the log, which spares a large import most of the work.
 */
export function imagesOf(
  sql: Sql,
  step: number,
  known: Readonly<Record<string, number>>,
  since = 0,
): RowImages[] {
  const noted = sql.all<{ table: string; id: number; image: string | null }>(
    `SELECT table_name AS "table", row_id AS id, image, min(changes.id) FROM changes
     WHERE step_id = @step AND changes.id > @since AND (${isOfNewRow}) IS NOT TRUE GROUP BY 1, row_id`,
    { ...known, step, since },
  )
  const images: RowImages[] = []
  for (const [table, changes] of Map.groupBy(noted, ({ table }) => table)) {
    if (!(table in tableRules)) continue
    const ids = JSON.stringify(changes.map(({ id }) => id))
    const rows = new Map(
      sql.all<Row>(`SELECT * FROM main.${table} WHERE id IN ${inList}`, ids).map((row) => [row.id, row]),
    )
    for (const { id, image } of changes)
      images.push({
        table,
        id,
        before: image === null ? undefined : (JSON.parse(image) as Row),
        after: rows.get(id),
      })
  }
  return images
}

/** Images of rows that share a key, as when one is deleted and made again, are one change. */
export function byKey(images: readonly RowImages[]): (RowChange & { key: string })[] {
  const changes = new Map<string, RowChange & { key: string }>()
  for (const { table, before, after } of images) {
    for (const [side, row] of [
      ['before', before],
      ['after', after],
    ] as const) {
      if (!row) continue
      const key = keyOf(table, row)
      changes.set(table + key, {
        table,
        key,
        before: undefined,
        after: undefined,
        ...changes.get(table + key),
        [side]: row,
      })
    }
  }
  return [...changes.values()]
}
