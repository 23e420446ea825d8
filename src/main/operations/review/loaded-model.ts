import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import { type CurrentModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { ModelWorker } from '../../workers/trainer.ts'

export type LoadedModel = Pick<ModelWorker, 'call'>

interface Link {
  lock: Mutex
  worker?: ModelWorker
  /** The models for which that worker answers. */
  holds: string[]
  /** Loads the next fit of the live model, while the other worker answers. */
  spare?: ModelWorker
}

const linkOf = cached<Project, [], Link>(() => ({ lock: new Mutex(), holds: [] }))

const keyOf = ({ id, created }: CurrentModel): string => `${id} ${created}`

/**
 * Has a worker keep one of a project's models loaded, to answer quickly during review. Each call gets this model or
 * its next fit, even if another has been loaded since, or the worker has crashed.
 */
export async function loadModel(project: Project, model: CurrentModel): Promise<LoadedModel> {
  const link = linkOf(project)
  async function loaded(): Promise<ModelWorker> {
    if (link.worker?.staysOn() && link.holds.includes(keyOf(model))) return link.worker
    link.holds = []
    if (!link.worker?.staysOn()) link.worker = project.pool.start('models', project.closing)
    await link.worker.call('load', { ...(await project.read(weightsOf, model.id)), device: 'cpu' })
    link.holds = [keyOf(model)]
    return link.worker
  }
  await link.lock.runExclusive(loaded)
  return { call: (task, input) => link.lock.runExclusive(async () => (await loaded()).call(task, input)) }
}

/**
 * Stores the next fit of a model. If the old one is loaded, the new one is loaded beside it first, since that takes
 * seconds and no set should wait for it.
 */
export async function replaceModel(
  project: Project,
  old: CurrentModel | undefined,
  saved: ReturnType<typeof weightsOf>,
  store: () => Promise<CurrentModel | undefined>,
): Promise<void> {
  const link = linkOf(project)
  if (!old || !link.holds.includes(keyOf(old))) return void (await store())
  const spare = link.spare?.staysOn() ? link.spare : project.pool.start('models', project.closing)
  link.spare = undefined
  await spare.call('load', { ...saved, device: 'cpu' })
  await link.lock.runExclusive(async () => {
    link.spare = spare
    const stored = await store()
    if (!stored) return
    link.spare = link.worker
    link.worker = spare
    link.holds = [old, stored].map(keyOf)
  })
}
