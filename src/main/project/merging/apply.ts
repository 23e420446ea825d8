import type { MergePlan } from '../../../core/merging/merge.ts'
import { forgetUndone } from '../log/forgetting.ts'
import { addToLog, type Author, derivedUid, headOf, highestIds, setHead } from '../log/recording.ts'
import { deleteRow, putRow } from '../log/rows.ts'
import type { Sql } from '../sql.ts'

/** A merge that was worked out for the project at this `revision`. */
export interface MergeEdit {
  revision: number
  plan: MergePlan
  authors: Author[]
  by: string
}

export async function applyMerge(sql: Sql, { plan, authors, by }: MergeEdit): Promise<void> {
  await sql.each(plan.changes, ({ table, before, after }) => {
    if (after) putRow(sql, table, after, before !== undefined)
    else deleteRow(sql, table, before!)
  })
  sql.run(
    'UPDATE project SET transcription_id = (SELECT min(id) FROM transcriptions) WHERE transcription_id NOT IN (SELECT id FROM transcriptions)',
  )
  for (const { id, name } of authors) sql.run('INSERT OR IGNORE INTO authors VALUES (?, ?)', id, name)

  const before = headOf(sql)
  const undone = sql.column<string>('SELECT uid FROM steps WHERE undone')
  if (undone.length > 0 && plan.changes.length > 0) forgetUndone(sql, undone)
  const parents = (plan.heads.length > 0 ? plan.heads : [before.uid]).toSorted()
  const joins = parents.length > 1 || plan.repairs.length > 0
  // Two people who merge each other's copies at once make the same step.
  const uid = joins ? derivedUid('m', parents) : parents[0]!
  const joining = { uid, parents, author: by, time: new Date().toISOString(), label: 'Merge' }
  addToLog(sql, {
    steps: [...plan.gained.steps, ...(joins ? [joining] : [])],
    entries: [...plan.gained.entries, ...plan.repairs.map((repair) => ({ ...repair, step: uid }))],
    identities: plan.gained.identities,
  })
  // The ids of rows that they have made and deleted again are taken too.
  for (const [table, highest] of Object.entries(highestIds(sql))) {
    if (!sql.run('UPDATE main.sqlite_sequence SET seq = ? WHERE name = ?', BigInt(highest), table))
      sql.run('INSERT INTO main.sqlite_sequence VALUES (?, ?)', table, BigInt(highest))
  }
  setHead(sql, { uid, lacksNotes: Number(plan.lacksNotes) })
  sql.run(
    'UPDATE steps SET uid = ?, other_head = ? WHERE id = (SELECT max(id) FROM steps)',
    uid,
    JSON.stringify(before),
  )
}
