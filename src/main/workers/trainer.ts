import { Cancelled, messageOf, UserError } from '../../core/errors.ts'
import { countReflexes } from '../../core/lexicon/cognates.ts'
import { mean } from '../../core/math/numbers.ts'
import type { Device } from '../../core/training/settings.ts'
import { deviceNames } from '../../shared/training/devices.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import { cardsFor } from '../graph/cards.ts'
import { chunkSize } from '../models/propose.ts'
import { ChunkProgress } from './chunk-progress.ts'
import type { Crew, WorkerPool } from './pool.ts'
import type { Input, Output, Task } from './services.ts'
import { costsOf, isDivisible, proposesInParallel } from './systems.ts'
import { Crashed, type Worker } from './worker.ts'

type ModelTask = Task<'models'>
type In<Name extends ModelTask> = Input<'models', Name>
type Out<Name extends ModelTask> = Output<'models', Name>
export type ModelWorker = Worker<'models'>

/** The first worker proposes for about this many chunks while the others start and load the model. */
const headStart = 3

const ignore: OnReport = () => undefined

/**
 * Trains a model and then uses it. Small networks gain little from a second thread, so parts that are independent
 * go to a worker for each core. If a graphics card fails, runs out of memory or takes the process down, a new worker
 * goes on with the CPU: from the last checkpoints, or from the trained weights.
 */
export class Trainer {
  readonly #pool: WorkerPool
  readonly #signal: AbortSignal
  /** The first holds the whole model. */
  readonly #workers: [ModelWorker, ...ModelWorker[]]
  /** The last card that a worker has touched, if any. */
  #device: Device = 'cpu'
  #trained: { model: In<'load'>; isDivisible: boolean } | null = null
  /** The other workers that hold the model too, or will once their promise is kept. */
  #copies = new Map<ModelWorker, Promise<unknown>>()
  /** How many the model learns from. */
  #reflexes = 0

  private constructor(pool: WorkerPool, signal: AbortSignal) {
    this.#pool = pool
    this.#signal = signal
    this.#workers = [pool.start('models', signal)]
  }

  /** Runs `work` with a trainer, whose workers end with it or when `signal` aborts. */
  static async with<Value>(
    { pool, signal }: { pool: WorkerPool; signal?: AbortSignal },
    work: (trainer: Trainer) => Promise<Value>,
  ): Promise<Value> {
    const done = new AbortController()
    try {
      return await work(new Trainer(pool, AbortSignal.any([done.signal, signal ?? []].flat())))
    } finally {
      done.abort()
    }
  }

  /** `asked` is how many sets the model will propose for, if that is known. */
  async train(order: In<'train'>, onReport = ignore, asked = 0): Promise<Out<'train'>> {
    this.#reflexes = countReflexes(order.data.train)
    this.#copies.clear()
    const checkpoints = new Map(order.checkpoints)
    const follow: OnReport = (report) => {
      if (report.kind === 'device' && report.device !== 'cpu') this.#device = report.device
      if (report.kind === 'checkpoint') checkpoints.set(report.name, report.state)
      onReport(report)
    }
    const first = cardsFor(order.settings.device).length > 0 ? { ...order, checkpoints } : order
    const attempt = this.#attempt(first, asked, follow)
    // To load a counting model is to count again, so those who will propose with it all count at once.
    if (!costsOf(order.settings, order.data.train).networks)
      this.#startCopies(crewToPropose(this.#pool, asked, this.#reflexes).workers, (worker) =>
        worker.call('train', order),
      )
    const trained = await attempt.catch((error: unknown) => {
      this.#leaveCard(error, onReport)
      const settings = { ...order.settings, device: 'cpu' } as const
      return this.#attempt({ ...order, settings, checkpoints }, asked, follow)
    })
    const { system, predictor } = order.settings
    this.#trained = {
      model: { system, predictor, weights: trained.weights, device: 'cpu' },
      isDivisible: proposesInParallel(order.settings) && trained.device === 'cpu',
    }
    return trained
  }

  /** Takes a saved model. That means counting again, so all who will propose for the `asked` sets load it at once. */
  async load(model: In<'load'>, asked = 0): Promise<void> {
    this.#copies.clear()
    const inParallel = proposesInParallel(model) && model.device === 'cpu'
    const { workers, cores } = crewToPropose(this.#pool, inParallel ? asked : 0, this.#reflexes)
    const loadOn = (worker: ModelWorker): Promise<unknown> =>
      Promise.all([workers > 1 && worker.call('confine', { cores }), worker.call('load', model)])
    this.#startCopies(workers, loadOn)
    await loadOn(this.#workers[0])
    this.#trained = { model: { ...model, device: 'cpu' }, isDivisible: inParallel }
  }

  async propose({ sets, ...options }: In<'propose'>, onReport = ignore): Promise<Out<'propose'>> {
    const [trained, chunks] = [this.#trained, Math.ceil(sets.length / chunkSize)]
    const { workers, cores } = crewToPropose(this.#pool, sets.length, this.#reflexes)
    if (!trained?.isDivisible || (workers === 1 && this.#workers.length === 1))
      return this.call('propose', { sets, ...options }, onReport)

    // Each worker takes the next chunk when it is free, and nobody waits for one that is still loading.
    const ranked: Out<'propose'>[] = []
    const allTaken = Promise.withResolvers<void>()
    const progress = new ChunkProgress(sets.length)
    let taken = 0
    const proposeOn = async (worker: ModelWorker, chunk: number): Promise<void> => {
      const some = sets.slice(chunk * chunkSize, (chunk + 1) * chunkSize)
      progress.begin(chunk, some.length)
      ranked[chunk] = await worker.call('propose', { ...options, sets: some })
      onReport({ kind: 'progress', fraction: progress.end(chunk) })
    }
    await Promise.all(
      this.#hire(workers).map(async (worker, place) => {
        const confined = worker.call('confine', { cores })
        const loaded = place > 0 && this.#copy(worker, () => worker.call('load', trained.model))
        try {
          await Promise.race([Promise.all([confined, loaded]), allTaken.promise])
          while (taken < chunks) await proposeOn(worker, taken++)
          allTaken.resolve()
        } catch (error) {
          if (place === 0 || !(error instanceof Crashed)) throw error
        }
      }),
    )
    // A copy that crashes must not cost the training, so the first worker makes up for it.
    for (let chunk = 0; chunk < chunks; chunk++) if (!ranked[chunk]) await proposeOn(this.#workers[0], chunk)
    return ranked.flat()
  }

  /** Asks the model that was trained last. */
  async call<Name extends ModelTask>(task: Name, input: In<Name>, onReport = ignore): Promise<Out<Name>> {
    try {
      return await this.#workers[0].call(task, input, onReport)
    } catch (error) {
      if (!this.#trained) throw error
      this.#leaveCard(error, onReport)
      await this.#workers[0].call('load', this.#trained.model)
      return this.#workers[0].call(task, input, onReport)
    }
  }

  async #attempt(order: In<'train'>, asked: number, onReport: OnReport): Promise<Out<'train'>> {
    const [leader] = this.#workers
    const { workers } = this.#pool.crewFor(this.#pool.cores, this.#reflexes)
    if (workers === 1 || !isDivisible(order.settings)) return leader.call('train', order, onReport)
    const { device, parts } = await leader.call('divide', { ...order, workers }, onReport)
    // A card that has only lost the race is not to blame for what follows.
    this.#device = device
    const placed = { ...order, settings: { ...order.settings, device } }
    if (parts === null) return leader.call('train', placed, onReport)
    const crew = this.#pool.crewFor(parts, this.#reflexes)
    const size = crew.workers
    const rounds = Math.ceil(parts / size)
    // The leader's parts draw the curve.
    const trained = await this.#share(crew, parts, onReport, (worker, part, follow) =>
      worker.call('trainPart', { ...placed, part }, (report) => {
        if (report.kind === 'curve') {
          const fraction = (part / size + report.point.fraction) / rounds
          if (worker === leader) follow({ ...report, point: { ...report.point, fraction } })
        } else if (report.kind !== 'note' || part === 0) follow(report)
      }),
    )
    const { system } = order.settings
    const weights = await leader.call('merge', { system, parts: trained })
    await this.load({ system, weights, device }, asked)
    return { weights, device }
  }

  /** Deals the parts out among a crew, and reports their joint progress. */
  async #share<Value>(
    { workers: size, cores }: Crew,
    parts: number,
    onReport: OnReport,
    work: (worker: ModelWorker, part: number, follow: OnReport) => Promise<Value>,
  ): Promise<Value[]> {
    const fractions = Array<number>(parts).fill(0)
    const advance = (part: number, fraction: number): void => {
      fractions[part] = fraction
      onReport({ kind: 'progress', fraction: mean(fractions) })
    }
    const results: Value[] = []
    await Promise.all(
      this.#hire(size).map(async (worker, first) => {
        await worker.call('confine', { cores })
        for (let part = first; part < parts; part += size) {
          results[part] = await work(worker, part, (report) =>
            report.kind === 'progress' ? advance(part, report.fraction) : onReport(report),
          )
          advance(part, 1)
        }
      }),
    )
    return results
  }

  #hire(count: number): ModelWorker[] {
    while (this.#workers.length < count) this.#workers.push(this.#pool.start('models', this.#signal))
    return this.#workers.slice(0, count)
  }

  /** Has all of so many workers but the first get the model, without waiting for them. */
  #startCopies(workers: number, give: (worker: ModelWorker) => Promise<unknown>): void {
    for (const worker of this.#hire(workers).slice(1)) void this.#copy(worker, () => give(worker))
  }

  /** Gives a worker the model, unless it has it. A failure matters only to whoever waits for that. */
  #copy(worker: ModelWorker, give: () => Promise<unknown>): Promise<unknown> {
    const copy = this.#copies.get(worker) ?? give()
    this.#copies.set(worker, copy)
    copy.catch(() => undefined)
    return copy
  }

  /** Replaces the first worker, or throws the error again if no card is to blame. */
  #leaveCard(error: unknown, onReport: OnReport): void {
    if (this.#signal.aborted) throw new Cancelled()
    if (this.#device === 'cpu' || (error instanceof UserError && !(error instanceof Crashed))) throw error
    const cause = error instanceof Crashed ? 'it stopped without warning' : messageOf(error).split('\n')[0]
    onReport({
      kind: 'note',
      message: `Work on ${deviceNames[this.#device]}, failed (${cause}). It goes on with the CPU.`,
    })
    this.#device = 'cpu'
    this.#workers[0].stop()
    this.#workers[0] = this.#pool.start('models', this.#signal)
  }
}

/** For a model that has learned from so many `reflexes`. Chunks are not taken in rounds, so each core that can have one gets a worker. */
export function crewToPropose(pool: WorkerPool, sets: number, reflexes: number): Crew {
  return pool.crewFor(Math.min(Math.ceil(sets / chunkSize) - headStart, pool.cores), reflexes)
}
