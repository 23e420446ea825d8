import { UserError } from '../../core/errors.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import type { JobState } from '../../shared/training/contract.ts'
import type { AppState, Events } from '../../shared/workspace/contract.ts'
import { isBibtexName } from '../formats/bibtex/format.ts'
import { keepBackedUp } from '../operations/backups/backups.ts'
import { keepFitted } from '../operations/review/live-model.ts'
import { isCopyOf } from '../operations/merging/chosen.ts'
import { askAnalysis, type Asked } from '../operations/workspace/analysis.ts'
import { workAs } from '../operations/workspace/author.ts'
import { Job, type Work } from '../operations/workspace/job.ts'
import { summaryOf } from '../operations/workspace/summary.ts'
import { DamagedProject } from '../project/failures.ts'
import type { Author } from '../project/log/recording.ts'
import { Project } from '../project/project.ts'
import type { WorkerPool } from '../workers/pool.ts'
import type { Output, Task } from '../workers/services.ts'
import type { RecentProjects } from './recent.ts'
import type { Stored } from './stored.ts'

export type Tell = <Name extends keyof Events>(name: Name, value: Events[Name]) => void

/** How often to look whether another computer has taken the project, in milliseconds. */
const tenureInterval = 2000

/** A window that has not stored its fields after this many milliseconds has hung, and is not waited for. */
const savingPatience = 15_000

const isProjectFile = (path: string): boolean => path.toLowerCase().endsWith('.urform')

/** What the window has open: a project, and the job that runs on it. */
export class Workbench {
  readonly recent: RecentProjects
  openingError: string | null = null
  /** The path of the project that last proved too damaged to open. */
  damaged: string | null = null
  readonly pool: WorkerPool
  /** Tells the open project's live model whether Review is shown. */
  showReview: ((isShown: boolean) => void) | undefined
  readonly #author: Stored<Author>
  readonly tell: Tell
  /** Resolved once the page listens. A project that the app starts with may be open before that. */
  readonly listening = Promise.withResolvers<void>()
  #open: Project | null = null
  #job: Job | null = null
  #saving: PromiseWithResolvers<boolean> | null = null
  #offered: string | null = null
  #stopBackups: (() => void) | null = null
  #watch: NodeJS.Timeout | undefined
  #announced: {
    project?: Project | null
    revision?: number
    readOnly?: string | null
    told?: Promise<void>
  } = {}

  constructor(recent: RecentProjects, author: Stored<Author>, pool: WorkerPool, tell: Tell) {
    this.#author = author
    this.recent = recent
    this.pool = pool
    this.tell = tell
  }

  get path(): string | null {
    return this.#open?.path ?? null
  }

  get project(): Project {
    if (!this.#open) throw new UserError('No project is open.')
    return this.#open
  }

  get author(): Author {
    return this.#author.value
  }

  async nameAuthor(name: string): Promise<void> {
    this.#author.value = { ...this.author, name }
    if (this.#open) await workAs(this.#open, this.author)
    this.tell('state', await this.state())
  }

  /** The node that the window shows. */
  get node(): ProtoNode {
    return this.project.node
  }

  async view(language: number): Promise<void> {
    const { project } = this
    await project.view(language)
    this.recent.rememberNode(project.path, language)
  }

  get job(): JobState | null {
    return this.#job?.state ?? null
  }

  /** The lab resumes from its checkpoints; other jobs do not. */
  get wouldLoseWork(): boolean {
    return this.job?.status === 'running' && this.job.kind !== 'lab'
  }

  /** Has the window store what is typed in its fields. Tells whether the project may be left. */
  saveFields(): Promise<boolean> {
    if (!this.#open) return Promise.resolve(true)
    if (!this.#saving) {
      const saving = (this.#saving = Promise.withResolvers<boolean>())
      const timer = setTimeout(() => this.fieldsSaved(true), savingPatience)
      void saving.promise.then(() => clearTimeout(timer))
      this.tell('leaving', null)
    }
    return this.#saving.promise
  }

  fieldsSaved(mayLeave: boolean): void {
    this.#saving?.resolve(mayLeave)
    this.#saving = null
  }

  /** Holds a path that the user has dropped or opened from outside, and tells the window to ask for it. */
  offer(path: string, isProject = isProjectFile(path)): void {
    this.#offered = path
    const importing = this.#open && isBibtexName(path) ? 'bibliographyOffered' : 'importOffered'
    this.tell('command', isProject ? 'openOffered' : importing)
  }

  /** As `offer`, but a copy of the open project is offered for merging. */
  async drop(path: string): Promise<void> {
    if (!(this.#open && isProjectFile(path) && (await isCopyOf(this.#open, path)))) return this.offer(path)
    this.#offered = path
    this.tell('command', 'mergeOffered')
  }

  get offered(): string | null {
    return this.#offered
  }

  takeOffered(): string {
    const path = this.#offered
    this.#offered = null
    if (path === null) throw new UserError('No file is waiting to be opened.')
    return path
  }

  /** Opens the project at `path` in place of the present one, which stays if that fails. */
  async open(
    path: string,
    opener: (path: string) => Project | Promise<Project> = Project.open,
  ): Promise<void> {
    const present = this.#open
    if (present?.isAt(path)) {
      if (!present.isAdrift && !present.conflict) return
      // It is still held under its old name, or as it was before another computer had it.
      await this.close()
    }
    try {
      await this.adopt(await opener(path))
    } catch (error) {
      if (error instanceof DamagedProject) {
        this.damaged = path
        this.tell('state', await this.state())
      }
      throw error
    }
  }

  /** Opens the file of the present project anew, as it is now. */
  async reopen(anyway: boolean): Promise<void> {
    const { path } = this.project
    await this.close()
    // The window forgets the project, so that it shows nothing of the other version afterwards.
    await this.announce()
    await this.open(path, () => Project.open(path, { anyway }))
  }

  /** Refuses the open project as a file to read: closing it again would drop the lock that keeps others out. */
  checkNotOpen(path: string): void {
    if (this.#open?.isAt(path)) throw new UserError(`${path} is the open project. Choose another file.`)
  }

  /** Takes an open project in place of the present one. */
  async adopt(project: Project): Promise<void> {
    await this.close()
    const viewed = this.recent.nodeIn(project.path)
    if (viewed !== undefined) await project.view(viewed)
    this.#open = project
    project.pool = this.pool
    this.showReview = keepFitted(project, () => void this.announce())
    this.openingError = this.damaged = null
    this.#stopBackups = keepBackedUp(
      project,
      (message) => void this.listening.promise.then(() => this.tell('backupFailure', message)),
    )
    const watch = (): Promise<void> => project.checkTenure().then(() => this.announce())
    this.#watch = setInterval(() => void watch().catch(console.error), tenureInterval).unref()
    this.recent.add(project.path)
    // If the name cannot be stored now, the next edit stores it.
    await workAs(project, this.author).catch(console.error)
  }

  /** Cancels the job, waits for writes under way, and lets go of the file. */
  async close(): Promise<void> {
    const [open, job] = [this.#open, this.#job]
    this.#open = this.#job = null
    this.#stopBackups?.()
    clearInterval(this.#watch)
    await job?.cancel()
    await open?.close()
  }

  /** Asks about the alignments, correspondences or sound laws of the node that the window shows. */
  analysis<Name extends Task<'analysis'>>(
    question: Name,
  ): (...input: Asked<Name>) => Promise<Output<'analysis', Name>> {
    return (...input) => askAnalysis(this.project, this.node, question, ...input)
  }

  /** Starts long work in the background. There is one job at a time. */
  start(kind: JobState['kind'], work: Work): void {
    if (this.job?.status === 'running')
      throw new UserError('Another job is running. Wait for it, or cancel it.')
    this.#job = new Job(kind, work, this.pool, () => {
      // What it stored is announced before the job's end, so that the window finds it when it looks.
      void this.announce().finally(() => this.tell('job', this.job))
    })
    const { state, finished } = this.#job
    void finished.then(() => console.info(`Job (${kind}) ${state.status}:`, state.message, ...state.notes))
    this.tell('job', this.job)
  }

  async cancel(): Promise<void> {
    await this.#job?.cancel()
  }

  async state(): Promise<AppState> {
    const project = this.#open && (await summaryOf(this.#open))
    return {
      project,
      recent: this.recent.list(),
      author: this.author,
      openingError: this.openingError,
      damaged: this.damaged,
      readOnly: this.#open?.readOnly ?? null,
      conflict: this.#open?.conflict ?? null,
    }
  }

  /** Tells the window of the project, if it has changed since the last time. It ends once the window has been told. */
  async announce(): Promise<void> {
    const project = this.#open
    const { revision, readOnly } = this.#announced
    if (
      project === this.#announced.project &&
      project?.revision === revision &&
      project?.readOnly === readOnly
    )
      return this.#announced.told
    if (project !== this.#announced.project) this.tell('job', this.job)
    const told = this.state().then((state) => this.tell('state', state))
    this.#announced = {
      project,
      revision: project?.revision,
      readOnly: project?.readOnly,
      told: told.catch(() => {}),
    }
    await told
  }
}
