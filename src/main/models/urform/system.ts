import { generalFits } from '../../../core/review/confidence.ts'
import type { System } from '../types.ts'

export const urform: System = {
  name: 'urform',
  description:
    'A Transformer that learns to reconstruct protoforms and to predict reflexes, ' +
    'joined with counted correspondences. Candidates rank by how well they derive the attested reflexes.',
  generalFit: generalFits.joint,
  untuned: true,
  weighsSubgroups: true,
  train: async (data, settings, monitor) => (await import('./train.ts')).train(data, settings, monitor),
  update: async (...task) => (await import('./update.ts')).update(...task),
  load: async (saved, device) => (await import('./model.ts')).loadModel(saved, device),
  parts: {
    count: async (...task) => (await import('./parts.ts')).countParts(...task),
    merge: async (saved) => (await import('./parts.ts')).mergeParts(saved),
  },
}
