import { createHash } from 'node:crypto'
import { UserError } from '../../../core/errors.ts'
import { fewestProtoforms } from '../../../core/training/settings.ts'
import type { Spawn } from '../../jobs/protocol.ts'
import { currentModel, removeModel, saveLiveModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { JobContext } from '../workspace/job.ts'
import { storedParts, studyOf } from '../training/study.ts'
import { buildModel, teachesProtoform } from '../training/train.ts'

const settings = { system: 'correspondence', effort: 'quick', seed: 1, device: 'cpu' } as const

/** Further sets get their proposals when they are opened, or when a filter needs them. */
const mostProposed = 1500

/** Keeps the counting model fitted to the project as it is, for as long as no other model is in use. */
export class LiveModel {
  readonly #project: Project
  readonly #job: JobContext
  readonly #onChange: () => void
  readonly #abort = new AbortController()
  #running: Promise<void> | null = null
  #checkedRevision = -1

  constructor(project: Project, spawn: Spawn, onChange: () => void) {
    this.#project = project
    this.#job = { spawn, signal: this.#abort.signal, progress: () => undefined, note: () => undefined }
    this.#onChange = onChange
  }

  /** Refits until the model matches the project. It never rejects: without it, Review only lacks proposals. */
  refresh(): Promise<void> {
    return (this.#running ??= this.#catchUp().finally(() => (this.#running = null)))
  }

  stop(): void {
    this.#abort.abort()
  }

  async #catchUp(): Promise<void> {
    while (this.#checkedRevision !== this.#project.revision && !this.#abort.signal.aborted) {
      this.#checkedRevision = this.#project.revision
      await this.#refit().catch((error: unknown) => error instanceof UserError || console.error(error))
    }
  }

  async #refit(): Promise<void> {
    const project = this.#project
    const current = await project.read(currentModel)
    if (current?.fittedTo === null || project.readOnly) return
    const study = await studyOf(project)
    const data = study.sets.map(({ id, part, evidence, reflexes, protoform, gold }) => [
      id,
      part,
      evidence,
      reflexes.length,
      protoform,
      !gold,
    ])
    const hash = createHash('sha256').update(JSON.stringify(data)).digest('base64url')
    if (current?.fittedTo === hash) return
    if (storedParts(study.sets).train.filter(teachesProtoform).length >= fewestProtoforms) {
      const asked = study.sets.filter(({ settled }) => !settled).slice(0, mostProposed)
      const model = await buildModel(study, { asked }, settings, this.#job)
      await project.store((sql) => saveLiveModel(sql, model, hash))
    } else if (current) await project.store((sql) => removeModel(sql, current.id))
    else return
    this.#onChange()
  }
}
