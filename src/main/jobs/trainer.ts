import { availableParallelism } from 'node:os'
import { deviceNames } from '../../shared/training/devices.ts'
import { messageOf, UserError } from '../../core/errors.ts'
import type { Device } from '../../core/training/settings.ts'
import { cardsFor } from '../graph/cards.ts'
import { Crew } from './crew.ts'
import type { Report, Spawn, TaskInput, TaskName, TaskOutput } from './protocol.ts'
import { Cancelled, Crashed, Runner } from './runner.ts'
import { isDivisible } from './systems.ts'

export type Caller = Pick<Runner, 'call'>

/**
 * A worker that trains a model and then uses it, with a crew where that helps. If a graphics card fails, runs out of
 * memory or takes the process down, a new worker goes on with the CPU: from the last checkpoints, or from the trained
 * weights.
 */
class Trainer implements Caller {
  readonly #spawn: Spawn
  readonly #crew: Crew
  #runner: Runner
  /** The last card that the worker has touched, if any. */
  #device: Device = 'cpu'
  #trained: TaskInput<'load'> | null = null
  #crewCanPropose = false
  #isStopped = false

  constructor(spawn: Spawn, cores: number) {
    this.#spawn = spawn
    this.#crew = new Crew(spawn, cores)
    this.#runner = new Runner(spawn)
  }

  async call<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    onReport: (report: Report) => void = () => undefined,
  ): Promise<TaskOutput<Name>> {
    if (task === 'train')
      return (await this.#train(input as TaskInput<'train'>, onReport)) as TaskOutput<Name>
    if (task === 'load') this.#crewCanPropose = false
    if (task === 'propose' && this.#trained && this.#crewCanPropose) {
      const ranked = this.#crew.propose(this.#runner, this.#trained, input as TaskInput<'propose'>, onReport)
      return (await ranked) as TaskOutput<Name>
    }
    try {
      return await this.#runner.call(task, input, onReport)
    } catch (error) {
      if (!this.#trained) throw error
      this.#leaveCard(error, onReport)
      await this.#runner.call('load', this.#trained)
      return this.#runner.call(task, input, onReport)
    }
  }

  stop(): void {
    this.#isStopped = true
    this.#crew.stop()
    this.#runner.stop()
  }

  async #train(order: TaskInput<'train'>, onReport: (report: Report) => void): Promise<TaskOutput<'train'>> {
    const checkpoints = new Map(order.checkpoints)
    const follow = (report: Report): void => {
      if (report.kind === 'device' && report.device !== 'cpu') this.#device = report.device
      if (report.kind === 'checkpoint') checkpoints.set(report.name, report.state)
      onReport(report)
    }
    const first = cardsFor(order.settings.device).length > 0 ? { ...order, checkpoints } : order
    const trained = await this.#attempt(first, follow).catch((error: unknown) => {
      this.#leaveCard(error, onReport)
      const settings = { ...order.settings, device: 'cpu' } as const
      return this.#attempt({ ...order, settings, checkpoints }, follow)
    })
    const { system, predictor } = order.settings
    this.#trained = { system, predictor, weights: trained.weights, device: 'cpu' }
    this.#crewCanPropose = isDivisible(order.settings) && trained.device === 'cpu'
    return trained
  }

  async #attempt(order: TaskInput<'train'>, follow: (report: Report) => void): Promise<TaskOutput<'train'>> {
    const workers = this.#crew.sizeFor(Infinity)
    if (workers === 1 || !isDivisible(order.settings)) return this.#runner.call('train', order, follow)
    const { device, parts } = await this.#runner.call('divide', { ...order, workers }, follow)
    // A card that has only lost the race is not to blame for what follows.
    this.#device = device
    const placed = { ...order, settings: { ...order.settings, device } }
    return parts > 1
      ? this.#crew.train(this.#runner, placed, parts, follow)
      : this.#runner.call('train', placed, follow)
  }

  /** Replaces the worker, or throws the error again if no card is to blame. */
  #leaveCard(error: unknown, onReport: (report: Report) => void): void {
    if (this.#isStopped) throw new Cancelled()
    if (this.#device === 'cpu' || (error instanceof UserError && !(error instanceof Crashed))) throw error
    const cause = error instanceof Crashed ? 'it stopped without warning' : messageOf(error).split('\n')[0]
    onReport({
      kind: 'note',
      message: `Work on ${deviceNames[this.#device]}, failed (${cause}). It goes on with the CPU.`,
    })
    this.#device = 'cpu'
    this.#runner.stop()
    this.#runner = new Runner(this.#spawn)
  }
}

/** Runs `work` with a worker of its own, which ends with it or when `signal` aborts. */
export async function withRunner<Result>(
  spawn: Spawn,
  signal: AbortSignal | undefined,
  work: (runner: Caller) => Promise<Result>,
  cores = availableParallelism(),
): Promise<Result> {
  if (signal?.aborted) throw new Cancelled()
  const trainer = new Trainer(spawn, cores)
  const stop = (): void => trainer.stop()
  signal?.addEventListener('abort', stop)
  try {
    return await work(trainer)
  } finally {
    signal?.removeEventListener('abort', stop)
    stop()
  }
}
