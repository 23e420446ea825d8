import { Mutex } from 'async-mutex'
import { Cancelled, type Result, unwrap, UserError } from '../../core/errors.ts'
import { declaredTones } from '../../core/tones/declared.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import type { Message, Spawn } from './protocol.ts'
import type { Input, Output, Service, Task } from './services.ts'

/** Thrown by every call to a worker whose process has ended of itself. */
export class Crashed extends UserError {
  constructor(service: Service) {
    const [what, remedy] = service === 'models' ? ['model', ' or choose a lower effort'] : ['work', '']
    super(
      `The ${what} stopped unexpectedly, perhaps for lack of memory. The project is unchanged. ` +
        `Close other programs${remedy}, then try again.`,
    )
  }
}

/** A worker, seen from its parent. It takes one call at a time. Once it has ended, for any reason, all calls fail. */
export class Worker<Of extends Service> {
  readonly #service: Of
  readonly #child: ReturnType<Spawn>
  readonly #tones = declaredTones()
  readonly #lock = new Mutex()
  readonly #ended = new AbortController()
  #listener: ((message: Message) => void) | undefined

  /** It stops when `signal` aborts. */
  constructor(spawn: Spawn, service: Of, signal?: AbortSignal) {
    if (signal?.aborted) throw new Cancelled()
    this.#service = service
    this.#child = spawn(
      {
        message: (message) => this.#listener?.(message),
        exit: () => this.#ended.abort(new Crashed(service)),
      },
      service,
    )
    signal?.addEventListener('abort', () => this.stop(), { signal: this.#ended.signal })
  }

  get alive(): boolean {
    return !this.#ended.signal.aborted
  }

  /** Whether it can take new work. All that it keeps rests on the tones that it began with, so it stops if those have changed. */
  staysOn(): boolean {
    if (this.#tones.join(' ') !== declaredTones().join(' ')) this.stop()
    return this.alive
  }

  call<Name extends Task<Of>>(
    task: Name,
    input: Input<Of, Name>,
    onReport?: OnReport,
  ): Promise<Output<Of, Name>> {
    return this.#lock.runExclusive(async () => {
      const { signal } = this.#ended
      signal.throwIfAborted()
      const { promise, resolve, reject } = Promise.withResolvers<Result>()
      signal.onabort = () => reject(signal.reason)
      this.#listener = (message) => ('ok' in message ? resolve(message) : onReport?.(message))
      this.#child.send({ service: this.#service, task, input, tones: this.#tones })
      return unwrap(await promise) as Output<Of, Name>
    })
  }

  stop(): void {
    if (!this.alive) return
    this.#ended.abort(new Cancelled())
    this.#child.kill()
  }
}
