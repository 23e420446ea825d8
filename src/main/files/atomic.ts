import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import stubbornFs from 'stubborn-fs'
import { discard, draftFor, tidyDrafts } from './drafts.ts'

/** Whose folder is written to. */
type Owner = 'user' | 'urform'

const patience = 3000

/** Every rename goes through here. Windows refuses one while a virus scanner or an indexer has the file open. */
export function renamePatiently(from: string, to: string): void {
  stubbornFs.retry.renameSync({ timeout: patience })(from, to)
}

/**
 * Replaces the file at `path`, or the one that it links to, in one step: after a failure, it is as it was. In
 * Urform's own folders, the draft lies beside it.
 */
export function writeWhole(path: string, data: string | Uint8Array, owner: Owner = 'urform'): void {
  const old = statSync(path, { throwIfNoEntry: false })
  const target = old ? realpathSync(path) : resolve(path)
  withDraft(dirname(target), owner, (draft) => {
    writeFileSync(draft, data, { flush: true })
    if (old) {
      stubbornFs.attempt.chownSync(draft, old.uid, old.gid)
      stubbornFs.attempt.chmodSync(draft, old.mode)
    }
    renamePatiently(draft, target)
  })
}

/**
 * Puts `files` into the folder at `path` and leaves its other files alone. All are written in full before any
 * takes its place, and a new folder appears in one step.
 */
export function writeFolder(path: string, files: ReadonlyMap<string, string>): void {
  const exists = existsSync(path)
  withDraft(exists ? path : dirname(resolve(path)), 'user', (draft) => {
    mkdirSync(draft)
    for (const [name, text] of files) writeFileSync(join(draft, name), text, { flush: true })
    if (exists) for (const name of files.keys()) renamePatiently(join(draft, name), join(path, name))
    else renamePatiently(draft, path)
  })
}

/**
 * Gives `write` a path from which it can rename into `folder`. If possible that is among the system's temporary
 * files, so that even a killed process leaves nothing beside the user's. What one did leave is removed first.
 */
function withDraft(folder: string, owner: Owner, write: (draft: string) => void): void {
  function writeIn(place: string): void {
    const staging = draftFor(join(place, '.urform'))
    try {
      mkdirSync(staging, { mode: 0o700 })
      write(join(staging, 'draft'))
    } finally {
      discard(staging)
    }
    flushFolder(folder)
  }
  tidyDrafts(folder)
  if (owner === 'urform' || !suitsTemporaryFiles(folder)) return writeIn(folder)
  tidyDrafts(tmpdir())
  try {
    writeIn(tmpdir())
  } catch (error) {
    // One disk can be mounted in two places, and a sandbox can close the temporary folder.
    const { code, syscall } = error as NodeJS.ErrnoException
    if (code !== 'EXDEV' && syscall !== 'mkdir') throw error
    writeIn(folder)
  }
}

const setGroupId = 0o2000

/** A file takes its group from the folder that it is made in, if that is shared; on Windows, all its permissions. */
function suitsTemporaryFiles(folder: string): boolean {
  if (process.platform === 'win32' || !existsSync(tmpdir())) return false
  const { dev, gid, mode } = statSync(folder)
  return dev === statSync(tmpdir()).dev && gid === process.getgid?.() && !(mode & setGroupId)
}

/**
 * Gives a finished draft its real name, in a way that outlasts a power cut. It serves what is not written in one
 * call: a database, or a folder of flushed files.
 */
export function moveIntoPlace(draft: string, path: string): void {
  if (statSync(draft).isFile()) flush(draft, 'r+')
  renamePatiently(draft, path)
  flushFolder(dirname(path))
}

function flushFolder(folder: string): void {
  try {
    flush(folder, 'r')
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
