import type { Handlers } from '../../../shared/contract.ts'
import type { trainingRequests } from '../../../shared/training/contract.ts'
import { describePredictors, describeRecipe, describeSystems } from '../../workers/systems.ts'
import { diagnose } from '../../operations/training/doctor.ts'
import { trainModel } from '../../operations/training/train.ts'
import { describeTreeOutcome, trainTree } from '../../operations/training/tree.ts'
import { pendingUpdate, updateModel } from '../../operations/training/update.ts'
import { chooseModel, modelsAt, removeModel } from '../../project/models.ts'
import type { Workbench } from '../workbench.ts'

export function trainingHandlers(workbench: Workbench): Handlers<keyof typeof trainingRequests> {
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
    'models.use': (id) => workbench.project.store(chooseModel, id),
    'models.remove': (id) => workbench.project.store(removeModel, id),
    'job.state': () => workbench.job,
    'job.cancel': () => workbench.cancel(),
  }
}
