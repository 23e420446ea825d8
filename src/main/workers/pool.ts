import { availableParallelism, totalmem } from 'node:os'
import { Cancelled } from '../../core/errors.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import type { Spawn } from './protocol.ts'
import type { Input, Output, Service, Task } from './services.ts'
import { Worker } from './worker.ts'

/** What a worker with a model takes, in bytes: some in any case, and more for each reflex that the model has learned. */
const workerMemory = { base: 450e6, perReflex: 5e3 }

/** The workers of one job take no more than this share of the computer's memory. */
const memoryShare = 0.5

/** How many workers share a job, and how many cores each has. */
export interface Crew {
  workers: number
  cores: number
}

/** How long an idle worker waits for another task, in milliseconds. */
const idleTime = 5000

/** Starts all workers. */
export class WorkerPool {
  readonly cores: number
  readonly #memory: number
  readonly #spawn: Spawn
  readonly #idle: { [Of in Service]?: { worker: Worker<Of>; timer: NodeJS.Timeout } } = {}

  constructor(
    spawn: Spawn,
    cores = availableParallelism(),
    memory = Math.min(totalmem(), process.constrainedMemory() || Infinity),
  ) {
    this.#memory = memory
    this.#spawn = spawn
    this.cores = cores
  }

  /** The fewest workers that get through so many equal parts in the fewest rounds. The cores left over become threads. */
  crewFor(parts: number, reflexes: number): Crew {
    const fitting = (memoryShare * this.#memory) / (workerMemory.base + workerMemory.perReflex * reflexes)
    const most = Math.max(1, Math.floor(Math.min(parts, this.cores, fitting)))
    const workers = parts > most ? Math.ceil(parts / Math.ceil(parts / most)) : most
    return { workers, cores: Math.floor(this.cores / workers) }
  }

  /** A worker of the caller's own, which keeps its state from call to call until it is stopped or `signal` aborts. */
  start<Of extends Service>(service: Of, signal?: AbortSignal): Worker<Of> {
    return new Worker(this.#spawn, service, signal)
  }

  /** Runs a task that needs no state and leaves none, on a worker that is idle or new. */
  async run<Of extends Service, Name extends Task<Of>>(
    service: Of,
    task: Name,
    input: Input<Of, Name>,
    signal?: AbortSignal,
    onReport?: OnReport,
  ): Promise<Output<Of, Name>> {
    if (signal?.aborted) throw new Cancelled()
    const idle: { [Key in Of]?: { worker: Worker<Key>; timer: NodeJS.Timeout } } = this.#idle
    const spare = idle[service]
    delete idle[service]
    clearTimeout(spare?.timer)
    const worker = spare?.worker.staysOn() ? spare.worker : this.start(service)
    const stop = (): void => worker.stop()
    signal?.addEventListener('abort', stop)
    try {
      return await worker.call(task, input, onReport)
    } finally {
      signal?.removeEventListener('abort', stop)
      if (idle[service]?.worker.alive) stop()
      else idle[service] = { worker, timer: setTimeout(stop, idleTime).unref() }
    }
  }
}
