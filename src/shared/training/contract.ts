import { z } from 'zod'
import type { Calibration } from '../../core/review/confidence.ts'
import type { Scores } from '../../core/training/metrics.ts'
import type { TestBasis } from '../../core/training/scorable.ts'
import {
  type CurvePoint,
  devices,
  efforts,
  type Knob,
  type Options,
  type TrainingSettings,
} from '../../core/training/settings.ts'
import { modelId, nothing, request } from '../request.ts'
import type { Diagnosis, PackState } from './devices.ts'

export const trainingSettings = z.strictObject({
  system: z.string().default('urform'),
  effort: z.enum(efforts).default('standard'),
  seed: z.int().nonnegative().default(1),
  device: z.enum(devices).default('auto'),
  predictor: z.string().optional(),
  preset: z.string().optional(),
  options: z.record(z.string(), z.union([z.number(), z.boolean()])).optional(),
  augment: z.boolean().optional(),
})

/** What a training run learned from, and how it did. */
/** A hash of the data that a model was made from, in the sets up to one id. */
export interface Fingerprint {
  lastSet: number
  digest: string
}

export interface ModelReport {
  /** Missing if it is not known what the model holds. */
  fingerprint?: Fingerprint
  settings: TrainingSettings
  /** How many candidates Review shows for a set, if not the usual ten. */
  top?: number | undefined
  /** The device that was used. */
  device: string
  seconds: number
  /** How often it has been updated since it was trained. The time and the curve are those of the last update. */
  updates?: number
  /** Set if its scores and its calibration are those of the model that it was updated from. */
  testedEarlier?: true
  /** The sets that it learned from, and how many of those had a protoform. */
  sets: number
  protoforms: number
  curve: CurvePoint[]
  /** On sets that it had not learned from when it was tested; null when there were too few protoforms to hold any out. */
  heldOut: Scores | null
  /** The share of those that it had right before reranking. */
  beamAccuracy: number | null
  /** Null when too few sets were held out to say how far a proposal can be trusted. */
  calibration: Calibration | null
  /** Missing for a model from format 1. */
  testBasis?: TestBasis
}

export interface ModelView extends ModelReport {
  id: number
  name: string
  /** An ISO 8601 time. */
  created: string
  /** The id of the language that it reconstructs. A model is used only at that node. */
  target: number
  /** The id of the transcription that it learned from, which must be the current one too. */
  transcription: number
  /** Whether it is the model that Review refits after every edit. */
  live: boolean
}

/** How the protoforms have changed since a model learned them. */
export interface ModelNews {
  /** Sets that have gained one. */
  added: number
  /** Those that it learned, and that have been corrected or removed since. */
  changed: number
  /** Why it gives no confidence: too much has changed, or an older Urform kept no record of what it learned. */
  outOfDate: 'revised' | 'older' | null
}

export interface JobState {
  kind: 'training' | 'tree' | 'transcription' | 'audit' | 'predictions' | 'lab' | 'export'
  status: 'running' | 'done' | 'cancelled' | 'failed'
  /** What it is doing, in the user's words; once it has ended, the outcome. */
  message: string
  fraction: number
  secondsLeft: number | null
  curve: CurvePoint[]
  /** Remarks along the way, such as the device in use. */
  notes: string[]
  /** How its model is trained, if it makes one for the project. */
  settings?: TrainingSettings
}

export interface SystemView {
  name: string
  description: string
  /** Whether it can learn from sets of which none has a protoform. */
  unsupervised?: boolean
}

export const trainingRequests = {
  'models.systems': request(nothing).answers<SystemView[]>(),
  'models.predictors': request(nothing).answers<SystemView[]>(),
  /** What can be set for a choice of system, and the reflex predictor that it would rerank by. */
  'models.recipe': request(trainingSettings.pick({ system: true, predictor: true })).answers<{
    predictor: string | null
    knobs: Knob[]
    presets: Record<string, Options>
  }>(),
  /** Those of the node in view, newest first. */
  'models.list': request(nothing).answers<ModelView[]>(),
  /** Answers once the job has started; `job` events tell the rest. The new model becomes the current one. */
  'models.train': request(trainingSettings).answers<void>(),
  /** Starts a job that trains a model at every node. */
  'models.trainTree': request(trainingSettings).answers<void>(),
  /** For the current model; null if it is the live one. A `brief` update goes on from its weights. */
  'models.news': request(nothing).answers<(ModelNews & { brief: boolean }) | null>(),
  /** Starts a job, as `models.train` does. */
  'models.update': request(nothing).answers<void>(),
  /** Tries each device, which takes some seconds. */
  'models.doctor': request(nothing).answers<Diagnosis[]>(),
  'gpu.state': request(nothing).answers<PackState>(),
  /** Asks for the pack in a native dialog, and answers when it is installed: false if that was cancelled. */
  'gpu.install': request(nothing).answers<boolean>(),
  'gpu.cancel': request(nothing).answers<void>(),
  'gpu.remove': request(nothing).answers<void>(),
  'models.use': request(modelId).answers<void>(),
  /** Cannot be undone. Protoforms accepted from the model stay. */
  'models.remove': request(modelId).answers<void>(),
  'job.state': request(nothing).answers<JobState | null>(),
  'job.cancel': request(nothing).answers<void>(),
}
