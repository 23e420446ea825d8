import { existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'
import { renamePatiently } from '../files/atomic.ts'
import { draftName, isRunning } from '../files/drafts.ts'

/** `unfinished` holds a model while its files arrive. It reaches its shelf whole, by being renamed. */
export type Shelf = 'pretrained' | 'tuned' | 'unfinished'

export function cacheFolder(): string {
  return resolve(process.env.URFORM_CACHE || envPaths('urform', { suffix: '' }).cache)
}

export function shelf(name: Shelf): string {
  return join(cacheFolder(), name)
}

/** Makes an empty folder in which to write what will go on the `destination` shelf. The caller removes it. */
export function newDraft(destination: Shelf): string {
  for (const name of [destination, 'unfinished'] as const) mkdirSync(shelf(name), { recursive: true })
  return mkdtempSync(join(shelf('unfinished'), `${destination}-`))
}

/** The paths on a shelf whose names match. */
function pathsOn(name: Shelf, pattern: RegExp): string[] {
  const names = existsSync(shelf(name)) ? readdirSync(shelf(name)) : []
  return names.filter((each) => pattern.test(each)).map((each) => join(shelf(name), each))
}

/**
 * Makes the folder for this process's download of `revision`. It takes over the one of a download that broke off or
 * was killed, so no two processes write to one.
 */
export function resumedDraft(revision: string): string {
  for (const name of ['pretrained', 'unfinished'] as const) mkdirSync(shelf(name), { recursive: true })
  const draft = join(shelf('unfinished'), `download-${revision}-${process.pid}`)
  const left = pathsOn('unfinished', new RegExp(`^download-${revision}-\\w+$`)).find((path) => {
    const owner = Number(path.split('-').at(-1))
    return !owner || !isRunning(owner)
  })
  if (left && !existsSync(draft)) renamePatiently(left, draft)
  mkdirSync(draft, { recursive: true })
  return draft
}

/** Leaves a `resumedDraft` for any process to go on with. */
export function setAside(draft: string): void {
  renamePatiently(draft, draft.replace(/\d+$/, `paused_${Date.now()}`))
}

/** What is being written, or was left by a break: the folders of `newDraft`, `resumedDraft` and `writeWhole`. */
export function drafts(): string[] {
  return [
    ...pathsOn('unfinished', /^((pretrained|tuned)-\w{6}|download-[\da-f]{40}-\w+)$/),
    ...pathsOn('tuned', draftName),
  ]
}
