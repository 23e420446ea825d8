import { basename } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { mergeRequests } from '../../../shared/merging/contract.ts'
import { type PendingMerge, prepareMerge } from '../../operations/merging/chosen.ts'
import { disagreementsOf } from '../../project/merging/disagreements.ts'
import { disagreementViews } from '../../project/merging/wording.ts'
import { mergedSteps } from '../../project/queries/merged-steps.ts'
import { type FileDialogs, projectFiles } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function mergeHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof mergeRequests> {
  let chosen: { path: string; pending?: Promise<PendingMerge> } | null = null

  function pending(): Promise<PendingMerge> {
    if (chosen === null) throw new UserError('Choose a copy to merge.')
    return (chosen.pending ??= prepareMerge(workbench.project, chosen.path))
  }

  return {
    async 'merge.choose'(from) {
      const path =
        from === 'offered' ? workbench.offered : await dialogs.open('Merge a colleague’s copy', projectFiles)
      if (path === null) return null
      chosen = { path }
      return basename(path)
    },
    'merge.preview': async () => (await pending()).preview,
    async 'merge.commit'() {
      const { commit } = await pending()
      // A merge may remove the transcription or the languages that a job is about to store results for.
      if (workbench.job?.status === 'running')
        throw new UserError('A job is running. Wait for it or cancel it, then merge.')
      const revision = (): Promise<number> => workbench.project.read((sql) => sql.revisions.latest)
      const before = await revision()
      return { ...(await commit()), isStep: (await revision()) !== before }
    },
    'merge.end': () => void (chosen = null),
    'merge.disagreements': () => workbench.project.read(disagreementViews, workbench.project.author.id),
    'merge.countDisagreements': async () => (await workbench.project.read(disagreementsOf)).length,
    'merge.steps': (step) => workbench.project.read(mergedSteps, step),
    'author.set': (name) => workbench.nameAuthor(name),
  }
}
