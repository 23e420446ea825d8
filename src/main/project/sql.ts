import type { Database, Statement } from 'better-sqlite3'
import { TableRevisions } from './table-revisions.ts'

/** An open project's tables. Statements are prepared once, and users' text reaches them only as parameters. */
export class Sql {
  readonly revisions = new TableRevisions()
  readonly #database: Database
  readonly #statements = new Map<string, Statement>()
  #pausedAt = 0

  constructor(database: Database) {
    this.#database = database
  }

  all<Row>(query: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(query)
      .pluck(false)
      .all(...parameters) as Row[]
  }

  get<Row>(query: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepared(query)
      .pluck(false)
      .get(...parameters) as Row | undefined
  }

  /** The first column of every row. */
  column<Value>(query: string, ...parameters: unknown[]): Value[] {
    return this.#prepared(query)
      .pluck()
      .all(...parameters) as Value[]
  }

  /** The first column of the first row. */
  value<Value>(query: string, ...parameters: unknown[]): Value | undefined {
    return this.#prepared(query)
      .pluck()
      .get(...parameters) as Value | undefined
  }

  /** Answers with the number of rows changed. */
  run(statement: string, ...parameters: unknown[]): number {
    return this.#prepared(statement).run(...parameters).changes
  }

  /** Answers with the id of the new row. */
  insert(statement: string, ...parameters: unknown[]): number {
    return Number(this.#prepared(statement).run(...parameters).lastInsertRowid)
  }

  /** Lets the process attend to its window, if it has not for a while. For long reads and writes. */
  async pause(): Promise<void> {
    if (performance.now() - this.#pausedAt < 25) return
    // Electron wakes its event loop for the global function, but not for that of `timers/promises`.
    await new Promise((resolve) => setImmediate(resolve))
    this.#pausedAt = performance.now()
  }

  /** Visits every item, with pauses. */
  async each<Item>(items: Iterable<Item>, visit: (item: Item, index: number) => void): Promise<void> {
    let index = 0
    for (const item of items) {
      visit(item, index++)
      if (index % 64 === 0) await this.pause()
    }
  }

  #prepared(source: string): Statement {
    let statement = this.#statements.get(source)
    if (!statement) this.#statements.set(source, (statement = this.#database.prepare(source)))
    return statement
  }
}

/** For `WHERE id IN ${inList}`, with `JSON.stringify(ids)` as the parameter. */
export const inList = '(SELECT value FROM json_each(?))'

/** Segments as they are stored. */
export function packed(segments: readonly string[]): string {
  return segments.join(' ')
}

export function unpacked(segments: string): string[] {
  return segments === '' ? [] : segments.split(' ')
}
