import { createHash } from 'node:crypto'
import { rmSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { PretrainedName } from '../../shared/pretrained/weights.ts'
import { fileError, onFile } from '../file-errors.ts'
import { moveIntoPlace } from '../files/atomic.ts'
import { cacheFolder, newDraft } from './cache.ts'
import { type PinnedFile, releases } from './releases.ts'
import { placeOf } from './store.ts'

/** Where a model's files come from. */
export interface Source {
  /** Its failures are `UserError`s. */
  read(file: PinnedFile, signal: AbortSignal): AsyncIterable<Uint8Array>
  /** What to tell the user if the file is not the pinned one. */
  mismatch(file: PinnedFile): string
}

export interface Watch {
  signal: AbortSignal
  /** Gets the number of bytes that have arrived, of all files together. */
  onProgress(bytes: number): void
}

/** Puts a model into the cache, in one step, once every file has matched its hash. A cancel rejects. */
export async function install(name: PretrainedName, source: Source, watch: Watch): Promise<void> {
  let arrived = 0
  async function* checked(file: PinnedFile): AsyncIterable<Uint8Array> {
    const hash = createHash('sha256')
    const end = arrived + file.bytes
    for await (const chunk of source.read(file, watch.signal)) {
      arrived += chunk.length
      if (arrived > end) throw new UserError(source.mismatch(file))
      hash.update(chunk)
      yield chunk
      watch.onProgress(arrived)
    }
    if (hash.digest('hex') !== file.sha256) throw new UserError(source.mismatch(file))
  }

  const draft = onFile('write', cacheFolder(), () => newDraft('pretrained'))
  const discard = (): void => rmSync(draft, { recursive: true, force: true })
  process.once('exit', discard)
  try {
    for (const file of releases[name].files)
      await writeFile(join(draft, file.name), checked(file), { flush: true })
    watch.signal.throwIfAborted()
    await rm(placeOf(name), { recursive: true, force: true })
    moveIntoPlace(draft, placeOf(name))
  } catch (error) {
    watch.signal.throwIfAborted()
    throw fileError('write', cacheFolder(), error)
  } finally {
    process.off('exit', discard)
    discard()
  }
}
