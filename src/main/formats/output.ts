import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { UserError } from '../../core/errors.ts'
import { onFile } from '../file-errors.ts'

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

/**
 * Puts `files` into the folder at `path` and leaves its other files alone. All are written in full before any
 * takes its place, and a new folder appears in one step.
 */
export function writeFolder(path: string, files: ReadonlyMap<string, string>): void {
  checkWritable(path, 'folder')
  const exists = existsSync(path)
  if (exists) for (const name of files.keys()) checkWritable(join(path, name))
  onFile('write', path, () => {
    const staging = mkdtempSync(join(exists ? path : dirname(resolve(path)), '.urform-'))
    try {
      const draft = join(staging, 'draft')
      mkdirSync(draft)
      for (const [name, text] of files) writeFileSync(join(draft, name), text, { flush: true })
      if (exists) for (const name of files.keys()) renameSync(join(draft, name), join(path, name))
      else renameSync(draft, path)
    } finally {
      rmSync(staging, { recursive: true, force: true })
    }
  })
}
