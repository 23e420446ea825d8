import { z } from 'zod'
import type { LargeAdamState } from '../../graph/large-adam.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import { isHash } from '../../pretrained/tuned.ts'
import type { Monitor } from '../types.ts'
import { discard, pack, unpack } from './parcel.ts'

/** A training between two steps. */
export interface Reached {
  state: LargeAdamState
  /** The best check on the dev sets so far. */
  best?: { step: number; devAccuracy: number; devLoss: number; weights: NamedValues } | undefined
}

const name = 'training'

/** Saves and restores one training, and leaves no more of it in the cache than a resumption may need. */
export class Checkpoints {
  private readonly monitor: Monitor
  private readonly run: string
  private readonly outside: boolean
  /** The files in the cache of each checkpoint, oldest first. */
  private files: string[][] = []

  /** `run` identifies the data and the settings. */
  constructor(monitor: Monitor, run: string, outside: boolean) {
    this.monitor = monitor
    this.run = run
    this.outside = outside
  }

  load(): Reached | undefined {
    const stored = this.monitor.checkpoints?.load(name)
    if (!stored) return undefined
    const schema = z.object({
      run: z.literal(this.run),
      steps: z.int().min(0),
      earlier: z.array(z.string().refine(isHash)),
      best: z.object({ step: z.int(), devAccuracy: z.number(), devLoss: z.number() }).optional(),
    })
    try {
      const { facts, tensors, hashes } = unpack(schema, stored)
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
    } catch {
      this.monitor.note('The saved progress does not fit this training, which starts afresh.')
      return undefined
    }
  }

  save({ state: { steps, ...groups }, best }: Reached): void {
    if (!this.monitor.checkpoints) return
    const tensors = Object.entries({ ...groups, best: best?.weights ?? {} }).flatMap(([prefix, group]) =>
      Object.entries(group).map(([key, values]) => [`${prefix}/${key}`, values]),
    )
    const facts = {
      run: this.run,
      steps,
      earlier: this.files.at(-1) ?? [],
      best: best && { ...best, weights: undefined },
    }
    const { bytes, hashes } = pack(facts, Object.fromEntries(tensors), this.outside)
    this.monitor.checkpoints.save(name, bytes)
    this.files.push(hashes)
    // The project may not hold the newest yet, so the one before it stays too.
    this.keepLast(2)
  }

  keepLast(count: number): void {
    const old = this.files.splice(0, this.files.length - count).flat()
    discard(old.filter((hash) => !this.files.flat().includes(hash)))
  }
}
