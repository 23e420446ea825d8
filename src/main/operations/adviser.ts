import type { Spawn } from '../jobs/protocol.ts'
import { Runner } from '../jobs/runner.ts'
import { weightsOf } from '../project/models.ts'
import type { Project } from '../project/project.ts'

/** Keeps one of a project's models loaded in a child process, to answer quickly during review. */
export class Adviser {
  readonly #project: Project
  readonly #spawn: Spawn
  #held: { model: number; runner: Runner; ready: Promise<Runner> } | null = null

  constructor(project: Project, spawn: Spawn) {
    this.#project = project
    this.#spawn = spawn
  }

  /** A worker with this model loaded. One that has crashed is replaced. */
  runner(model: number): Promise<Runner> {
    if (this.#held?.model !== model || !this.#held.runner.alive) {
      this.stop()
      const runner = new Runner(this.#spawn)
      this.#held = { model, runner, ready: this.#load(runner, model) }
    }
    return this.#held.ready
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
