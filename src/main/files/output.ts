import {
  accessSync,
  constants,
  existsSync,
  fstatSync,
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

/** What a file holds, or the files of a folder by name. */
export type Content = string | Uint8Array | Map<string, string>

function isStandardOutput(path: string): boolean {
  if (process.platform === 'win32') return false
  const [file, output] = [statSync(path, { bigint: true }), fstatSync(1, { bigint: true })]
  return file.dev === output.dev && file.ino === output.ino
}

/** Whether what is written at `path` flows on, and replaces nothing: standard output, a pipe or `/dev/null`. */
export function isStream(path: string): boolean {
  if (!existsSync(path)) return false
  const file = statSync(path)
  return file.isFIFO() || file.isCharacterDevice() || isStandardOutput(path)
}

/** Writes without asking what is there. A path that the user chose goes through `guardOutput`. */
export function writeContent(path: string, content: Content): void {
  if (content instanceof Map) writeFolder(path, content)
  else if (!isStream(path)) writeWhole(path, content)
  else if (isStandardOutput(path)) process.stdout.write(content)
  else onFile('write', path, () => writeFileSync(path, content))
}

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
function writeFolder(path: string, files: ReadonlyMap<string, string>): void {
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
