import { createHash } from 'node:crypto'
import { createReadStream, readdirSync, rmSync, statSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { PretrainedName } from '../../shared/pretrained/weights.ts'
import { fileError, onFile } from '../file-errors.ts'
import { moveIntoPlace } from '../files/atomic.ts'
import { cacheFolder, newDraft, resumedDraft, setAside } from './cache.ts'
import { type PinnedFile, releases } from './releases.ts'
import { placeOf } from './store.ts'

/** Where a model's files come from. */
export interface Source {
  /** Whether what has arrived is kept after a break, for the next try. */
  resumes: boolean
  /** The file from the byte `start` on. Its failures are `UserError`s. */
  read(file: PinnedFile, start: number, signal: AbortSignal): AsyncIterable<Uint8Array>
  /** What to tell the user if the file is not the pinned one. */
  mismatch(file: PinnedFile): string
}

export interface Watch {
  signal: AbortSignal
  /** Gets the number of bytes that have arrived, of all files together. */
  onProgress(bytes: number): void
}

class Mismatch extends UserError {}

const sizeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0

/** Puts a model into the cache, in one step, once every file has matched its hash. A cancel rejects. */
export async function install(name: PretrainedName, source: Source, watch: Watch): Promise<void> {
  const { revision, files } = releases[name]
  const draft = onFile('write', cacheFolder(), () =>
    source.resumes ? resumedDraft(revision) : newDraft('pretrained'),
  )
  const discard = (): void => rmSync(draft, { recursive: true, force: true })
  if (!source.resumes) process.once('exit', discard)
  try {
    let before = 0
    for (const file of files) {
      const path = join(draft, file.name)
      const onProgress = (bytes: number): void => watch.onProgress(before + bytes)
      const receive = (): Promise<void> => complete(path, file, source, { ...watch, onProgress })
      const isResumed = sizeAt(path) > 0
      await receive().catch(async (error: unknown) => {
        // What was kept may be what is wrong, as after a power cut.
        if (!(error instanceof Mismatch && isResumed)) throw error
        await rm(path)
        await receive()
      })
      before += file.bytes
    }
    watch.signal.throwIfAborted()
    await rm(placeOf(name), { recursive: true, force: true })
    moveIntoPlace(draft, placeOf(name))
  } catch (error) {
    watch.signal.throwIfAborted()
    const isBreak = source.resumes && error instanceof UserError && !(error instanceof Mismatch)
    if (isBreak && readdirSync(draft).some((file) => sizeAt(join(draft, file)) > 0)) setAside(draft)
    throw fileError('write', cacheFolder(), error)
  } finally {
    process.off('exit', discard)
    discard()
  }
}

/** Adds to the file at `path` what it lacks, and checks the whole. */
async function complete(path: string, file: PinnedFile, source: Source, watch: Watch): Promise<void> {
  const hash = createHash('sha256')
  let arrived = sizeAt(path)
  if (arrived > 0) {
    for await (const chunk of createReadStream(path, { signal: watch.signal })) hash.update(chunk as Buffer)
    watch.onProgress(arrived)
  }
  async function* rest(): AsyncIterable<Uint8Array> {
    for await (const chunk of source.read(file, arrived, watch.signal)) {
      arrived += chunk.length
      if (arrived > file.bytes) throw new Mismatch(source.mismatch(file))
      hash.update(chunk)
      yield chunk
      watch.onProgress(arrived)
    }
  }
  if (arrived < file.bytes) await writeFile(path, rest(), { flag: 'a', flush: true })
  if (hash.digest('hex') !== file.sha256) throw new Mismatch(source.mismatch(file))
}
