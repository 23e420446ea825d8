import { createHash } from 'node:crypto'
import { UserError } from '../../../core/errors.ts'
import { deal } from '../../../core/splits.ts'
import { fewestProtoforms } from '../../../core/training.ts'
import type { Spawn } from '../../jobs/protocol.ts'
import { withRunner } from '../../jobs/trainer.ts'
import { currentModel, type NewModel, removeModel, saveLiveModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { JobContext } from '../job.ts'
import { type RunResult } from '../run.ts'
import { calibrateOn, score } from '../scores.ts'
import { isScorable, lessons, storedParts, type Study, type StudySet, studyOf, without } from '../study.ts'
import { buildModel, keptCandidates, teachesProtoform } from '../train.ts'

const settings = { system: 'correspondence', effort: 'quick', seed: 1, device: 'cpu' } as const

/** Further sets get their proposals when they are opened. */
const mostProposed = 1500
/** Cross-validation stops once it has tested this many sets. */
const enoughTested = 200
const folds = 5
const fewestToTest = 20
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
      const model = await fit(study, this.#job)
      await project.store((sql) => saveLiveModel(sql, model, hash))
    } else if (current) await project.store((sql) => removeModel(sql, current.id))
    else return
    this.#onChange()
  }
}

/** The model learns from every training set. Its scores and confidence come from cross-validation beside it. */
async function fit(study: Study, job: JobContext): Promise<NewModel> {
  const { train } = storedParts(study.sets)
  const asked = study.sets.filter(({ settled }) => !settled).slice(0, mostProposed)
  const [model, tested] = await Promise.all([
    buildModel(study, { train, dev: [], asked }, settings, job),
    crossValidate(train, job),
  ])
  if (tested.size === 0) return model
  const { beamAcc, ...heldOut } = score(tested)
  const calibration = calibrateOn([...tested.keys()], tested)
  return { ...model, report: { ...model.report, heldOut, beamAccuracy: beamAcc, calibration } }
}

async function crossValidate(train: StudySet[], job: JobContext): Promise<RunResult['proposals']> {
  const scorable = train.filter(isScorable)
  const tested: RunResult['proposals'] = new Map()
  if (scorable.length < fewestToTest) return tested
  return withRunner(job.spawn, job.signal, async (runner) => {
    const parts = Math.max(folds, Math.floor(scorable.length / enoughTested))
    for (const sets of deal(scorable, Array<number>(parts).fill(1), settings.seed)) {
      if (tested.size >= enoughTested) break
      await runner.call('train', { data: { train: lessons(without(train, sets)), dev: [] }, settings })
      const evidence = sets.map((set) => set.evidence)
      const ranked = await runner.call('propose', { sets: evidence, top: keptCandidates, predictFor: 0 })
      sets.forEach((set, index) => tested.set(set, ranked[index] ?? []))
    }
    return tested
  })
}
