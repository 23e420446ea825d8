import type { System } from '../types.ts'
import { countingCosts } from './costs.ts'
import { comparesBesideCounts } from './handover-limits.ts'

export const correspondence: System = {
  name: 'correspondence',
  description:
    'Counts what each proto-sound becomes in each language and environment. ' +
    'It learns in seconds, and needs no protoform.',
  unsupervised: true,
  untuned: true,
  learnsInSeconds: true,
  weighsSubgroups: true,
  costs: (train) => countingCosts(train, comparesBesideCounts(train)),
  train: async ({ train, subgroups, groundwork }, _settings, monitor) =>
    (await import('./model.ts')).fitModel(
      train,
      subgroups,
      (fraction) => monitor.progress(fraction),
      groundwork,
    ),
  load: async (saved) => (await import('./model.ts')).loadModel(saved),
}
