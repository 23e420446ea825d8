import { rowOfKey, wholeRow } from '../../../core/merging/tables.ts'
import { inList, type Sql } from '../sql.ts'
import { stepsOf } from './reading.ts'
import { rowWithKey } from './rows.ts'

/**
 * Once undone steps can no longer be redone, what they brought is wiped from the log, as is a merge that was undone.
 * The steps themselves stay, since a colleague may have them. `undone` are their ids in the log.
 */
export function forgetUndone(sql: Sql, undone: readonly string[]): void {
  const steps = stepsOf(sql)
  const wipe = (condition: string, uids: readonly string[], ...statements: string[]): void => {
    for (const statement of statements)
      sql.run(`${statement} IN (SELECT id FROM log WHERE uid ${condition} ${inList})`, JSON.stringify(uids))
  }
  wipe(
    'NOT IN',
    steps.map(({ uid }) => uid),
    'DELETE FROM log_entries WHERE step_id',
    'DELETE FROM log WHERE id',
  )

  const first = steps.findIndex(({ uid }) => undone.includes(uid))
  if (first < 0) return
  // From here on, edits and their undoing cancel out. The first image of each row shows it as it is again.
  const entries = sql.all<{
    step_id: number
    table_name: string
    row_key: string
    units: string
    image: string | null
  }>(
    `SELECT log_entries.* FROM log_entries JOIN log ON id = step_id WHERE uid IN ${inList} ORDER BY id`,
    JSON.stringify(undone),
  )
  const cancelled = steps.slice(first).map(({ uid }) => uid)
  wipe(
    'IN',
    cancelled,
    `UPDATE log_entries SET image = NULL WHERE image <> 'null' AND step_id`,
    `UPDATE log SET label = '' WHERE id`,
  )
  for (const ofRow of Map.groupBy(entries, ({ table_name, row_key }) => table_name + row_key).values()) {
    const { table_name: table, row_key: key, image } = ofRow[0]!
    if (!rowWithKey(sql, table, rowOfKey(table, key))) continue
    const seen = new Set<string>()
    for (const { step_id: step, units } of ofRow) {
      if (units.split(' ').every((unit) => !seen.has(unit) && !seen.has(wholeRow)))
        sql.run(
          'UPDATE log_entries SET image = ? WHERE (table_name, row_key, step_id) = (?, ?, ?)',
          image,
          table,
          key,
          step,
        )
      for (const unit of units.split(' ')) seen.add(unit)
    }
  }
}
