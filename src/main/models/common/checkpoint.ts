import { createHash } from 'node:crypto'
import { z } from 'zod'
import type { Monitor } from '../types.ts'
import { encode, floats, readSaved } from './saving.ts'

/** How a training's state is stored. `read` throws unless the bytes are whole, and were written for this `run`. */
export interface CheckpointFormat<State> {
  write(state: State, run: string): Uint8Array
  read(bytes: Uint8Array, run: string): State
}

export const adamState = z.object({
  weights: floats,
  moment: floats,
  square: floats,
  average: floats.optional(),
  steps: z.int().min(0),
})

export function jsonFormat<State extends object>(schema: z.ZodType<State>): CheckpointFormat<State> {
  return {
    write: (state, run) => encode({ run, ...state }),
    read: (bytes, run) =>
      readSaved(
        z.looseObject({ run: z.literal(run) }).transform((data) => schema.parse(data)),
        bytes,
      ),
  }
}

/** Where one training keeps its progress. Where the monitor keeps no checkpoints, it does nothing. */
export class Checkpoint<State> {
  private readonly monitor: Monitor
  private readonly name: string
  private readonly format: CheckpointFormat<State>
  private readonly run: string
  private savedAt = Date.now()

  /** `inputs` is all that the result depends on. Progress that was made with any others is never taken up. */
  constructor(monitor: Monitor, name: string, format: CheckpointFormat<State>, inputs: object) {
    this.monitor = monitor
    this.name = name
    this.format = format
    this.run = createHash('sha256').update(encode(inputs)).digest('hex')
  }

  /** Undefined if there is none, or if it is damaged or another training's, which the monitor is told. */
  load(): State | undefined {
    const stored = this.monitor.checkpoints?.load(this.name)
    try {
      return stored && this.format.read(stored, this.run)
    } catch {
      this.monitor.note('The saved progress does not fit this training, which starts afresh.')
      return undefined
    }
  }

  isDue(minutes = 1): boolean {
    return this.monitor.checkpoints !== undefined && Date.now() - this.savedAt >= minutes * 60_000
  }

  save(state: State): void {
    this.monitor.checkpoints?.save(this.name, this.format.write(state, this.run))
    this.savedAt = Date.now()
  }
}
