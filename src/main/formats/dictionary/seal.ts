import { createHash } from 'node:crypto'

const label = 'Written by Urform '
const digits = 32

/** A writer puts this in its output, before any user's text, for `sealed` to fill in. */
export const blankSeal = label + '0'.repeat(digits)

/** Writes the checksum of a file into its blank seal. */
export function sealed(bytes: Buffer): Buffer {
  const checksum = createHash('sha256').update(bytes).digest('hex').slice(0, digits)
  bytes.write(checksum, bytes.indexOf(blankSeal) + label.length)
  return bytes
}

export function sealedText(text: string): string {
  return sealed(Buffer.from(text)).toString()
}

/** Whether a file is as Urform wrote it. One that has been edited or annotated since is the user's. */
export function isSealed(bytes: Buffer): boolean {
  const start = bytes.indexOf(label)
  if (start < 0) return false
  const blank = Buffer.from(bytes)
  blank.write(blankSeal, start)
  return sealed(blank).equals(bytes)
}
