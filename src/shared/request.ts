import { z } from 'zod'

/** A message from the window: the schema that its argument must pass, and the type of its answer. */
export interface Request<Schema extends z.ZodType = z.ZodType, Answer = unknown> {
  argument: Schema
  /** Carries the type only. */
  answer?: () => Answer
}

export function request<Schema extends z.ZodType>(
  argument: Schema,
): { answers: <Answer>() => Request<Schema, Answer> } {
  return { answers: () => ({ argument }) }
}

export const nothing = z.undefined()
/** The id of a row of the project. */
export const id = z.int().positive()
/** That of the live model is negative. */
export const modelId = z.int()
/** Anything that a person types into a field. */
export const typed = z.string().max(20_000)
export const word = z
  .array(z.string().regex(/^[^ ]+$/))
  .min(1)
  .max(1000)
  .readonly()
