import { type UnzipFileFilter, type Unzipped, unzipSync } from 'fflate'
import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'

export function isArchive(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4
}

/** The names of the files in a ZIP archive. It unpacks none, and refuses an archive that would be too large. */
export function entriesOf(bytes: Uint8Array, name: string): string[] {
  const entries: string[] = []
  let size = 0
  unzip(bytes, name, (file) => {
    entries.push(file.name)
    size += file.originalSize
    return false
  })
  checkLimit('unpackedBytes', size, name)
  return entries
}

/** The files of a ZIP archive by name. */
export function unpack(bytes: Uint8Array, name: string): Unzipped {
  entriesOf(bytes, name)
  return unzip(bytes, name)
}

/** Unpacks one of an archive's `entriesOf`, and no other. */
export function unpackEntry(bytes: Uint8Array, name: string, entry: string): Uint8Array {
  return unzip(bytes, name, (file) => file.name === entry)[entry]!
}

function unzip(bytes: Uint8Array, name: string, filter?: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(bytes, { filter })
  } catch {
    throw new UserError(`${name} is damaged: it cannot be unpacked.`)
  }
}
