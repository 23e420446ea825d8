import { existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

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

/** What is being written, or was left by a crash: the folders of `newDraft`, and the temporary files of `writeWhole`. */
export function drafts(): string[] {
  return [...pathsOn('unfinished', /^(pretrained|tuned)-\w{6}$/), ...pathsOn('tuned', /^[0-9a-f]{64}\.\d+$/)]
}
