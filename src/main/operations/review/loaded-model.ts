import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import { type CurrentModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { ModelWorker } from '../../workers/trainer.ts'

export type LoadedModel = Pick<ModelWorker, 'call'>

const linkOf = cached<Project, [], { lock: Mutex; worker?: ModelWorker }>(() => ({ lock: new Mutex() }))

const load = cached(
  async (worker: ModelWorker, project: Project, { id }: CurrentModel) =>
    worker.call('load', { ...(await project.read(weightsOf, id)), device: 'cpu' }),
  (_worker, _project, { id, created }) => [id, created],
)

/**
 * Has a worker keep one of a project's models loaded, to answer quickly during review. Each call gets this model,
 * even if another has been loaded since, or the worker has crashed.
 */
export async function loadModel(project: Project, model: CurrentModel): Promise<LoadedModel> {
  const link = linkOf(project)
  async function loaded(): Promise<ModelWorker> {
    if (!link.worker?.alive) link.worker = project.pool.start('models', project.closing)
    await load(link.worker, project, model)
    return link.worker
  }
  await link.lock.runExclusive(loaded)
  return { call: (task, input) => link.lock.runExclusive(async () => (await loaded()).call(task, input)) }
}
