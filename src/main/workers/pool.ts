import { availableParallelism } from 'node:os'
import { Cancelled } from '../../core/errors.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import type { Spawn } from './protocol.ts'
import type { Input, Output, Service, Task } from './services.ts'
import { Worker } from './worker.ts'

/** Each worker of a training takes some hundred megabytes. */
const mostShared = 8

/** How long an idle worker waits for another task, in milliseconds. */
const idleTime = 5000

/** Starts all workers. */
export class WorkerPool {
  readonly cores: number
  readonly #spawn: Spawn
  readonly #idle: { [Of in Service]?: { worker: Worker<Of>; timer: NodeJS.Timeout } } = {}

  constructor(spawn: Spawn, cores = availableParallelism()) {
    this.#spawn = spawn
    this.cores = cores
  }

  /** How many workers so many independent parts would keep busy. */
  sizeFor(parts: number): number {
    return Math.max(1, Math.min(Math.floor(parts), this.cores, mostShared))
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
