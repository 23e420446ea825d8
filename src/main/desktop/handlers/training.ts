import type { Handlers } from '../../../shared/contract.ts'
import type { trainingRequests } from '../../../shared/training.ts'
import { describeSystems } from '../../jobs/systems.ts'
import { chooseModel, listModels, removeModel } from '../../project/models.ts'
import type { Workbench } from '../workbench.ts'

export function trainingHandlers(workbench: Workbench): Handlers<keyof typeof trainingRequests> {
  return {
    'models.systems': describeSystems,
    'models.list': () => workbench.project.read(listModels),
    'models.train': (settings) => workbench.train(settings),
    'models.use': (id) => workbench.project.store((sql) => chooseModel(sql, id)),
    'models.remove': (id) => workbench.project.store((sql) => removeModel(sql, id)),
    'job.state': () => workbench.job,
    'job.cancel': () => workbench.cancel(),
  }
}
