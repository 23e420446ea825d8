import { generalFits } from '../../../core/review/confidence.ts'
import { fewestForNetworks } from '../../../core/training/settings.ts'
import { correspondence } from '../correspondence/system.ts'
import type { System } from '../types.ts'
import { ensembleCosts } from './costs.ts'
import { countsIn, hasTooFew, standingIn } from './stand-in.ts'

export const urform: System = {
  name: 'urform',
  description:
    'A Transformer that learns to reconstruct protoforms and to predict reflexes, ' +
    'joined with counted correspondences. Candidates rank by how well they derive the attested reflexes.',
  generalFit: generalFits.joint,
  unsupervised: true,
  untuned: true,
  weighsSubgroups: true,
  costs: (train, effort) => (hasTooFew({ train }) ? correspondence.costs! : ensembleCosts)(train, effort),
  async train(data, settings, monitor) {
    if (!hasTooFew(data)) return (await import('./train.ts')).train(data, settings, monitor)
    monitor.note(
      `With fewer than ${fewestForNetworks} protoforms no network is trained, and the counting model proposes.`,
    )
    return standingIn(await correspondence.train(data, settings, monitor))
  },
  update: async (saved, data, ...rest) =>
    countsIn(saved) || hasTooFew(data)
      ? urform.train(data, ...rest)
      : (await import('./update.ts')).update(saved, data, ...rest),
  async load(saved, device) {
    const counts = countsIn(saved)
    return counts
      ? standingIn(await correspondence.load(counts, device))
      : (await import('./model.ts')).loadModel(saved, device)
  },
  parts: {
    count: async (data, settings, monitor, workers, from) =>
      hasTooFew(data)
        ? { device: 'cpu', parts: null }
        : (await import('./parts.ts')).countParts(data, settings, monitor, workers, from),
    train: async (...order) => (await import('./parts.ts')).trainPart(...order),
    merge: async (saved) => (await import('./parts.ts')).mergeParts(saved),
  },
}
