import type { DeviceChoice, TrainingSettings } from '../../src/core/training/settings.ts'
import type { Monitor } from '../../src/main/models/types.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { train } from '../../src/main/models/urform/train.ts'
import { toySets } from './family.ts'

export const toyFamily = toySets(24).map(({ proto, reflexes }) => ({
  protoform: proto,
  reflexes: reflexes.map((segments, language) => ({ language, segments })),
}))

export const quietMonitor: Monitor = { progress() {}, curve() {}, note() {} }

export const settingsOn = (device: DeviceChoice, more: Partial<TrainingSettings> = {}): TrainingSettings => ({
  ...{ system: 'urform', effort: 'quick', seed: 1, device },
  ...more,
})

/** Two small Transformers of the default system, for a few steps each. */
export const trainBriefly = (device: DeviceChoice, monitor: Partial<Monitor> = {}, steps = 6) =>
  train({ train: toyFamily, dev: [] }, settingsOn(device), { ...quietMonitor, ...monitor }, (encoded) => ({
    ...planFor(encoded, 'quick'),
    ...{ architecture: { width: 16, heads: 2, layers: 1 }, members: 2, steps },
  }))
