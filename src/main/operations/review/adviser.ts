import type { Spawn } from '../../jobs/protocol.ts'
import { Runner } from '../../jobs/runner.ts'
import { type CurrentModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'

/** Keeps one of a project's models loaded in a child process, to answer quickly during review. */
export class Adviser {
  readonly #project: Project
  readonly #spawn: Spawn
  #held: { version: string; runner: Runner; ready: Promise<Runner> } | null = null

  constructor(project: Project, spawn: Spawn) {
    this.#project = project
    this.#spawn = spawn
  }

  /** A worker with this model loaded. One that has crashed is replaced. */
  runner({ id, created }: CurrentModel): Promise<Runner> {
    const version = `${id} ${created}`
    if (this.#held?.version === version && this.#held.runner.alive) return this.#held.ready
    const runner = this.#held?.runner.alive ? this.#held.runner : new Runner(this.#spawn)
    const held = { version, runner, ready: this.#load(runner, id) }
    // Weights that are missing from the cache may be back by the next request.
    held.ready.catch(() => (held.version = ''))
    this.#held = held
    return held.ready
  }

  stop(): void {
    this.#held?.runner.stop()
    this.#held = null
  }

  async #load(runner: Runner, model: number): Promise<Runner> {
    const saved = await this.#project.read((sql) => weightsOf(sql, model))
    await runner.call('load', { ...saved, device: 'cpu' })
    return runner
  }
}
