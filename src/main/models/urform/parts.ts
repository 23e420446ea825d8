import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { deviceFor } from '../../graph/devices.ts'
import type { Division, Monitor } from '../types.ts'
import { trialOf } from './fit.ts'
import { type EnsembleRun, trainMembers } from './members.ts'
import { fromBytes, toBytes } from './saved.ts'
import { countsIn } from './stand-in.ts'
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
  const run = runOf(data, settings, from)
  const { members } = run.plan
  const device = await deviceFor(settings.device, trialOf(run), monitor.touches, {
    workers: Math.min(workers, members),
  })
  return { device, parts: device === 'cpu' ? members : null }
}

/** A model of that one Transformer. Nothing proposes with it, so its counting model is not made. */
export async function trainPart(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  part: number,
  from?: Uint8Array,
): Promise<Uint8Array> {
  return toBytes((await trainMembers(runOf(data, settings, from), settings.device, monitor, [part])).trained)
}

/** One ensemble of the Transformers of all these models, which have the rest in common. */
export function mergeParts(saved: readonly Uint8Array[]): Uint8Array {
  const parts = saved.map(fromBytes)
  return toBytes({ ...parts[0]!, members: parts.flatMap(({ members }) => members) })
}

/** Where the counting model stood in, there is no network to go on `from`. */
function runOf(data: TrainingData, settings: TrainingSettings, from?: Uint8Array): EnsembleRun {
  return from && !countsIn(from) ? updateRun(from, data, settings.seed) : firstRun(data, settings)
}
