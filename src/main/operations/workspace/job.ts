import { Cancelled, userMessage } from '../../../core/errors.ts'
import type { CurvePoint, TrainingSettings } from '../../../core/training/settings.ts'
import type { JobState } from '../../../shared/training/contract.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { timeLeftEstimator } from './time-left.ts'

const reportInterval = 200

/** How a long operation is started, followed and cancelled. */
export interface JobContext {
  pool: WorkerPool
  signal?: AbortSignal
  /** `fraction` covers the whole run. */
  progress(stage: string, fraction: number): void
  /** Tells how the project's new model is trained. */
  training?(settings: TrainingSettings): void
  curve?(point: CurvePoint): void
  note(message: string): void
}

/** A long operation. It answers with a sentence on its outcome. */
export type Work = (job: JobContext) => Promise<string>

/** Work in the background. `onChange` hears of its progress a few times a second, and of its end. */
export class Job {
  readonly state: JobState
  /** Never rejects: a failure is in `state`. */
  readonly finished: Promise<void>
  readonly #abort = new AbortController()

  constructor(kind: JobState['kind'], work: Work, pool: WorkerPool, onChange: () => void) {
    this.state = {
      kind,
      status: 'running',
      message: 'Preparing',
      fraction: 0,
      secondsLeft: null,
      curve: [],
      notes: [],
    }
    const timeLeft = timeLeftEstimator()
    const ticker = setInterval(onChange, reportInterval)
    const end = (status: JobState['status'], message: string): void => {
      clearInterval(ticker)
      Object.assign(this.state, { status, message, secondsLeft: null })
      onChange()
    }
    this.finished = work({
      pool,
      signal: this.#abort.signal,
      progress: (message, fraction) =>
        Object.assign(this.state, { message, fraction, secondsLeft: timeLeft(fraction, message) }),
      training: (settings) => (this.state.settings = settings),
      curve: (point) => this.state.curve.push(point),
      // A model that is tested first is trained twice, and would say all of it twice.
      note: (message) => (this.state.notes = [...new Set([...this.state.notes, message])]),
    }).then(
      (outcome) => end('done', outcome),
      (error: unknown) => end(error instanceof Cancelled ? 'cancelled' : 'failed', userMessage(error)),
    )
  }

  cancel(): Promise<void> {
    this.#abort.abort()
    return this.finished
  }
}
