import type { CurvePoint, Device } from '../../core/training/settings.ts'

/** What a task tells of itself while it runs. */
export type Report =
  | { kind: 'progress'; fraction: number }
  | { kind: 'curve'; point: CurvePoint }
  | { kind: 'note'; message: string }
  | { kind: 'device'; device: Device }
  | { kind: 'checkpoint'; name: string; state: Uint8Array }

export type OnReport = (report: Report) => void
