import { identifiedTables } from '../../../core/merging/identities.ts'
import { olderStepMark } from '../../../core/merging/log.ts'
import type { Row } from '../../../core/merging/tables.ts'
import type { Step } from '../history.ts'
import type { Sql } from '../sql.ts'
import { addToLog, derivedUid, imagesOf, logStep, newUid, setHead } from './recording.ts'

/**
 * Gives a file without a log its first step. What an older file's history remembers becomes the next steps, under ids
 * that follow from it, so that two copies of that file find the step at which they parted.
 */
export function startLog(sql: Sql): void {
  const steps = sql.all<Step>('SELECT * FROM steps WHERE NOT undone ORDER BY id')
  const earliest = new Map<string, Row | undefined>()
  const changed = steps
    .toReversed()
    .map(({ id: step }) =>
      imagesOf(sql, step).map((images) => {
        const key = `${images.table} ${images.id}`
        const after = earliest.has(key) ? earliest.get(key) : images.after
        earliest.set(key, images.before)
        return { ...images, after }
      }),
    )
    .reverse()

  const [first] = steps
  const isNew = !first && !sql.value('SELECT 1 FROM forms')
  const uid = isNew ? newUid() : derivedUid(olderStepMark, first ? [first.id, first.time] : newUid())
  const identities = identifiedTables.flatMap((table) => {
    const ids = [
      ...sql.column<number>(`SELECT id FROM main.${table}`),
      ...changed.flat().flatMap((row) => (row.table === table ? row.id : [])),
    ]
    const wasThere = (id: number): boolean =>
      !earliest.has(`${table} ${id}`) || earliest.get(`${table} ${id}`) !== undefined
    const last = ids.reduce((highest, id) => (id > highest && wasThere(id) ? id : highest), 0)
    // Rows that were deleted before the history begins may still be named, as a pattern names a language.
    const count =
      sql.value<number | null>(
        'SELECT min(row_id) - 1 FROM changes WHERE table_name = ? AND row_id > ?',
        table,
        last,
      ) ??
      Math.max(last, sql.value<number>('SELECT seq FROM main.sqlite_sequence WHERE name = ?', table) ?? 0)
    return count > 0 ? { table, step: uid, serial: 1, id: 1, count } : []
  })
  const time = first?.time ?? new Date().toISOString()
  addToLog(sql, { steps: [{ uid, parents: [], author: '', time, label: '' }], entries: [], identities })
  setHead(sql, { uid, lacksNotes: 0 })
  for (const [index, { id, time, label }] of steps.entries()) {
    const step = { uid: derivedUid(olderStepMark, id, time, label), author: '', time, label }
    logStep(sql, step, changed[index]!)
    sql.run('UPDATE steps SET uid = ? WHERE id = ?', step.uid, id)
  }
}
