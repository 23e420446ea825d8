import type { Device } from '../../core/training/settings.ts'

/** What a trial computation showed of a device. */
export type Examination =
  | { failure: string }
  | {
      /** How far its loss or gradient lies from the CPU's, as a share of that. */
      deviation: number
      /** How many times as fast as the CPU it was. */
      speed: number
    }

/** It leaves room for cards that multiply with fewer bits than a float has. */
const greatestDeviation = 0.02

/** A card may lose to the CPU on so small a computation, but an adapter imitated in software is far slower still. */
const leastSpeed = 0.1

export type DeviceFitness = 'fit' | 'slow' | 'wrong' | 'unavailable'

export function verdictOn(examination: Examination): DeviceFitness {
  if ('failure' in examination) return 'unavailable'
  if (!(examination.deviation <= greatestDeviation)) return 'wrong'
  return examination.speed < leastSpeed ? 'slow' : 'fit'
}

/** One line of the doctor's report. */
export interface Diagnosis {
  device: Device
  verdict: DeviceFitness
  /** In a sentence. */
  finding: string
  /** What to do about it, if anything can be done. */
  remedy: string | null
  examination: Examination
}

/** Each device as a sentence names it. */
export const deviceNames: Readonly<Record<Device, string>> = {
  cpu: 'the CPU',
  cuda: 'the graphics card, through CUDA',
  webgpu: 'the graphics card, through WebGPU',
}

export interface PackState {
  /** Whether the GPU pack is for this kind of computer. */
  suits: boolean
  installed: boolean
  /** The name under which it is published. */
  file: string
}

/** Begins the message of whatever needs ONNX Runtime where that does not load. */
export const noRuntime = 'Network models cannot run on this computer.'
