import { statSync } from 'node:fs'
import { cached } from '../../../core/cache.ts'
import { Cancelled, userMessage } from '../../../core/errors.ts'
import type { PreviewOutcome } from '../../../shared/import/contract.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import type { Reading } from '../../formats/reading.ts'
import type { Offered } from '../../formats/service.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { previewOf } from './importing.ts'

/** Reads one source in a worker, and keeps the latest reading for as long as the options and the file stay the same. */
export class SourceReader {
  readonly source: Offered
  readonly #pool: WorkerPool
  #reading = new AbortController()

  constructor(source: Offered, pool: WorkerPool) {
    this.source = source
    this.#pool = pool
  }

  static readonly #read = cached(
    (reader: SourceReader, options: ReadOptions) => {
      reader.stop()
      return reader.#pool.run('formats', 'read', { source: reader.source, options }, reader.#reading.signal)
    },
    ({ source: { path, text } }, options) => [
      JSON.stringify(options),
      text === undefined && statSync(path, { throwIfNoEntry: false })?.mtimeMs,
    ],
  )

  read(options: ReadOptions): Promise<Reading> {
    return SourceReader.#read(this, options)
  }

  /** If the source cannot be read, it answers with the reason and the bare cells, where there are any. */
  async preview(options: ReadOptions): Promise<PreviewOutcome> {
    try {
      return { preview: previewOf(await this.read(options)) }
    } catch (error) {
      const cells = { source: this.source, options }
      const table =
        error instanceof Cancelled
          ? null
          : await this.#pool.run('formats', 'bareTable', cells, this.#reading.signal).catch(() => null)
      return { problem: userMessage(error), table }
    }
  }

  /** Ends a reading that is under way. */
  stop(): void {
    this.#reading.abort()
    this.#reading = new AbortController()
  }
}
