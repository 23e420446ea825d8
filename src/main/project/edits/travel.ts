import { UserError } from '../../../core/errors.ts'
import { historyOf } from '../queries/steps.ts'
import type { Project } from '../project.ts'

/** Undoes or redoes until `step` is the last one done. For null, undoes every step that is remembered. */
export async function goToStep(project: Project, step: number | null): Promise<void> {
  const { steps } = await project.read(historyOf)
  if (step !== null && !steps.some(({ id }) => id === step))
    throw new UserError('That step is no longer in the history.')
  for (const { id, undone } of steps) {
    const wanted = id <= (step ?? 0)
    if (wanted && undone) await project.redo()
    else if (!wanted && !undone) await project.undo()
  }
}
