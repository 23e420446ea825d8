import type { Result } from '../../core/errors.ts'
import type { CurvePoint, Device } from '../../core/training/settings.ts'

/** What a task tells of itself while it runs. */
export type Report =
  | { kind: 'progress'; fraction: number }
  | { kind: 'curve'; point: CurvePoint }
  | { kind: 'note'; message: string }
  | { kind: 'device'; device: Device }
  | { kind: 'checkpoint'; name: string; state: Uint8Array }

export type OnReport = (report: Report) => void

export interface Call {
  service: string
  task: string
  input: unknown
}

/** A worker answers each call with any number of reports, and then its result. */
export type Message = Report | Result

/** Starts a worker. The window and the command line each have their own way. */
export type Spawn = (listeners: { message(message: Message): void; exit(): void }) => {
  send(call: Call): void
  kill(): void
}
