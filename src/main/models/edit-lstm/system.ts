import type { System } from '../types.ts'
import { knobs, presets } from './plan.ts'

export const editLstm: System = {
  name: 'edit-lstm',
  description:
    'He, Tomlin & Klein 2023: guesses protoforms and learns how each daughter edits them, in turns. ' +
    'It needs no protoforms to learn from.',
  unsupervised: true,
  borrowsReflexes: true,
  knobs,
  presets,
  train: async (data, settings, monitor) => (await import('./train.ts')).train(data.train, settings, monitor),
  load: async (saved, device) => (await import('./model.ts')).loadModel(saved, device),
}
