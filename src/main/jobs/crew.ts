import { chunkSize } from '../models/propose.ts'
import type { Report, Spawn, TaskInput, TaskOutput } from './protocol.ts'
import { Cancelled, Runner } from './runner.ts'

/** Each worker takes some hundred megabytes. */
const mostWorkers = 8

/** A worker takes about as long to load a model as to propose for one chunk, and so it gets at least this many. */
const fewestChunks = 3

/**
 * Shares a job among workers, one for each core. Small networks gain little from a second thread, and the counting
 * model nothing, but parts that are independent run side by side at nearly full speed.
 */
export class Crew {
  readonly #spawn: Spawn
  readonly #cores: number
  readonly #helpers = new Set<Runner>()
  #isStopped = false

  constructor(spawn: Spawn, cores: number) {
    this.#spawn = spawn
    this.#cores = cores
  }

  /** How many workers so many parts would keep busy. */
  sizeFor(parts: number): number {
    return Math.max(1, Math.min(Math.floor(parts), this.#cores, mostWorkers))
  }

  /** Trains the parts of a model on the CPU, and leaves the whole with `leader`, whose parts draw the curve. */
  async train(
    leader: Runner,
    order: TaskInput<'train'>,
    parts: number,
    onReport: (report: Report) => void,
  ): Promise<TaskOutput<'train'>> {
    const size = this.sizeFor(parts)
    const rounds = Math.ceil(parts / size)
    const trained = await this.#share(leader, size, parts, onReport, (runner, part, follow) =>
      runner.call('train', { ...order, part }, (report) => {
        if (report.kind === 'curve') {
          const fraction = (part / size + report.point.fraction) / rounds
          if (runner === leader) follow({ ...report, point: { ...report.point, fraction } })
        } else if (report.kind !== 'note' || part === 0) follow(report)
      }),
    )
    return leader.call('merge', {
      system: order.settings.system,
      parts: trained.map(({ weights }) => weights),
    })
  }

  /** Proposes with the model that `leader` holds, which is also given as `model` for the others to load. */
  async propose(
    leader: Runner,
    model: TaskInput<'load'>,
    { sets, ...options }: TaskInput<'propose'>,
    onReport: (report: Report) => void,
  ): Promise<TaskOutput<'propose'>> {
    const chunks = Math.ceil(sets.length / chunkSize)
    const size = this.sizeFor(chunks / fewestChunks)
    if (size === 1) return leader.call('propose', { sets, ...options }, onReport)
    const loaded = new Set<Runner>()
    const ranked = await this.#share(leader, size, chunks, onReport, async (runner, chunk) => {
      if (!loaded.has(runner)) await runner.call('load', model)
      loaded.add(runner)
      return runner.call('propose', {
        ...options,
        sets: sets.slice(chunk * chunkSize, (chunk + 1) * chunkSize),
      })
    })
    return ranked.flat()
  }

  stop(): void {
    this.#isStopped = true
    for (const helper of this.#helpers) helper.stop()
  }

  /** Deals the parts out in turn, and reports their joint progress. */
  async #share<Result>(
    leader: Runner,
    size: number,
    parts: number,
    onReport: (report: Report) => void,
    work: (runner: Runner, part: number, follow: (report: Report) => void) => Promise<Result>,
  ): Promise<Result[]> {
    if (this.#isStopped) throw new Cancelled()
    while (this.#helpers.size < size - 1) this.#helpers.add(new Runner(this.#spawn))
    const fractions = Array<number>(parts).fill(0)
    const advance = (part: number, fraction: number): void => {
      fractions[part] = fraction
      onReport({ kind: 'progress', fraction: fractions.reduce((sum, each) => sum + each) / parts })
    }
    const results: Result[] = []
    await Promise.all(
      [leader, ...this.#helpers].slice(0, size).map(async (runner, first) => {
        await runner.call('confine', { cores: Math.floor(this.#cores / size) })
        for (let part = first; part < parts; part += size) {
          results[part] = await work(runner, part, (report) =>
            report.kind === 'progress' ? advance(part, report.fraction) : onReport(report),
          )
          advance(part, 1)
        }
      }),
    )
    return results
  }
}
