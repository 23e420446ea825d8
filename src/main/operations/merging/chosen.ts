import type { MergePreview } from '../../../shared/merging/contract.ts'
import { Project } from '../../project/project.ts'
import type { Sql } from '../../project/sql.ts'
import { addReading, diffReading } from '../import/importing.ts'
import { readInput } from '../import/input.ts'
import { mergeCopy, previewMerge, readCopy, Unrelated } from './merge.ts'

/** What another project's file would do to this one, and the way to do it. */
export interface PendingMerge {
  preview: MergePreview
  commit(): Promise<MergePreview>
}

/** A copy is to be merged, and any other project to be imported. */
export async function prepareMerge(project: Project, path: string): Promise<PendingMerge> {
  const other = await readCopy(project, path)
  try {
    return {
      preview: { report: await previewMerge(project, other) },
      commit: async () => ({ report: await mergeCopy(project, other) }),
    }
  } catch (error) {
    if (!(error instanceof Unrelated)) throw error
    const input = { ...(await readInput(path, {})), keepsTarget: true }
    return {
      preview: { diff: await diffReading(project, path, input) },
      commit: async () => ({ diff: await addReading(project, path, input) }),
    }
  }
}

/** Whether the file at `path` is another project that began with the same step. One that cannot be read is not. */
export async function isCopyOf(project: Project, path: string): Promise<boolean> {
  if (project.isAt(path)) return false
  const firstSteps = (sql: Sql): string[] => sql.column<string>(`SELECT uid FROM log WHERE parents = '[]'`)
  try {
    const theirs = await Project.consult(path, firstSteps)
    return (await project.read(firstSteps)).some((uid) => theirs.includes(uid))
  } catch {
    return false
  }
}
