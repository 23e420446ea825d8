import { accessSync, constants, statSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { UserError } from '../../core/errors.ts'
import { onFile } from './file-errors.ts'

/** Fails now if a file, or else a folder, could not be written at `path` later. It changes nothing on disk. */
export function checkWritable(path: string, kind: 'file' | 'folder' = 'file'): void {
  const refusal = (cause: string): UserError => new UserError(`Cannot write ${path}: ${cause}.`)
  onFile('write', path, () => {
    const parent = dirname(resolve(path))
    if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) {
      throw refusal(`there is no folder ${parent}`)
    }
    const existing = statSync(path, { throwIfNoEntry: false })
    if (kind === 'file' && (existing?.isDirectory() || path.endsWith('/'))) {
      throw refusal('it is a folder, not a file')
    }
    if (kind === 'file' && existing && !existing.isFile()) throw refusal('it is not an ordinary file')
    if (kind === 'folder' && existing && !existing.isDirectory()) throw refusal('it is a file, not a folder')
    if (existing) accessSync(path, constants.W_OK)
    if (!existing?.isDirectory()) accessSync(parent, constants.W_OK)
  })
}

/** Replaces the file at `path` in one step: after a failure, it is as it was. */
export function writeWhole(path: string, data: string | Uint8Array): void {
  checkWritable(path)
  const bytes = Buffer.from(data)
  onFile('write', path, () =>
    // The library does not notice the short write that a nearly full disk gives, so the bytes are written here.
    writeFileAtomic.sync(path, '', { tmpfileCreated: (draft) => writeFileSync(draft, bytes) }),
  )
}
