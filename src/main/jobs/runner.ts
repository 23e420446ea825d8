import { UserError } from '../../core/errors.ts'
import type { Child, Report, Response, Spawn, TaskInput, TaskName, TaskOutput } from './protocol.ts'

/** Thrown by every call to a runner that has been stopped. */
export class Cancelled extends UserError {
  constructor() {
    super('Cancelled. The project is unchanged.')
  }
}

/** Thrown by every call to a runner whose process has ended of itself. */
export class Crashed extends UserError {
  constructor() {
    super(
      'The model stopped unexpectedly, perhaps for lack of memory. The project is unchanged. ' +
        'Close other programs or choose a lower effort, then try again.',
    )
  }
}

/** A worker process, seen from its parent. Calls take turns. Once it has ended, for any reason, all calls fail. */
export class Runner {
  readonly #child: Child
  #ended: UserError | null = null
  #listener: ((response: Response | UserError) => void) | null = null
  #turn: Promise<unknown> = Promise.resolve()

  constructor(spawn: Spawn) {
    this.#child = spawn({
      message: (response) => this.#listener?.(response),
      exit: () => this.#end(new Crashed()),
    })
  }

  get alive(): boolean {
    return this.#ended === null
  }

  call<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    onReport: (report: Report) => void = () => undefined,
  ): Promise<TaskOutput<Name>> {
    const run = (): Promise<TaskOutput<Name>> =>
      new Promise((resolve, reject) => {
        if (this.#ended) return reject(this.#ended)
        this.#listener = (response) => {
          if (response instanceof UserError) reject(response)
          else if (response.kind === 'result') resolve(response.output as TaskOutput<Name>)
          else if (response.kind === 'failure')
            reject(new (response.forUser ? UserError : Error)(response.message))
          else onReport(response)
        }
        this.#child.send({ task, input })
      })
    const result = this.#turn.then(run)
    this.#turn = result.catch(() => undefined)
    return result
  }

  stop(): void {
    if (!this.alive) return
    this.#end(new Cancelled())
    this.#child.kill()
  }

  #end(reason: UserError): void {
    this.#ended ??= reason
    this.#listener?.(this.#ended)
  }
}
