import { isNoteHeader } from '../../../core/lexicon/note-headers.ts'
import { sum } from '../../../core/math/numbers.ts'
import { rmSync } from 'node:fs'
import { auditedCount } from '../../project/audits.ts'
import { Backups } from '../../project/backups.ts'
import { journalOf } from '../../project/drafts.ts'
import type { Project } from '../../project/project.ts'
import { type Selection, sharedCopy } from '../../project/sharing/copy.ts'
import { inList, type Sql } from '../../project/sql.ts'
import { onFile } from '../../file-errors.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'
import { computedFromPresent } from './selection.ts'

/** Saves the project without its history or anything deleted, and answers with what else is or is not in the copy. */
export async function saveCopy(
  project: Project,
  destination: Destination,
  { notes }: { notes: boolean },
): Promise<string[]> {
  const output = await guardOutput(destination, 'project', projectInputs(project))
  for (;;) {
    const { revision } = project
    const selection = { notes, ...(await computedFromPresent(project)) }
    const copy = await project.read(async (sql) =>
      // After a change, what may be shared is worked out anew.
      project.revision === revision
        ? { bytes: await sharedCopy(sql, selection), remarks: remarksOn(sql, selection) }
        : null,
    )
    if (!copy) continue
    const { path } = destination
    await output.write(copy.bytes)
    // The journal and the backups of an earlier project of this name are not this one's.
    onFile('write', path, () => {
      rmSync(journalOf(path), { force: true })
      new Backups(path).setAside()
    })
    return copy.remarks
  }
}

function remarksOn(sql: Sql, { notes, models, runs, audits }: Selection): string[] {
  const total = (table: string): number => sql.value<number>(`SELECT count(*) FROM ${table}`) ?? 0
  // The live model is fitted again without asking.
  const lostModels = sql.column<string>(
    `SELECT name FROM models WHERE fitted_to IS NULL AND id NOT IN ${inList}`,
    JSON.stringify(models),
  )
  const lost = Object.entries({
    'The lab’s runs': total('runs') - runs.length,
    'The audit’s verdicts': total('audits') - sum(audits.map((node) => auditedCount(sql, node))),
  })
  const cause = 'left out, since they may hold forms that were changed or deleted'
  const headers = sql.column<string>(
    `SELECT DISTINCT key FROM (SELECT extra FROM sets UNION ALL SELECT extra FROM forms UNION ALL SELECT extra FROM languages),
       json_each(extra)`,
  )
  const [noteColumns, others] = [
    headers.filter(isNoteHeader),
    headers.filter((header) => !isNoteHeader(header)),
  ]
  return [
    lostModels.length > 0 &&
      `Models ${cause}: ${lostModels.join(', ')}. A new one can be trained in the copy.`,
    ...lost.map(([what, count]) => count > 0 && `${what} ${cause}: ${count.toLocaleString('en')}.`),
    !notes && noteColumns.length > 0 && `Kept columns left out as notes: ${noteColumns.join(', ')}.`,
    !notes && others.length > 0 && `Kept columns that stay in the copy: ${others.join(', ')}.`,
  ].filter((remark) => remark !== false)
}
