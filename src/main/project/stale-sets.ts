import type { Sql } from './sql.ts'

const batchSize = 256

/** For a result that is kept set by set: which sets it has yet to take in. At first that is all of them. */
export class StaleSets {
  readonly #known = new Set<number>()
  readonly #waiting = new Set<number>()
  #revision = -1

  /** Makes all of them stale again. */
  reset(): void {
    this.#revision = -1
  }

  /** Some that are new, changed or gone since they were last taken. None when all are up to date. */
  take(sql: Sql): number[] {
    const changed = sql.revisions.setsSince(this.#revision)
    for (const set of changed ?? [...this.#known, ...sql.column<number>('SELECT id FROM sets')])
      this.#waiting.add(set)
    this.#revision = sql.revisions.latest
    const batch = this.#waiting.values().take(batchSize).toArray()
    for (const set of batch) {
      this.#waiting.delete(set)
      this.#known.add(set)
    }
    return batch
  }
}
