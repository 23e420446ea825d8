import { messageOf } from '../../core/errors.ts'
import type { TrainingSettings } from '../../core/training.ts'
import type { JobState } from '../../shared/training.ts'
import type { Spawn } from '../jobs/protocol.ts'
import { Cancelled } from '../jobs/runner.ts'
import type { Project } from '../project/project.ts'
import { timeLeftEstimator } from './time-left.ts'
import { trainModel } from './train.ts'

const reportInterval = 200

/** A training run in the background. `onChange` hears of its progress a few times a second, and of its end. */
export class TrainingJob {
  readonly state: JobState = {
    status: 'running',
    message: 'Preparing',
    fraction: 0,
    secondsLeft: null,
    curve: [],
    notes: [],
  }
  /** Never rejects: a failure is in `state`. */
  readonly finished: Promise<void>
  readonly #abort = new AbortController()

  constructor(project: Project, settings: TrainingSettings, spawn: Spawn, onChange: () => void) {
    const timeLeft = timeLeftEstimator()
    const ticker = setInterval(onChange, reportInterval)
    const end = (status: JobState['status'], message: string): void => {
      clearInterval(ticker)
      Object.assign(this.state, { status, message, secondsLeft: null })
      onChange()
    }
    this.finished = trainModel(project, settings, {
      spawn,
      signal: this.#abort.signal,
      progress: (message, fraction) =>
        Object.assign(this.state, { message, fraction, secondsLeft: timeLeft(fraction) }),
      curve: (point) => this.state.curve.push(point),
      note: (message) => this.state.notes.push(message),
    }).then(
      () => end('done', 'The model is ready.'),
      (error: unknown) => end(error instanceof Cancelled ? 'cancelled' : 'failed', messageOf(error)),
    )
  }

  cancel(): Promise<void> {
    this.#abort.abort()
    return this.finished
  }
}
