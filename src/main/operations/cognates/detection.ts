import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import type { Parts } from '../../../core/cognates/wordlist.ts'
import type { FindingView } from '../../../shared/cognates/contract.ts'
import { findingDismissalTest } from '../../project/dismissals.ts'
import { lawTexts } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { wordlistOf } from '../../project/queries/wordlist.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import type { Input, Output, Task } from '../../workers/services.ts'
import type { Worker } from '../../workers/worker.ts'

type Question = Exclude<Task<'cognates'>, 'update'>
type Asked<Name extends Question> = undefined extends Input<'cognates', Name> ? [] : [Input<'cognates', Name>]
type Material = Omit<Input<'cognates', 'update'>, 'parts'>

/** Where a wordlist comes from. */
export interface WordlistSource {
  pool: WorkerPool
  closing?: AbortSignal
  /** Null if it is still at the revision that is `known`. */
  read(known: number | null): Promise<(Material & { revision: number }) | null>
}

/** The cognate detector of a wordlist, in a worker. It starts at the first question, and catches up before each. */
export class Detection {
  onProgress: ((fraction: number) => void) | undefined
  readonly #source: WordlistSource
  readonly #lock = new Mutex()
  #parts: Parts = 'auto'
  #worker: Worker<'cognates'> | undefined
  #revision: number | null = null

  constructor(source: WordlistSource) {
    this.#source = source
  }

  /** Work that holds the project's lock must not wait for this. */
  ask<Name extends Question>(question: Name, ...[input]: Asked<Name>): Promise<Output<'cognates', Name>> {
    return this.#lock.runExclusive(async () => {
      if (!this.#worker?.staysOn()) {
        this.#worker = this.#source.pool.start('cognates', this.#source.closing)
        this.#revision = null
      }
      const news = await this.#source.read(this.#revision)
      if (news) {
        await this.#worker.call('update', { ...news, parts: this.#parts }, (report) => {
          if (report.kind === 'progress') this.onProgress?.(report.fraction)
        })
        this.#revision = news.revision
      }
      return this.#worker.call(question, input as Input<'cognates', Name>)
    })
  }

  /** The question under way throws `Cancelled`, and the next starts anew. */
  cancel(): void {
    this.#worker?.stop()
  }

  compare(parts: Parts): Promise<void> {
    return this.#lock.runExclusive(() => {
      if (parts !== this.#parts) this.cancel()
      this.#parts = parts
    })
  }
}

export const detectionOf = cached(
  (project: Project) =>
    new Detection({
      pool: project.pool,
      closing: project.closing,
      read: (known) =>
        project.read(async (sql) => {
          const revision = sql.revisions.latest
          if (revision === known) return null
          const family = familyOf(sql)
          const node = family.nodeAt(family.target)
          return { revision, wordlist: await wordlistOf(sql), laws: { node, texts: lawTexts(sql, node) } }
        }),
    }),
)

/** What looks wrong among the project's sets, but for what the linguist has dismissed. */
export async function findingsOf(project: Project): Promise<FindingView[]> {
  const found = await detectionOf(project).ask('findings')
  return project.read(async (sql) => {
    const isDismissed = findingDismissalTest(sql)
    const open: FindingView[] = []
    await sql.each(found, (view) => isDismissed(view.finding) || open.push(view))
    return open
  })
}
