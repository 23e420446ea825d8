import type { Learner, Reconstructor } from '../types.ts'
import { knobs, presets } from './plan.ts'

export const crf: Learner<Reconstructor> = {
  name: 'crf',
  description:
    'Each language proposes protoforms on its own, with a conditional random field, and the languages then vote ' +
    '(Ciobanu & Dinu 2018; Dinu et al. 2024). Review shows the votes.',
  knobs,
  presets,
  async train(...task) {
    const [{ trainFamily }, { partOf }] = await Promise.all([import('./train.ts'), import('./model.ts')])
    return partOf(trainFamily(...task))
  },
  async load(saved) {
    const [{ fromBytes }, { partOf }] = await Promise.all([import('./saved.ts'), import('./model.ts')])
    return partOf(fromBytes(saved))
  },
}
