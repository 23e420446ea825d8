import { unzipSync } from 'fflate'
import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'

export function isArchive(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4
}

/** The files of a ZIP archive by name. Their sizes are added up, and refused if need be, before any is unpacked. */
export function unpack(bytes: Uint8Array, name: string): Record<string, Uint8Array> {
  try {
    let size = 0
    unzipSync(bytes, {
      filter(file) {
        size += file.originalSize
        return false
      },
    })
    checkLimit('unpackedBytes', size, name)
    return unzipSync(bytes)
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`${name} is damaged: it cannot be unpacked.`)
  }
}
