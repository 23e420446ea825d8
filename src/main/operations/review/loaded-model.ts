import { cached } from '../../../core/cache.ts'
import { type CurrentModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { ModelWorker } from '../../workers/trainer.ts'

const linkOf = cached<Project, [], { worker?: ModelWorker }>(() => ({}))

const load = cached(
  async (worker: ModelWorker, project: Project, { id }: CurrentModel) =>
    worker.call('load', { ...(await project.read(weightsOf, id)), device: 'cpu' }),
  (_worker, _project, { id, created }) => [id, created],
)

/** The worker that keeps one of a project's models loaded, to answer quickly during review. One that has crashed is replaced. */
export async function workerWith(project: Project, model: CurrentModel): Promise<ModelWorker> {
  const link = linkOf(project)
  const worker = link.worker?.alive
    ? link.worker
    : (link.worker = project.pool.start('models', project.closing))
  await load(worker, project, model)
  return worker
}
