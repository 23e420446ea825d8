import type { Evidence, RankedCandidate, Word } from '../../core/lexicon/cognates.ts'
import type { Examination } from '../../shared/training/devices.ts'
import type {
  CurvePoint,
  Device,
  DeviceChoice,
  TrainingData,
  TrainingSettings,
} from '../../core/training/settings.ts'
import type { Division } from '../models/types.ts'

/** What a worker can be asked. It holds one model: the one that it trained or loaded last. */
export interface Tasks {
  /** With `checkpoints`, even none, it resumes from them and reports new ones. `from` is a model to update. */
  train(input: {
    data: TrainingData
    settings: TrainingSettings
    checkpoints?: Map<string, Uint8Array>
    from?: Uint8Array
    /** Trains only this one of the parts that `divide` counted. */
    part?: number
  }): {
    weights: Uint8Array
    device: string
  }
  /** For a system with parts, of which the CPU could train `workers` at once. */
  divide(input: TaskInput<'train'> & { workers: number }): Division
  /** Joins trained parts into one model. */
  merge(input: { system: string; parts: Uint8Array[] }): TaskOutput<'train'>
  /** Keeps the models that are trained or loaded from now on to so many cores. */
  confine(input: { cores: number }): void
  examine(input: { device: Device }): Examination
  load(input: { system: string; predictor?: string; weights: Uint8Array; device: DeviceChoice }): void
  propose(input: { sets: Evidence[]; top: number; predictFor: number }): RankedCandidate[][]
  /** Scores each set's given protoforms, which are distinct, as if they had been candidates. It keeps their order. */
  assess(input: { sets: (Evidence & { protoforms: Word[] })[] }): RankedCandidate[][]
  /** For each protoform, its reflex in each language. */
  predict(input: { protoforms: Word[]; languages: number[] }): Word[][]
  /** For each query and each of its languages, the likeliest few reflexes. */
  guess(input: { queries: { protoform: Word; languages: number[] }[]; count: number }): Word[][][]
}

export type TaskName = keyof Tasks
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0]
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>

export type Report =
  | { kind: 'progress'; fraction: number }
  | { kind: 'curve'; point: CurvePoint }
  | { kind: 'note'; message: string }
  | { kind: 'device'; device: Device }
  | { kind: 'checkpoint'; name: string; state: Uint8Array }

export interface Call {
  task: TaskName
  input: unknown
}

/** A worker answers each call with any number of reports, then one result or failure. */
export type Response =
  Report | { kind: 'result'; output: unknown } | { kind: 'failure'; message: string; forUser: boolean }

/** A running child process. */
export interface Child {
  send(call: Call): void
  kill(): void
}

/** Starts the worker script. The window and the command line each have their own way. */
export type Spawn = (listeners: { message(response: Response): void; exit(): void }) => Child
