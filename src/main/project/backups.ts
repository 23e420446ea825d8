import { createHash } from 'node:crypto'
import { createReadStream, existsSync, lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, join, parse, resolve } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { messageOf, UserError } from '../../core/errors.ts'
import { type BackupReason, backupReasons, type BackupView } from '../../shared/backups/contract.ts'
import type { WorkerPool } from '../workers/pool.ts'
import { renamePatiently } from '../files/atomic.ts'
import { discard, draftFor, tidyDrafts } from '../files/drafts.ts'
import { forSqlite } from '../files/names.ts'
import { publish } from './drafts.ts'
import { DamagedProject, resultCode } from './failures.ts'
import { nextStep } from './history.ts'
import { outdated } from './rotation.ts'
import { Sql } from './sql.ts'

export interface Backup extends Omit<BackupView, 'content'> {
  path: string
}

const folderEnding = ' backups'
/** As in `Romance 2031-05-17T09-30-00.000Z manual.urform`. */
const backupName = new RegExp(
  String.raw` (\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z) (${backupReasons.join('|')})\.urform$`,
)

export function isBackup(path: string): boolean {
  return backupName.test(basename(path)) && dirname(resolve(path)).endsWith(folderEnding)
}

/** Whether a backup for this reason is left out when the last one holds the same. */
export function isRoutine(reason: BackupReason): boolean {
  return reason === 'automatic' || reason === 'import' || reason === 'rescue'
}

/** The backups of one project: complete project files, in a folder beside it. Other files there are left alone. */
export class Backups {
  readonly folder: string
  readonly #project: string

  constructor(project: string) {
    this.#project = project
    this.folder = resolve(project) + folderEnding
  }

  /** The newest first. */
  list(): Backup[] {
    if (!lstatSync(this.folder, { throwIfNoEntry: false })?.isDirectory()) return []
    return readdirSync(this.folder)
      .flatMap((name) => {
        const [, hour, minute, second, reason] = backupName.exec(name) ?? []
        const time = `${hour}:${minute}:${second}`
        if (Number.isNaN(Date.parse(time))) return []
        return { name, path: join(this.folder, name), time, reason: reason as BackupReason }
      })
      .sort((first, second) => Date.parse(second.time) - Date.parse(first.time))
  }

  /** Keeps what `copy` writes, if it is sound, and only then removes outdated backups. */
  async add(
    reason: BackupReason,
    pool: WorkerPool,
    copy: (draft: string) => Promise<unknown>,
  ): Promise<void> {
    const draft = this.#draft()
    try {
      this.#prepare()
      await copy(draft)
      if (!(await pool.run('integrity', 'isIntact', draft))) throw new DamagedProject(this.#project)
      const [last] = this.list()
      if (isRoutine(reason) && last && (await haveSameBytes(draft, last.path))) return
      const path = this.#nextPath(reason)
      publish(draft, path)
      for (const old of outdated(this.list())) if (old.path !== path) discard(old.path)
    } catch (error) {
      throw this.#failure(error)
    } finally {
      discard(draft)
    }
  }

  /** Keeps what `copy` writes, at once and unchecked, and removes nothing. Answers with the backup's path. */
  addNow(reason: BackupReason, copy: (draft: string) => void): string {
    const draft = this.#draft()
    try {
      this.#prepare()
      copy(draft)
      const path = this.#nextPath(reason)
      publish(draft, path)
      return path
    } catch (error) {
      throw this.#failure(error)
    } finally {
      discard(draft)
    }
  }

  /** Moves the folder out of the way of a new project of the same name, whose backups would rotate these away. */
  setAside(): void {
    const [last] = this.list()
    if (last)
      renamePatiently(this.folder, `${resolve(this.#project)} until ${inName(last.time)}${folderEnding}`)
  }

  #prepare(): void {
    if (!existsSync(this.folder)) mkdirSync(this.folder)
    // A link may have come with a colleague's project, and lead anywhere.
    if (lstatSync(this.folder).isSymbolicLink()) throw new Error('It is a link, and must be a real folder.')
    tidyDrafts(this.folder)
  }

  #draft(): string {
    return draftFor(join(this.folder, 'backup'))
  }

  #nextPath(reason: BackupReason): string {
    const time = inName(new Date().toISOString())
    return join(this.folder, `${parse(this.#project).name} ${time} ${reason}.urform`)
  }

  #failure(error: unknown): UserError {
    if (error instanceof UserError) return error
    const code = resultCode(error) ?? (error as NodeJS.ErrnoException).code ?? ''
    if (code === 'CORRUPT') return new DamagedProject(this.#project, { cause: error })
    const cause = ['FULL', 'ENOSPC', 'EDQUOT'].includes(code)
      ? 'The disk is full. Free some space.'
      : `Check that you may write there and that the disk has room (${code || messageOf(error)}).`
    return new UserError(`No backup could be made in ${this.folder}. ${cause}`, { cause: error })
  }
}

/** What a backup holds, in brief; null if it cannot be read. */
export function contentOfBackup({ path, reason }: Backup): BackupView['content'] {
  if (reason === 'damaged') return null
  let database: Database | undefined
  try {
    database = new Sqlite(forSqlite(path), { readonly: true, timeout: 0 })
    database.pragma('trusted_schema = OFF')
    const sql = new Sql(database)
    const count = (table: string): number => sql.value<number>(`SELECT count(*) FROM ${table}`) ?? 0
    return { sets: count('sets'), forms: count('forms'), lastChange: nextStep(sql, 'undo')?.label ?? null }
  } catch {
    return null
  } finally {
    database?.close()
  }
}

function inName(time: string): string {
  return time.replaceAll(':', '-')
}

async function haveSameBytes(first: string, second: string): Promise<boolean> {
  return statSync(first).size === statSync(second).size && (await digest(first)) === (await digest(second))
}

async function digest(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer)
  return hash.digest('hex')
}
