import { randomUUID } from 'node:crypto'
import { closeSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** A file is made under a draft's name, so that it appears whole or not at all. The name holds its maker's pid. */
export function draftFor(path: string): string {
  return `${path}.draft-${process.pid}-${randomUUID().slice(0, 8)}.part`
}

const draftName = /\.draft-(\d+)-[\da-f]{8}\.part(-journal)?$/

/** Where SQLite keeps what it needs to take back an unfinished change to the database at `path`. */
export function journalOf(path: string): string {
  return `${path}-journal`
}

/** Gives a closed draft its real name, in a way that outlasts a power cut. */
export function publish(draft: string, path: string): void {
  flush(draft, 'r+')
  // The journal of an earlier file of this name would be played back into the new one.
  rmSync(journalOf(path), { force: true })
  renameSync(draft, path)
  try {
    flush(dirname(path), 'r')
  } catch {
    // Windows and some network disks cannot flush a folder.
  }
}

export function discard(draft: string): void {
  try {
    for (const path of [draft, journalOf(draft)]) rmSync(path, { force: true })
  } catch {
    // It is tidied later, and must not hide the failure that left it.
  }
}

/** Removes the drafts in `folder` whose makers were killed. */
export function tidyDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const maker = draftName.exec(name)?.[1]
      if (maker && !isRunning(Number(maker))) discard(join(folder, name))
    }
  } catch {
    // A folder that cannot be listed can still hold a project.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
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
