import { ancestorsOf, type LogEntry } from '../../../core/merging/log.ts'
import type { MergedSteps } from '../../../shared/merging/contract.ts'
import type { Step } from '../history.ts'
import { bylineOf, stepsOf } from '../log/reading.ts'
import type { Head } from '../log/recording.ts'
import { describeStep } from '../merging/wording.ts'
import { inList, type Sql } from '../sql.ts'

const mostShown = 200

/** The steps that came with a merge, which is this step of the history. One that is undone has none. */
export function mergedSteps(sql: Sql, id: number): MergedSteps {
  const merge = sql.get<Step>('SELECT * FROM steps WHERE id = ? AND NOT undone', id)
  if (!merge?.uid || !merge.other_head) return { steps: [], earlier: 0 }
  const log = stepsOf(sql)
  const before = ancestorsOf(log, [(JSON.parse(merge.other_head) as Head).uid])
  const after = ancestorsOf(log, [merge.uid])
  const brought = log.filter(({ uid, parents }) => after.has(uid) && !before.has(uid) && parents.length === 1)
  const shown = brought.toReversed().slice(0, mostShown)

  const unlabelled = JSON.stringify(shown.flatMap(({ uid, label }) => (label ? [] : uid)))
  const written = sql.all<Pick<LogEntry, 'step' | 'table' | 'key'> & { units: string | null }>(
    `SELECT step, table_name AS "table", json_array(row_id) AS key, NULL AS units FROM identities WHERE step IN ${inList}
     UNION ALL SELECT uid, table_name, row_key, units FROM log_entries JOIN log ON id = step_id WHERE uid IN ${inList}`,
    unlabelled,
    unlabelled,
  )
  const byStep = Map.groupBy(written, ({ step }) => step)
  return {
    steps: shown.map((step) => ({
      ...bylineOf(sql, step),
      label: step.label || describeStep(sql, byStep.get(step.uid) ?? []),
    })),
    earlier: brought.length - shown.length,
  }
}
