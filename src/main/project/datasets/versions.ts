import { hash } from 'node:crypto'
import { UserError } from '../../../core/errors.ts'
import type { DatasetConcept } from '../../../core/lexicon/dataset.ts'
import { tablesAt } from '../../../core/merging/log.ts'
import { copyOf, stepsOf, tablesOf } from '../log/reading.ts'
import { headOf } from '../log/recording.ts'
import type { Sql } from '../sql.ts'
import { conceptsIn, type Snapshot, snapshotFrom, snapshotTables, type View } from './snapshot.ts'

/** The log does not say which transcription and split were in use. Their names are the same in every copy. */
const viewMark = (transcription: unknown, split: unknown): string =>
  hash('sha256', JSON.stringify([transcription, split])).slice(0, 4)

/** What an export shows: the present step of the log, in the transcription and the split that are in use. */
export function versionOf(sql: Sql): string {
  const transcription = sql.value(
    'SELECT name FROM transcriptions WHERE id = (SELECT transcription_id FROM project)',
  )
  const split = sql.value('SELECT name FROM splits WHERE id = (SELECT split_id FROM project)')
  return `${headOf(sql).uid}-${viewMark(transcription, split)}`
}

/** Whether the log leads from this version to the present one. */
export function knowsVersion(sql: Sql, version: string | undefined): boolean {
  return version !== undefined && stepsOf(sql).some(({ uid }) => version.startsWith(`${uid}-`))
}

/** The project as an export showed it. */
export interface Exported extends View {
  snapshot: Snapshot
  /** The id of the proto-language. */
  target: unknown
  bibliography: Set<unknown>
  concepts: DatasetConcept[]
}

/** Undefined if the log does not know that version. */
export async function exportedAt(sql: Sql, version: string | undefined): Promise<Exported | undefined> {
  const [step = '', mark] = version?.split('-') ?? []
  if (!knowsVersion(sql, version)) return undefined
  const tables =
    step === headOf(sql).uid
      ? await tablesOf(sql, [
          ...snapshotTables,
          'project',
          'transcriptions',
          'splits',
          'bibliography',
          'concepts',
        ])
      : tablesAt(await copyOf(sql), step)
  const shown = tables
    .transcriptions!.flatMap((transcription) => tables.splits!.map((split) => ({ transcription, split })))
    .find(({ transcription, split }) => viewMark(transcription.name, split.name) === mark)
  if (!shown) return undefined
  const view = { transcription: Number(shown.transcription.id), split: Number(shown.split.id) }
  if (!sql.value('SELECT 1 FROM transcriptions WHERE id = ?', view.transcription))
    throw new UserError(
      `This export is in the transcription ${shown.transcription.name}, which has been deleted since. Undo that, or import it into a new project.`,
    )
  return {
    ...view,
    target: tables.project![0]!.target_id,
    snapshot: await snapshotFrom(sql, tables, view),
    bibliography: new Set(tables.bibliography!.map(({ entry }) => entry)),
    concepts: conceptsIn(tables.concepts!),
  }
}
