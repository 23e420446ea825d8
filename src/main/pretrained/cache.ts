import { existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

/** `unfinished` holds files while they are written. They reach the other shelves whole, by being renamed. */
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

/** The folders of `newDraft` that are being written, or that a crash left behind. */
export function drafts(): string[] {
  const names = existsSync(shelf('unfinished')) ? readdirSync(shelf('unfinished')) : []
  return names
    .filter((name) => /^(pretrained|tuned)-\w{6}$/.test(name))
    .map((name) => join(shelf('unfinished'), name))
}
