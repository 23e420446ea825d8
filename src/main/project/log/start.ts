import { olderStepMark } from '../../../core/merging/log.ts'
import type { Row } from '../../../core/merging/tables.ts'
import type { Step } from '../history.ts'
import type { Sql } from '../sql.ts'
import { imagesOf, type RowImages } from './images.ts'
import { addToLog, derivedUid, highestIds, lastIds, logStep, newUid, setHead } from './recording.ts'

/**
 * Gives a file without a log its first step. What an older file's history remembers becomes the next steps, under ids
 * that follow from it, so that two copies of that file find the step at which they parted.
 */
export function startLog(sql: Sql): void {
  const steps = sql.all<Step>('SELECT * FROM steps WHERE NOT undone ORDER BY id')
  const lastMade = [lastIds((table) => lastBeforeHistory(sql, table))]
  for (const { id } of steps) {
    const changed = (table: string): number =>
      sql.value<number | null>(
        'SELECT max(row_id) FROM changes WHERE step_id = ? AND table_name = ?',
        id,
        table,
      ) ?? 0
    lastMade.push(lastIds((table) => Math.max(lastMade.at(-1)![table]!, changed(table))))
  }
  // A row was, after each step, what the next step found.
  const later = new Map<string, Row | undefined>()
  const changes: RowImages[][] = []
  for (let index = steps.length - 1; index >= 0; index--) {
    changes[index] = imagesOf(sql, steps[index]!.id, lastMade[index]!).map((images) => {
      const key = `${images.table} ${images.id}`
      const after = later.has(key) ? later.get(key) : images.after
      later.set(key, images.before)
      return { ...images, after }
    })
  }

  const [first] = steps
  const isNew = !first && !sql.value('SELECT 1 FROM forms')
  const uid = isNew ? newUid() : derivedUid(olderStepMark, first ? [first.id, first.time] : newUid())
  const identities = Object.entries(lastMade[0]!).flatMap(([table, count]) =>
    count > 0 ? { table, step: uid, serial: 1, id: 1, count } : [],
  )
  const time = first?.time ?? new Date().toISOString()
  addToLog(sql, { steps: [{ uid, parents: [], author: '', time, label: '' }], entries: [], identities })
  setHead(sql, { uid, lacksNotes: 0 })
  for (const [index, { id, time, label }] of steps.entries()) {
    const step = { uid: derivedUid(olderStepMark, id, time, label), author: '', time, label }
    logStep(sql, step, changes[index]!, lastMade[index + 1]!)
    sql.run('UPDATE steps SET uid = ? WHERE id = ?', step.uid, id)
  }
}

/** The last id that a table gave out before the oldest step that is remembered. That row may be long gone. */
function lastBeforeHistory(sql: Sql, table: string): number {
  const made = sql.value<number | null>(
    `SELECT min(row_id) FROM (
       SELECT row_id, image, undone, min(changes.id) FROM changes JOIN steps ON steps.id = step_id WHERE table_name = ? GROUP BY undone, row_id)
     WHERE iif(undone, row_id > (SELECT ifnull(max(id), 0) FROM main.${table}), image IS NULL)`,
    table,
  )
  return made ? made - 1 : highestIds(sql)[table]!
}
