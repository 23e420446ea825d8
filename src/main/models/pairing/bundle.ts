import { z } from 'zod'
import { encode } from '../common/saving.ts'

/** The saved form of a part, inside a bundle. */
export const savedPart = z.base64().transform((text) => new Uint8Array(Buffer.from(text, 'base64')))

/** Saves several trained parts and their settings as one, in JSON. */
export function toBundle(fields: Record<string, Uint8Array | number>): Uint8Array {
  const entries = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'number' ? value : Buffer.from(value).toString('base64'),
  ])
  return encode(Object.fromEntries(entries))
}
