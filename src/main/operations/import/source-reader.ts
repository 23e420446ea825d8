import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { cached } from '../../../core/cache.ts'
import { UserError, userMessage } from '../../../core/errors.ts'
import type { PreviewOutcome } from '../../../shared/import/contract.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import type { Reading } from '../../formats/reading.ts'
import { type Attempt, type Memory, noMemory, type Offered } from '../../formats/recall.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { previewOf } from './importing.ts'

/** Reads one source in a worker, and keeps the latest reading for as long as the options and the file stay the same. */
export class SourceReader {
  readonly source: Offered
  readonly #pool: WorkerPool
  readonly #progress: (fraction: number) => void
  #reading = new AbortController()

  constructor(source: Offered, pool: WorkerPool, progress: (fraction: number) => void = () => {}) {
    this.source = source
    this.#pool = pool
    this.#progress = progress
  }

  static readonly #attempt = cached(
    (reader: SourceReader, options: ReadOptions, memory: Memory): Promise<Attempt> => {
      reader.stop()
      return reader.#pool.run(
        'formats',
        'read',
        { source: reader.source, options, memory },
        reader.#reading.signal,
        (report) => {
          if (report.kind === 'progress') reader.#progress(report.fraction)
        },
      )
    },
    (reader, options, memory) => [JSON.stringify([options, memory]), reader.edition],
  )

  /** Changes whenever the source is saved. For CLDF, that is any of the tables. */
  get edition(): string {
    const { path, text } = this.source
    const statOf = (file: string): ReturnType<typeof statSync> => statSync(file, { throwIfNoEntry: false })
    if (text !== undefined || !statOf(path)) return ''
    const folders = statOf(path)!.isDirectory()
      ? [path, join(path, 'cldf')]
      : /\.json$/i.test(path)
        ? [dirname(path)]
        : []
    const tables = folders
      .filter((folder) => statOf(folder)?.isDirectory())
      .flatMap((folder) =>
        readdirSync(folder)
          .filter((name) => /\.(csv|tsv|json|bib|zip|nwk)$/i.test(name))
          .map((name) => join(folder, name)),
      )
    return (folders.length > 0 ? tables : [path])
      .map((file) => `${statOf(file)?.mtimeMs}:${statOf(file)?.size}`)
      .join()
  }

  async read(options: ReadOptions): Promise<Reading> {
    const attempt = await SourceReader.#attempt(this, options, noMemory)
    if ('problem' in attempt) throw new UserError(attempt.problem)
    return attempt.reading
  }

  /** If the source cannot be read, it answers with the reason and the bare cells, where there are any. */
  async preview(options: ReadOptions, memory = noMemory): Promise<PreviewOutcome> {
    const { edition } = this
    const attempt = await SourceReader.#attempt(this, options, memory).catch((error): Attempt => ({
      options,
      problem: userMessage(error),
      table: null,
    }))
    if ('problem' in attempt) return { ...attempt, edition }
    const { reading, ...rest } = attempt
    return { ...rest, edition, preview: previewOf(reading) }
  }

  /** Ends a reading that is under way. */
  stop(): void {
    this.#reading.abort()
    this.#reading = new AbortController()
  }
}
