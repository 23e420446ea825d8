import { hash } from 'node:crypto'
import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import { declaredTones } from '../../../core/tones/declared.ts'
import { UserError } from '../../../core/errors.ts'
import { type ProtoNode, subgroupsAt } from '../../../core/family/node.ts'
import { currentModel, removeModel, saveLiveModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { corpusOf, type CorpusSet, storedParts } from '../training/corpus.ts'
import { buildModel } from '../training/train.ts'
import { replaceModel } from './loaded-model.ts'

const settings = { system: 'correspondence', effort: 'quick', seed: 1, device: 'cpu' } as const

/** Further sets get their proposals when they are opened, or when a filter needs them. */
const mostProposed = 1500

/**
 * A refit waits for a pause in the edits, in milliseconds. While Review is not shown it waits longer, and a project with
 * more sets than these waits for Review, since its fit would keep a core busy for most of the day.
 */
const unwatched = { pause: 2000, mostSets: 2000 }
const watchedPause = 50

/**
 * Refits the counting model after every write, until the project closes. `onRefit` hears of each new one.
 * Answers with the function that tells it whether Review is shown.
 */
export function keepFitted(project: Project, onRefit: () => void): (isShown: boolean) => void {
  let isWatched = false
  const lock = new Mutex()
  let timer: NodeJS.Timeout | undefined
  let fit = { node: project.node, outdated: new AbortController() }
  async function refit(): Promise<void> {
    try {
      const sets = await project.read((sql) => sql.value<number>('SELECT count(*) FROM sets')!)
      if (!isWatched && sets > unwatched.mostSets) return
      if (await refitLiveModel(project, fit.node, fit.outdated.signal)) onRefit()
    } catch (error) {
      // Without the model, Review only lacks proposals.
      if (!(error instanceof UserError)) console.error(error)
    }
  }
  function schedule(): void {
    // A fit to another node is of no use, and the next would have to wait for it.
    if (fit.node !== project.node) {
      fit.outdated.abort()
      fit = { node: project.node, outdated: new AbortController() }
    }
    clearTimeout(timer)
    timer = setTimeout(
      () => void lock.runExclusive(refit),
      isWatched ? watchedPause : unwatched.pause,
    ).unref()
  }
  project.onWrite = schedule
  return (isShown) => {
    isWatched = isShown
    if (isShown) schedule()
  }
}

const digestOf = cached(({ id, part, evidence, reflexes, protoform, gold }: CorpusSet) =>
  hash('sha1', JSON.stringify([id, part, evidence, reflexes.length, protoform, !gold])),
)

/** Fits the counting model to the project as it is, unless another model is in use. Tells whether anything changed. */
export async function refitLiveModel(
  project: Project,
  node: ProtoNode,
  signal?: AbortSignal,
): Promise<boolean> {
  const current = await project.read(currentModel, node)
  if (current?.fittedTo === null || project.readOnly) return false
  const corpus = await corpusOf(project, node)
  const digest = hash(
    'sha256',
    [
      ...corpus.sets.map((set) => digestOf(set)),
      ...subgroupsAt(node).map((ids) => `(${ids})`),
      ...declaredTones(),
      ...corpus.postulates.map((postulate) => JSON.stringify(postulate)),
    ].join(),
    'base64url',
  )
  if (current?.fittedTo === digest) return false
  if (!storedParts(corpus.sets).train.some(({ reflexes }) => reflexes.length > 0)) {
    if (current) await project.store(removeModel, current.id)
    return current !== undefined
  }
  const asked = corpus.sets.filter(({ settled }) => !settled).slice(0, mostProposed)
  const job = {
    pool: project.pool,
    signal: AbortSignal.any([project.closing, signal ?? []].flat()),
    progress: () => undefined,
    note: () => undefined,
  }
  const model = await buildModel(corpus, { asked }, settings, job)
  await replaceModel(project, current, { system: settings.system, weights: model.weights }, () =>
    project.store(async (sql) => {
      await saveLiveModel(sql, model, digest)
      const stored = currentModel(sql, node)
      return stored?.fittedTo === digest ? stored : undefined
    }),
  )
  return true
}
