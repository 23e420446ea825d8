import { z } from 'zod'
import { UserError } from '../../../core/errors.ts'

export const floats = z
  .string()
  .transform((text): Float32Array => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer))
  .refine((values) => values.every(Number.isFinite))

/** JSON, with 32-bit floats in Base64. */
export function encode(data: object): Uint8Array {
  const text = JSON.stringify(data, (_, value: unknown) =>
    value instanceof Float32Array
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value,
  )
  return new TextEncoder().encode(text)
}

export function damaged(cause?: unknown): UserError {
  return new UserError(
    'This model is damaged, or was saved by a newer version of Urform. Train a new model.',
    { cause },
  )
}

/** Throws a `UserError` unless the bytes are JSON that fits the schema. */
export function readSaved<Saved>(schema: z.ZodType<Saved>, bytes: Uint8Array): Saved {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)))
  } catch (cause) {
    throw damaged(cause)
  }
}
