import type { CognateSet } from './cognates.ts'

export const efforts = ['quick', 'standard', 'thorough'] as const
export type Effort = (typeof efforts)[number]

export const devices = ['auto', 'cpu', 'cuda', 'webgpu'] as const
export type DeviceChoice = (typeof devices)[number]

export interface TrainingSettings {
  system: string
  effort: Effort
  seed: number
  device: DeviceChoice
}

/** Test sets are absent by construction. Dev sets may choose and calibrate, but never teach. */
export interface TrainingData {
  train: readonly CognateSet[]
  dev: readonly CognateSet[]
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
