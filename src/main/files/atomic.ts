import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import writeFileAtomic from 'write-file-atomic'

/** Replaces the file at `path` in one step: after a failure, it is as it was. */
export function writeWhole(path: string, data: string | Uint8Array): void {
  // The library does not notice the short write that a nearly full disk gives, so the data is written here.
  writeFileAtomic.sync(path, '', { tmpfileCreated: (draft) => writeFileSync(draft, data) })
}

/**
 * Puts `files` into the folder at `path` and leaves its other files alone. All are written in full before any
 * takes its place, and a new folder appears in one step.
 */
export function writeFolder(path: string, files: ReadonlyMap<string, string>): void {
  const exists = existsSync(path)
  const staging = mkdtempSync(join(exists ? path : dirname(resolve(path)), '.urform-'))
  try {
    const draft = join(staging, 'draft')
    mkdirSync(draft)
    for (const [name, text] of files) writeFileSync(join(draft, name), text, { flush: true })
    if (exists) for (const name of files.keys()) moveIntoPlace(join(draft, name), join(path, name))
    else moveIntoPlace(draft, path)
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

/**
 * Gives a finished draft its real name, in a way that outlasts a power cut. It serves what is not written in one
 * call: a database, or a folder of flushed files.
 */
export function moveIntoPlace(draft: string, path: string): void {
  if (statSync(draft).isFile()) flush(draft, 'r+')
  renameSync(draft, path)
  try {
    flush(dirname(path), 'r')
  } catch {
    // Windows and some network disks cannot flush a folder.
  }
}

function flush(path: string, mode: string): void {
  const descriptor = openSync(path, mode)
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}
