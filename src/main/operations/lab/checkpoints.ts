import type { RunRecord } from '../../../shared/lab/contract.ts'
import { saveCheckpoint, saveRecord } from '../../project/lab/runs.ts'
import type { Project } from '../../project/project.ts'

/** Checkpoints are large, so the project takes them no more often than this, in milliseconds. */
const writeInterval = 30_000

/** Holds a run's newest checkpoints, and now and then writes them to the project with its record. */
export class CheckpointKeeper {
  readonly #project: Project
  readonly #run: number
  readonly #record: () => RunRecord
  #unwritten = new Map<string, Uint8Array>()
  #writtenAt = -Infinity

  constructor(project: Project, run: number, record: () => RunRecord) {
    this.#project = project
    this.#run = run
    this.#record = record
  }

  keep(name: string, state: Uint8Array): void {
    this.#unwritten.set(name, state)
    // Training goes on after a failure here. A lasting one is reported when the run ends or pauses.
    if (performance.now() - this.#writtenAt >= writeInterval) this.write().catch(() => undefined)
  }

  write(): Promise<void> {
    const states = this.#unwritten
    this.#unwritten = new Map()
    this.#writtenAt = performance.now()
    return this.#project.store((sql) => {
      for (const [name, state] of states) saveCheckpoint(sql, this.#run, name, state)
      saveRecord(sql, this.#run, this.#record())
    })
  }
}
