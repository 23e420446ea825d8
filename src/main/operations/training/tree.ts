import { Cancelled, UserError } from '../../../core/errors.ts'
import { sum } from '../../../core/math/numbers.ts'
import type { Project } from '../../project/project.ts'
import { familyOf, storedNode } from '../../project/queries/summary.ts'
import { checkSettings, protoformsNeeded } from '../../workers/systems.ts'
import type { JobContext } from '../workspace/job.ts'
import { corpusOf, storedParts } from './corpus.ts'
import { type ModelSettings, teachesProtoform, trainModel } from './train.ts'

export interface TreeOutcome {
  /** In the order in which they were trained. */
  models: { node: string; model: number }[]
  skipped: { node: string; reason: string }[]
}

/**
 * Trains a model at every node that has the protoforms that the system needs, each after the nodes below it. A model is stored as soon as
 * it is trained, so a cancel or a failure loses only the one under way.
 */
export async function trainTree(
  project: Project,
  settings: ModelSettings,
  job: JobContext,
): Promise<TreeOutcome> {
  checkSettings(settings)
  const { nodes } = await project.read(familyOf)
  if (nodes.length === 0)
    throw new UserError('Choose the proto-language first: it is what a model learns to write.')
  const outcome: TreeOutcome = { models: [], skipped: [] }
  const skip = (node: string) => (error: unknown) => {
    if (error instanceof Cancelled && outcome.models.length > 0)
      throw new Cancelled(`Cancelled. ${describeTreeOutcome(outcome)}`)
    if (!(error instanceof UserError) || error instanceof Cancelled) throw error
    outcome.skipped.push({ node, reason: error.message })
    job.note(`${node} gets no model. ${error.message}`)
    return null
  }

  const ready: { id: number; name: string; size: number }[] = []
  for (const { id, name } of nodes.toReversed()) {
    const size = await sizeAt(project, id, settings).catch(skip(name))
    if (size !== null) ready.push({ id, name, size })
  }
  const total = sum(ready.map(({ size }) => size))
  let done = 0
  for (const { id, name, size } of ready) {
    const context: JobContext = {
      ...job,
      // The curves of several models would run into one another.
      curve: undefined,
      progress: (stage, fraction) => job.progress(`${name}: ${stage}`, (done + size * fraction) / total),
      note: (message) => job.note(`${name}: ${message}`),
    }
    const model = await project
      .read(storedNode, id)
      .then((node) => trainModel(project, node, settings, context))
      .catch(skip(name))
    if (model !== null) outcome.models.push({ node: name, model })
    done += size
  }
  if (outcome.models.length === 0) throw new UserError('No node could be trained.')
  return outcome
}

export function describeTreeOutcome({ models }: TreeOutcome): string {
  const names = new Intl.ListFormat('en-GB').format(models.map(({ node }) => node))
  return `${names} ${models.length === 1 ? 'has a new model' : 'have new models'}. The proposals are in Review.`
}

/** How many sets teach at a node, which is what its share of the time goes by. Throws a `UserError` if too few do. */
async function sizeAt(project: Project, proto: number, settings: ModelSettings): Promise<number> {
  const { train } = storedParts((await corpusOf(project, await project.read(storedNode, proto))).sets)
  const [has, needed] = [train.filter(teachesProtoform).length, protoformsNeeded(settings)]
  if (has < needed)
    throw new UserError(`It needs ${needed} protoforms to learn from, and has ${has || 'none'}.`)
  return Math.max(1, train.filter(({ reflexes }) => reflexes.length > 0).length)
}
