import { readFileSync } from 'node:fs'
import type { z } from 'zod'
import { writeWhole } from '../files/atomic.ts'

/** A value that outlasts a restart, as JSON. It is a convenience, so a failure to read or write it stops nothing. */
export class Stored<Value> {
  readonly #file: string
  #value: Value

  constructor(file: string, schema: z.ZodType<Value>, initial: Value) {
    this.#file = file
    try {
      this.#value = schema.parse(JSON.parse(readFileSync(file, 'utf8')))
    } catch {
      this.#value = initial
    }
  }

  get value(): Value {
    return this.#value
  }

  set value(value: Value) {
    this.#value = value
    try {
      writeWhole(this.#file, JSON.stringify(value))
    } catch (error) {
      console.error(error)
    }
  }
}
