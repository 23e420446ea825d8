import { z } from 'zod'
import { UserError } from '../../core/errors.ts'

export const floats = z
  .string()
  .transform((text) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer))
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

export function decode(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes))
}

export function damaged(cause?: unknown): UserError {
  return new UserError(
    'This model is damaged, or was saved by a newer version of Urform. Train a new model.',
    { cause },
  )
}

/** Throws a `UserError` unless the bytes are JSON that `read` accepts. */
export function readSaved<Model>(bytes: Uint8Array, read: (data: unknown) => Model): Model {
  try {
    return read(decode(bytes))
  } catch (cause) {
    throw damaged(cause)
  }
}
