// With too few protoforms for the networks, the default system is the counting model.
import { fewestForNetworks, type TrainingData } from '../../../core/training/settings.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { labelled } from '../common/labelled.ts'
import type { Model } from '../types.ts'

/** Begins the bytes of such a model. Those of the networks are JSON. */
const mark = 0

export function hasTooFew({ train }: Pick<TrainingData, 'train'>): boolean {
  return labelled(readableSets(train)).length < fewestForNetworks
}

export function standingIn(counting: Model): Model {
  return { ...counting, save: () => Buffer.concat([Uint8Array.of(mark), counting.save()]) }
}

/** The counting model's own bytes; null if these are of networks. */
export function countsIn(saved: Uint8Array): Uint8Array | null {
  return saved[0] === mark ? saved.subarray(1) : null
}
