import { z } from 'zod'
import type { LargeAdamState } from '../../graph/large-adam.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import { isHash } from '../../pretrained/tuned.ts'
import type { CheckpointFormat } from '../common/checkpoint.ts'
import { discard, pack, unpack } from './storage.ts'

/** A training between two steps. */
export interface FineTuningState {
  state: LargeAdamState
  /** The best check on the dev sets so far. */
  best?: { step: number; devAccuracy: number; devLoss: number; weights: NamedValues } | undefined
}

const factsSchema = z.object({
  steps: z.int().min(0),
  earlier: z.array(z.string().refine(isHash)),
  best: z.object({ step: z.int(), devAccuracy: z.number(), devLoss: z.number() }).optional(),
})

/** Checkpoints as safetensors. It leaves no more of them in the cache than a resumption may need. */
export class TensorFormat implements CheckpointFormat<FineTuningState> {
  private readonly outside: boolean
  /** The files in the cache of each checkpoint, oldest first. */
  private files: string[][] = []

  constructor(outside: boolean) {
    this.outside = outside
  }

  read(bytes: Uint8Array, run: string): FineTuningState {
    const { facts, tensors, hashes } = unpack(factsSchema.extend({ run: z.literal(run) }), bytes)
    const group = (prefix: string): NamedValues =>
      Object.fromEntries(
        Object.entries(tensors)
          .filter(([key]) => key.startsWith(`${prefix}/`))
          .map(([key, values]) => [key.slice(prefix.length + 1), values]),
      )
    this.files = [facts.earlier, hashes]
    return {
      state: {
        weights: group('weights'),
        moment: group('moment'),
        square: group('square'),
        steps: facts.steps,
      },
      best: facts.best && { ...facts.best, weights: group('best') },
    }
  }

  write({ state: { steps, ...groups }, best }: FineTuningState, run: string): Uint8Array {
    const tensors = Object.entries({ ...groups, best: best?.weights ?? {} }).flatMap(([prefix, group]) =>
      Object.entries(group).map(([key, values]) => [`${prefix}/${key}`, values]),
    )
    const facts = {
      run,
      steps,
      earlier: this.files.at(-1) ?? [],
      best: best && { ...best, weights: undefined },
    }
    const { bytes, hashes } = pack(facts, Object.fromEntries(tensors), this.outside)
    this.files.push(hashes)
    // The project does not hold the newest yet, so the one before it stays too.
    this.keepLast(2)
    return bytes
  }

  keepLast(count: number): void {
    const old = this.files.splice(0, this.files.length - count).flat()
    discard(old.filter((hash) => !this.files.flat().includes(hash)))
  }
}
