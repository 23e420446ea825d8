import type { Groundwork } from '../comparative/reconstructor.ts'
import type { Subgroups } from '../family/node.ts'
import type { CognateSet } from '../lexicon/cognates.ts'

export const efforts = ['quick', 'standard', 'thorough'] as const
export type Effort = (typeof efforts)[number]

export const devices = ['auto', 'cpu', 'cuda', 'webgpu'] as const
export type DeviceChoice = (typeof devices)[number]
export type Device = Exclude<DeviceChoice, 'auto'>

/** Hyperparameters by name. */
export type Options = Readonly<Record<string, number | boolean>>

/** A hyperparameter that a user may set. */
export type Knob = { name: string; label: string } & (
  | { kind: 'switch' }
  | {
      kind: 'integer' | 'number'
      least: number
      most: number
      /** The range worth searching, if the knob is worth searching. */
      search?: { least: number; most: number; logarithmic?: boolean; step?: number }
    }
)

export interface TrainingSettings {
  system: string
  effort: Effort
  seed: number
  device: DeviceChoice
  /** A reflex predictor that reranks the system's candidates by its exact matches. */
  predictor?: string
  /** A named group of options, which replaces the defaults that follow from the data and the effort. */
  preset?: string
  /** These replace the preset's. The reflex predictor's names begin with `predictor.`. */
  options?: Options
  /** Whether the training sets' missing reflexes are first filled in by prediction. */
  augment?: boolean
}

/** Test sets are absent by construction. Dev sets may choose and calibrate, but never teach. */
export interface TrainingData {
  train: readonly CognateSet[]
  dev: readonly CognateSet[]
  /** The name of each language by its id, the target's included, for a system that reads names. */
  names?: ReadonlyMap<number, string>
  /** Those among the witnesses, the smallest first, for a system that weighs its witnesses. */
  subgroups?: Subgroups
  /** For the comparative method's own arguments: the whole tree, and the proto-sounds assigned to patterns. */
  groundwork?: Groundwork
}

/** A point of the learning curves. */
export interface CurvePoint {
  /** How much of the training is done, from 0 to 1. */
  fraction: number
  loss: number
  /** The loss on held-out sets, at the points where it was measured. */
  devLoss?: number
  /** The share of held-out protoforms found before reranking, at the points where it was measured. */
  devAccuracy?: number
}

/** The systems that learn from protoforms need this many. */
export const fewestToTrain = 10

/** With fewer, the default system leaves its networks out. */
export const fewestForNetworks = 20
