import type { ProtoNode } from '../../../core/family/node.ts'
import type { SplitView } from '../../../shared/lab/contract.ts'
import type { Sql } from '../sql.ts'

/** The node's splits that place any set, oldest first. The imported one is every node's. */
export function listSplits(sql: Sql, { proto, scope }: ProtoNode): SplitView[] {
  return sql
    .all<{ id: number; name: string; imported: number; sizes: string }>(
      `SELECT id, name, id = (SELECT split_id FROM project) AS imported, json_group_object(part, size) AS sizes
       FROM splits JOIN (SELECT split_id, part, count(*) AS size FROM parts GROUP BY split_id, part) ON split_id = id
       WHERE imported OR node_id IN (?, ?) GROUP BY id ORDER BY id`,
      proto,
      scope,
    )
    .map(({ id, name, imported, sizes: stored }) => {
      const sizes = JSON.parse(stored) as SplitView['sizes']
      const folds = Math.max(0, ...Object.keys(sizes).map((part) => Number(part) || 0))
      return { id, name, folds, sizes, imported: imported === 1 }
    })
}

/** The part of each set that the split places. */
export function placesIn(sql: Sql, split: number): Map<number, string> {
  const rows = sql.all<{ id: number; part: string }>(
    'SELECT set_id AS id, part FROM parts WHERE split_id = ?',
    split,
  )
  return new Map(rows.map(({ id, part }) => [id, part]))
}

/** Answers with its id. A name that is taken gets a number. Ordinary training keeps to the split that it had. */
export async function saveSplit(
  sql: Sql,
  { node, stem, places }: { node: ProtoNode; stem: string; places: ReadonlyMap<number, string> },
): Promise<number> {
  const namesakes = listSplits(sql, node).filter(({ name }) => name === stem || name.startsWith(`${stem} (`))
  const name = namesakes.length > 0 ? `${stem} (${namesakes.length + 1})` : stem
  const id = sql.insert('INSERT INTO splits (name, node_id) VALUES (?, ?)', name, node.proto)
  await sql.each(places, ([set, part]) => {
    sql.run(
      'INSERT INTO parts (set_id, split_id, part) SELECT id, ?, ? FROM sets WHERE id = ?',
      id,
      part,
      set,
    )
  })
  return id
}
