import { Cancelled, messageOf, UserError } from '../../core/errors.ts'
import { mean } from '../../core/math/numbers.ts'
import type { Device } from '../../core/training/settings.ts'
import { deviceNames } from '../../shared/training/devices.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import { cardsFor } from '../graph/cards.ts'
import { chunkSize } from '../models/propose.ts'
import type { WorkerPool } from './pool.ts'
import type { Input, Output, Task } from './services.ts'
import { isDivisible } from './systems.ts'
import { Crashed, type Worker } from './worker.ts'

type ModelTask = Task<'models'>
type In<Name extends ModelTask> = Input<'models', Name>
type Out<Name extends ModelTask> = Output<'models', Name>
export type ModelWorker = Worker<'models'>

/** A worker takes about as long to load a model as to propose for one chunk, and so it gets at least this many. */
const fewestChunks = 3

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

  async train(order: In<'train'>, onReport = ignore): Promise<Out<'train'>> {
    const checkpoints = new Map(order.checkpoints)
    const follow: OnReport = (report) => {
      if (report.kind === 'device' && report.device !== 'cpu') this.#device = report.device
      if (report.kind === 'checkpoint') checkpoints.set(report.name, report.state)
      onReport(report)
    }
    const first = cardsFor(order.settings.device).length > 0 ? { ...order, checkpoints } : order
    const trained = await this.#attempt(first, follow).catch((error: unknown) => {
      this.#leaveCard(error, onReport)
      return this.#attempt({ ...order, settings: { ...order.settings, device: 'cpu' }, checkpoints }, follow)
    })
    const { system, predictor } = order.settings
    this.#trained = {
      model: { system, predictor, weights: trained.weights, device: 'cpu' },
      isDivisible: isDivisible(order.settings) && trained.device === 'cpu',
    }
    return trained
  }

  async propose({ sets, ...options }: In<'propose'>, onReport = ignore): Promise<Out<'propose'>> {
    const [trained, chunks] = [this.#trained, Math.ceil(sets.length / chunkSize)]
    const size = this.#pool.sizeFor(chunks / fewestChunks)
    if (size === 1 || !trained?.isDivisible) return this.call('propose', { sets, ...options }, onReport)
    const ranked = await this.#share(size, chunks, onReport, async (worker, chunk) => {
      if (chunk < size) await worker.call('load', trained.model)
      return worker.call('propose', {
        ...options,
        sets: sets.slice(chunk * chunkSize, (chunk + 1) * chunkSize),
      })
    })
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

  async #attempt(order: In<'train'>, onReport: OnReport): Promise<Out<'train'>> {
    const [leader] = this.#workers
    const workers = this.#pool.sizeFor(Infinity)
    if (workers === 1 || !isDivisible(order.settings)) return leader.call('train', order, onReport)
    const { device, parts } = await leader.call('divide', { ...order, workers }, onReport)
    // A card that has only lost the race is not to blame for what follows.
    this.#device = device
    const placed = { ...order, settings: { ...order.settings, device } }
    if (parts === 1) return leader.call('train', placed, onReport)
    const size = this.#pool.sizeFor(parts)
    const rounds = Math.ceil(parts / size)
    // The leader's parts draw the curve.
    const trained = await this.#share(size, parts, onReport, (worker, part, follow) =>
      worker.call('train', { ...placed, part }, (report) => {
        if (report.kind === 'curve') {
          const fraction = (part / size + report.point.fraction) / rounds
          if (worker === leader) follow({ ...report, point: { ...report.point, fraction } })
        } else if (report.kind !== 'note' || part === 0) follow(report)
      }),
    )
    return leader.call('merge', {
      system: order.settings.system,
      parts: trained.map(({ weights }) => weights),
    })
  }

  /** Deals the parts out among `size` workers, and reports their joint progress. */
  async #share<Value>(
    size: number,
    parts: number,
    onReport: OnReport,
    work: (worker: ModelWorker, part: number, follow: OnReport) => Promise<Value>,
  ): Promise<Value[]> {
    while (this.#workers.length < size) this.#workers.push(this.#pool.start('models', this.#signal))
    const fractions = Array<number>(parts).fill(0)
    const advance = (part: number, fraction: number): void => {
      fractions[part] = fraction
      onReport({ kind: 'progress', fraction: mean(fractions) })
    }
    const results: Value[] = []
    await Promise.all(
      this.#workers.slice(0, size).map(async (worker, first) => {
        await worker.call('confine', { cores: Math.floor(this.#pool.cores / size) })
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
