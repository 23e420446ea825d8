import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import type { Database } from 'better-sqlite3'
import { UserError } from '../../core/errors.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import { useTones } from '../../core/tones/declared.ts'
import { type BackupReason, restoreAdvice } from '../../shared/backups/contract.ts'
import type { Conflict } from '../../shared/workspace/contract.ts'
import { WorkerPool } from '../workers/pool.ts'
import { spawnInProcess } from '../workers/spawn.ts'
import { Backups, isRoutine } from './backups.ts'
import { discard, draftFor, tidyDrafts } from '../files/drafts.ts'
import { checkName, forSqlite } from '../files/names.ts'
import { publish } from './drafts.ts'
import { DamagedProject, explained, OpenElsewhere } from './failures.ts'
import { createFile, identityOf, openFile, type OpenFile, whyReadOnly } from './file.ts'
import { History } from './history.ts'
import { type Author, headOf } from './log/recording.ts'
import { startLog } from './log/start.ts'
import { Marker, openElsewhere } from './marker.ts'
import { chosenNode } from './queries/summary.ts'
import { views } from './queries/views.ts'
import { Sql } from './sql.ts'
import { Tenure } from './tenure.ts'
import { tonesOf } from './tones/tones.ts'

type Work<Result, Rest extends unknown[] = []> = (sql: Sql, ...rest: Rest) => Result | Promise<Result>

/** How much of a backup is copied between pauses for the window. */
const pagesPerStep = 256

/**
 * An open project file, and the only way to its tables. Work holds a lock, so a read never sees half a write,
 * even when that write pauses for the window's sake. Work must not wait for other work on the same project.
 */
export class Project {
  readonly path: string
  /** Rises with every write, and when another node comes into view. */
  revision = 0
  /** The node that the linguist works on. It stays the same object until it changes. */
  node: ProtoNode
  /** Does the project's long work. A window puts a pool of processes here. */
  pool = new WorkerPool(spawnInProcess)
  /** Hears of each write, once it is on disk, and of each node that comes into view. */
  onWrite: (() => void) | undefined
  readonly #database: Database
  readonly #sql: Sql
  readonly #history: History
  /** Null for a project that has no file of its own, or none yet. */
  readonly #identity: string | null
  #readOnly: string | null
  #viewed: number | null = null
  #tones: readonly string[]
  /** Whether it is only consulted beside the project that the process works for, whose tones then stay in force. */
  #isAside = false
  #conflict: Conflict | null = null
  #tenure: Tenure | null = null
  readonly #lock = new Mutex()
  readonly #backupLock = new Mutex()
  readonly #closing = new AbortController()
  #backedUpRevision: number | null = null

  private constructor(path: string, { database, readOnly }: OpenFile, identity: string | null = null) {
    this.path = path
    this.#identity = identity
    this.#readOnly = readOnly
    this.#database = database
    this.#sql = new Sql(database)
    try {
      database.exec(views)
      this.#history = new History(database, this.#sql)
      if (!database.readonly && !headOf(this.#sql)) database.transaction(startLog)(this.#sql)
      this.node = chosenNode(this.#sql)
      this.#tones = tonesOf(this.#sql)
    } catch (error) {
      database.close()
      throw explained(error, path)
    }
  }

  /**
   * A project that is open on another computer is opened for reading only, unless it is wanted `anyway`.
   * One that is wanted only `toRead` stays as it is, also in an older format, and is not marked as open.
   */
  static open(path: string, { anyway = false, toRead = false } = {}): Project {
    const readOnly = whyReadOnly(path)
    const marker = new Marker(path)
    const holder = readOnly || anyway ? null : marker.elsewhere()
    const file = openFile(path, undefined, holder ? openElsewhere(path, holder) : readOnly, toRead)
    const project = new Project(path, file, identityOf(path))
    if (holder) project.#conflict = 'elsewhere'
    if (!file.readOnly) project.#tenure = new Tenure(path, file.database, marker)
    tidyDrafts(dirname(path))
    return project
  }

  static inMemory({ aside = false } = {}): Project {
    const project = new Project(':memory:', createFile(':memory:'))
    project.#isAside = aside
    return project
  }

  /** Reads from another project's file, which stays as it is, and closes it again. */
  static async consult<Result>(path: string, work: Work<Result, [ProtoNode]>): Promise<Result> {
    const project = Project.open(path, { toRead: true })
    project.#isAside = true
    return project.read(work, project.node).finally(() => project.close())
  }

  /** Makes a project at `path`. The file appears only once `fill` has succeeded. */
  static async create(path: string, fill?: (project: Project) => Promise<unknown>): Promise<Project> {
    checkName(path)
    const draft = draftFor(path)
    try {
      const project = new Project(path, createFile(draft, path))
      try {
        await fill?.(project)
      } finally {
        await project.close()
      }
      if (existsSync(path))
        throw new UserError(`${path} already exists, and Urform never replaces a project.`)
      new Backups(path).setAside()
      publish(draft, path)
    } finally {
      discard(draft)
    }
    // A marker of this name can only be left from an earlier file.
    return Project.open(path, { anyway: true })
  }

  /** Has the linguist work at another node, or for null at the project's proto-language. The file stays as it is. */
  view(language: number | null): Promise<void> {
    return this.#locked(() => {
      this.#viewed = language
      this.#findNode()
      this.revision++
      this.onWrite?.()
    })
  }

  /** Who makes the changes from now on. */
  get author(): Author {
    return this.#history.author
  }

  set author(author: Author) {
    this.#history.author = author
  }

  /** Aborts when the project closes, and so ends its workers. */
  get closing(): AbortSignal {
    return this.#closing.signal
  }

  /** Why the project cannot be changed, as a message; null if it can. */
  get readOnly(): string | null {
    return this.#readOnly
  }

  /** What another computer has done, if that is why the project cannot be changed. */
  get conflict(): Conflict | null {
    return this.#conflict
  }

  /** Refuses a project that cannot be changed, before any long work on it. */
  checkChangeable(): void {
    if (this.#readOnly) throw new (this.#conflict === 'elsewhere' ? OpenElsewhere : UserError)(this.#readOnly)
  }

  /** Looks whether another computer has taken the file, which makes the project read-only. Every write does so too. */
  checkTenure(): Promise<void> {
    return this.#locked(() => this.#checkTenure())
  }

  /** Whether the file has been moved, replaced or deleted since it was opened. It can still be read. */
  get isAdrift(): boolean {
    return this.#identity !== null && !this.isAt(this.path)
  }

  /** Whether `path` leads to this project's file, under whatever name. */
  isAt(path: string): boolean {
    return this.#identity !== null && identityOf(path) === this.#identity
  }

  read<Result, Rest extends unknown[]>(work: Work<Result, Rest>, ...rest: Rest): Promise<Result> {
    return this.#locked(() => work(this.#sql, ...rest))
  }

  /** All of `work` or none, as one step of the history. It serves `applyEdit`, through which all edits go. */
  write<Result>(label: string, work: Work<Result>): Promise<Result> {
    return this.#transaction(() => this.#history.record(label, () => work(this.#sql)))
  }

  /** Writes to the tables outside the history: models and their proposals. */
  store<Result, Rest extends unknown[]>(work: Work<Result, Rest>, ...rest: Rest): Promise<Result> {
    return this.#transaction(() => work(this.#sql, ...rest))
  }

  /** Answers with the label of the step, or null if there was none. So does `redo`. */
  undo(): Promise<string | null> {
    return this.#transaction(() => this.#history.travel('undo'))
  }

  redo(): Promise<string | null> {
    return this.#transaction(() => this.#history.travel('redo'))
  }

  /**
   * Adds a checked copy to the project's backups, while other work goes on. A project that proves damaged
   * becomes read-only. One that is read-only, or has no file, gets no routine backup. Work must not wait for this.
   */
  backUp(reason: BackupReason): Promise<void> {
    return this.#backupLock.runExclusive(async () => {
      const { revision } = this
      if (this.#identity === null) return
      await this.checkTenure()
      if (isRoutine(reason) && (this.#readOnly || revision === this.#backedUpRevision)) return
      try {
        await new Backups(this.path).add(reason, this.pool, (draft) => this.#copyTo(draft))
        this.#backedUpRevision = revision
      } catch (error) {
        if (error instanceof DamagedProject) this.#readOnly = error.message
        throw error
      }
    })
  }

  /** Waits for work and backups under way. A file that is adrift may end with this, so it is backed up first. */
  async close(): Promise<void> {
    this.#closing.abort()
    await this.checkTenure().catch(() => undefined)
    if (this.#database.open && this.isAdrift) await this.backUp('rescue').catch(() => undefined)
    await this.#backupLock.waitForUnlock()
    await this.#lock.runExclusive(() => (this.#tenure ? this.#tenure.end() : void this.#database.close()))
  }

  #findNode(): void {
    const node = chosenNode(this.#sql, this.#viewed)
    if (!isDeepStrictEqual(node, this.node)) this.node = node
  }

  #checkTenure(): void {
    const loss = this.#readOnly ? null : this.#tenure?.check()
    if (!loss) return
    this.#readOnly = loss.message
    this.#conflict = loss.conflict
  }

  /** SQLite's online backup must begin between writes. From then on it takes in each write that commits. */
  async #copyTo(draft: string): Promise<void> {
    const begun = Promise.withResolvers<void>()
    const progress = (): number => {
      begun.resolve()
      return pagesPerStep
    }
    const { copied } = await this.#locked(async () => {
      const copied = this.#database.backup(forSqlite(draft), { progress })
      await Promise.race([begun.promise, copied.catch(() => undefined)])
      return { copied }
    })
    await copied
  }

  async #refuseAdrift(): Promise<never> {
    const advice = await this.backUp('rescue').then(
      () => `If it is gone, your work is in the newest backup. ${restoreAdvice}`,
      () => 'If it is gone, export your work before you close this window.',
    )
    throw new UserError(
      `${this.path} was moved, replaced or deleted while it was open, so this change was not made. ` +
        `If it was moved, open it from its new place. ${advice}`,
    )
  }

  #transaction<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const isGone = this.isAdrift && !existsSync(this.path)
    if (this.#database.open && !this.#readOnly && isGone) return this.#refuseAdrift()
    return this.#locked(async () => {
      this.#checkTenure()
      this.checkChangeable()
      this.#database.exec('BEGIN IMMEDIATE')
      try {
        const result = await work()
        this.#database.exec('COMMIT')
        this.revision++
        this.#findNode()
        this.#tones = tonesOf(this.#sql)
        if (!this.#isAside) useTones(this.#tones)
        this.onWrite?.()
        return result
      } finally {
        if (this.#database.inTransaction) this.#database.exec('ROLLBACK')
        this.#tenure?.noteWrite()
      }
    })
  }

  #locked<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#lock.runExclusive(async () => {
      await this.#sql.pause()
      if (!this.#database.open) throw new UserError('The project has been closed.')
      if (!this.#isAside) useTones(this.#tones)
      try {
        return await work()
      } catch (error) {
        throw explained(error, this.path)
      }
    })
  }
}
