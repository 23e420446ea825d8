import { randomUUID } from 'node:crypto'
import { renameSync, rmSync } from 'node:fs'
import type { Database } from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'
import { explained } from './failures.ts'
import { createFile, openFile } from './file.ts'
import { History } from './history.ts'
import { Sql } from './sql.ts'

type Work<Result> = (sql: Sql) => Result | Promise<Result>

/** The tables as the current transcription shows them, for queries. */
const views = `
CREATE TEMP VIEW entries AS
  SELECT forms.*, transcripts.text, transcripts.segments FROM forms
  JOIN transcripts ON form_id = forms.id AND transcription_id = (SELECT transcription_id FROM project);
CREATE TEMP VIEW members AS
  SELECT memberships.*, language_id, text, segments, gloss, source, note, loan, origin, origin_detail
  FROM memberships JOIN entries ON entries.id = form_id;
`

/**
 * An open project file, and the only way to its tables. Work takes turns, so a read never sees half a write,
 * even when that write pauses for the window's sake. Work must not wait for other work on the same project.
 */
export class Project {
  readonly path: string
  /** Rises with every write. */
  revision = 0
  readonly #database: Database
  readonly #sql: Sql
  readonly #history: History
  #turn: Promise<unknown> = Promise.resolve()

  private constructor(path: string, database: Database) {
    this.path = path
    this.#database = database
    this.#sql = new Sql(database)
    try {
      database.exec(views)
      this.#history = new History(database, this.#sql)
    } catch (error) {
      database.close()
      throw explained(error, path)
    }
  }

  static open(path: string): Project {
    return new Project(path, openFile(path))
  }

  static inMemory(): Project {
    return new Project(':memory:', createFile(':memory:'))
  }

  /** Makes a project at `path`. The file appears only once `fill` has succeeded. */
  static async create(path: string, fill?: (project: Project) => Promise<unknown>): Promise<Project> {
    const draft = `${path}.${randomUUID().slice(0, 8)}.part`
    try {
      const project = new Project(path, createFile(draft))
      try {
        await fill?.(project)
      } finally {
        await project.close()
      }
      renameSync(draft, path)
    } finally {
      rmSync(draft, { force: true })
    }
    return Project.open(path)
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#inTurn(() => work(this.#sql))
  }

  /** The one write path for the linguist's data: all of `work` or none, as one step of the history. */
  write<Result>(label: string, work: Work<Result>): Promise<Result> {
    return this.#transaction(() => this.#history.record(label, () => work(this.#sql)))
  }

  /** Writes to the tables outside the history: models and their proposals. */
  store<Result>(work: Work<Result>): Promise<Result> {
    return this.#transaction(() => work(this.#sql))
  }

  /** Answers with the label of the step, or null if there was none. So does `redo`. */
  undo(): Promise<string | null> {
    return this.#transaction(() => this.#history.travel('undo'))
  }

  redo(): Promise<string | null> {
    return this.#transaction(() => this.#history.travel('redo'))
  }

  async close(): Promise<void> {
    await (this.#turn = this.#turn.then(() => this.#database.close()))
  }

  #transaction<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      this.#database.exec('BEGIN IMMEDIATE')
      try {
        const result = await work()
        this.#database.exec('COMMIT')
        this.revision++
        return result
      } finally {
        if (this.#database.inTransaction) this.#database.exec('ROLLBACK')
      }
    })
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#turn.then(async () => {
      if (!this.#database.open) throw new UserError('The project has been closed.')
      try {
        return await work()
      } catch (error) {
        throw explained(error, this.path)
      }
    })
    this.#turn = result.catch(() => undefined)
    return result
  }
}
