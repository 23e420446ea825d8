import type { Report } from '../../shared/training/reports.ts'
import type { Result } from '../../core/errors.ts'

export interface Call {
  service: string
  task: string
  input: unknown
  /** The symbols that the project has declared to be tones. */
  tones: readonly string[]
}

/** A worker answers each call with any number of reports, and then its result. */
export type Message = Report | Result

/** Starts a worker. The window and the command line each have their own way. */
export type Spawn = (
  listeners: { message(message: Message): void; exit(): void },
  service: string,
) => {
  send(call: Call): void
  kill(): void
}
