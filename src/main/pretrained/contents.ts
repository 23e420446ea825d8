import { existsSync, readdirSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { type CacheItem, pretrainedNames } from '../../shared/pretrained/weights.ts'
import { fileError, onFile } from '../file-errors.ts'
import { cacheFolder, drafts, shelf } from './cache.ts'
import { isHash } from './tuned.ts'

/** What Urform has put into the cache. Any other file there is neither listed nor ever removed. */
export function contents(): CacheItem[] {
  return onFile('read', cacheFolder(), () => {
    const hashes = existsSync(shelf('tuned')) ? readdirSync(shelf('tuned')).filter(isHash) : []
    return [
      ...pretrainedNames.flatMap((name) => measured('pretrained', name)),
      ...hashes.flatMap((hash) => measured('tuned', hash)).sort((a, b) => b.stored.localeCompare(a.stored)),
      ...measured('unfinished', 'unfinished'),
    ]
  })
}

/** Removes the item with this id, and gives it. */
export async function free(id: string): Promise<CacheItem> {
  const item = contents().find((each) => each.id === id)
  if (!item) throw new UserError(`The cache holds no “${id}”.`)
  for (const path of pathsOf(item.kind, id)) {
    await rm(path, { recursive: true, force: true }).catch((error: unknown) => {
      throw fileError('write', path, error)
    })
  }
  return item
}

function pathsOf(kind: CacheItem['kind'], id: string): string[] {
  return kind === 'unfinished' ? drafts() : [join(shelf(kind), id)].filter(existsSync)
}

const isFolder = (path: string): boolean => !!statSync(path, { throwIfNoEntry: false })?.isDirectory()

function measured(kind: CacheItem['kind'], id: string): CacheItem[] {
  const files = pathsOf(kind, id)
    .flatMap((path) => (isFolder(path) ? readdirSync(path).map((name) => join(path, name)) : path))
    .flatMap((path) => statSync(path, { throwIfNoEntry: false }) ?? [])
  if (files.length === 0) return []
  const bytes = files.reduce((sum, { size }) => sum + size, 0)
  return [{ id, kind, bytes, stored: new Date(Math.max(...files.map((file) => file.mtimeMs))).toISOString() }]
}
