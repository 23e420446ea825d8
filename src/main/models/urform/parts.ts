import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { deviceFor } from '../../graph/devices.ts'
import type { Division, Monitor } from '../types.ts'
import { trialOf } from './fit.ts'
import { fromBytes, toBytes } from './saved.ts'
import { firstRun } from './train.ts'
import { updateRun } from './update.ts'

/** On the CPU, each Transformer of the ensemble is a part. */
export async function countParts(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  workers: number,
  from?: Uint8Array,
): Promise<Division> {
  const run = from ? updateRun(from, data, settings.seed) : firstRun(data, settings)
  const { members } = run.plan
  const device = await deviceFor(settings.device, trialOf(run), monitor.touches, {
    workers: Math.min(workers, members),
  })
  return { device, parts: device === 'cpu' ? members : 1 }
}

/** One ensemble of the Transformers of all these models, which have the rest in common. */
export function mergeParts(saved: readonly Uint8Array[]): Uint8Array {
  const parts = saved.map(fromBytes)
  return toBytes({ ...parts[0]!, members: parts.flatMap(({ members }) => members) })
}
