import { statSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { messageOf } from '../../../core/errors.ts'
import type { ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import type { Reading } from '../../formats/reading.ts'

/** A file or folder, or pasted cells, for which `path` is only a name. */
export interface Source {
  path: string
  text?: string
}

/** If the source could not be read, `table` has its bare cells, where it has any. */
export type ReadOutcome = { reading: Reading } | { problem: string; table: TablePreview | null }

/** Reads one source in a thread, and keeps the latest reading for as long as the options and the file stay the same. */
export class SourceReader {
  readonly source: Source
  readonly #script: string
  #latest: { key: string; worker: Worker; outcome: Promise<ReadOutcome> } | null = null

  /** `script` is the path of reading-thread.ts as built. */
  constructor(source: Source, script: string) {
    this.source = source
    this.#script = script
  }

  read(options: ReadOptions): Promise<ReadOutcome> {
    const { source } = this
    const saved = source.text === undefined && statSync(source.path, { throwIfNoEntry: false })?.mtimeMs
    const key = JSON.stringify([options, saved])
    if (this.#latest?.key === key) return this.#latest.outcome
    this.stop()
    const worker = new Worker(this.#script, { workerData: { source, options } })
    const outcome = new Promise<ReadOutcome>((resolve) => {
      const fail = (cause: string): void =>
        resolve({ problem: `Reading ${source.path} stopped: ${cause}`, table: null })
      worker
        .once('message', resolve)
        .once('error', (error) => fail(messageOf(error)))
        .once('exit', () => fail('it was cancelled.'))
    })
    this.#latest = { key, worker, outcome }
    return outcome
  }

  /** Ends a reading that is under way, and forgets the last one. */
  stop(): void {
    void this.#latest?.worker.terminate()
    this.#latest = null
  }
}
