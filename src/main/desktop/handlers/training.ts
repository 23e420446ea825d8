import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { trainingRequests } from '../../../shared/training/contract.ts'
import { describePredictors, describeRecipe, describeSystems } from '../../workers/systems.ts'
import { diagnose } from '../../operations/training/doctor.ts'
import { packState, removePack, useNvidiaCard } from '../../operations/training/gpu-pack.ts'
import { trainModel } from '../../operations/training/train.ts'
import { describeTreeOutcome, trainTree } from '../../operations/training/tree.ts'
import { pendingUpdate, updateModel } from '../../operations/training/update.ts'
import { chooseModel, modelsAt, removeModel } from '../../project/models.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function trainingHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof trainingRequests> {
  let installing: AbortController | undefined

  function checkNoJob(): void {
    if (workbench.job?.status === 'running')
      throw new UserError('A job is running, and may use the card. Wait for it, or cancel it.')
  }

  return {
    'models.systems': describeSystems,
    'models.predictors': describePredictors,
    'models.recipe': describeRecipe,
    'models.list': () => workbench.project.read(modelsAt, workbench.node),
    'models.train': (settings) => {
      const { project, node } = workbench
      workbench.start('training', async (job) => {
        await trainModel(project, node, settings, job)
        return 'Training finished. Its proposals are in Review.'
      })
    },
    'models.trainTree': (settings) => {
      const { project } = workbench
      workbench.start('tree', async (job) => describeTreeOutcome(await trainTree(project, settings, job)))
    },
    'models.news': () => workbench.project.read(pendingUpdate, workbench.node),
    'models.update': () => {
      const { project, node } = workbench
      workbench.start('training', async (job) => {
        await updateModel(project, node, job)
        return 'The model is updated. Its proposals are in Review.'
      })
    },
    'models.doctor': () => diagnose(workbench.pool),
    'gpu.state': packState,
    'gpu.install': async () => {
      checkNoJob()
      installing?.abort()
      const { signal } = (installing = new AbortController())
      const path = await dialogs.open(`Choose ${packState().file}`, { name: 'GPU pack', extensions: ['gz'] })
      if (path === null) return false
      await useNvidiaCard(path, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error
      })
      return !signal.aborted
    },
    'gpu.cancel': () => installing?.abort(),
    'gpu.remove': () => {
      checkNoJob()
      return removePack()
    },
    'models.use': (id) => workbench.project.store(chooseModel, id),
    'models.remove': (id) => workbench.project.store(removeModel, id),
    'job.state': () => workbench.job,
    'job.cancel': () => workbench.cancel(),
  }
}
