import {
  accessSync,
  constants,
  createReadStream,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { extract } from 'tar'
import { Cancelled, UserError } from '../../core/errors.ts'
import { fileError, onFile } from '../file-errors.ts'
import { moveIntoPlace } from '../files/atomic.ts'
import { discard, draftFor, draftName, tidyDrafts } from '../files/drafts.ts'
import { digestOf, type Pack, pack, packFile, packFolder, packsFolder } from './pack.ts'

/** The pack's files come to about half of this. */
const mostBytes = 3e9

const moveCache = 'set the environment variable URFORM_CACHE to a folder on another disk.'

/**
 * Unpacks the GPU pack into the cache. It holds programs, so it must match its digest. A failure changes nothing.
 * The packs of other versions then go.
 */
export async function installPack(
  path: string,
  { signal, expected = pack }: { signal?: AbortSignal; expected?: Pack } = {},
): Promise<void> {
  const refusal = new UserError(
    `${basename(path)} is not the GPU pack for this version of Urform, or it is damaged. Download ${packFile} from where you got Urform.`,
  )
  if (!onFile('read', path, () => statSync(path)).isFile()) throw refusal
  tidyDrafts(packsFolder())
  const draft = draftFor(join(packsFolder(), 'pack'))
  try {
    onFile('write', packsFolder(), () => mkdirSync(draft, { recursive: true }))
    checkRunnable(draft)
    let bytes = 0
    const unpacker = extract({
      cwd: draft,
      strict: true,
      preserveOwner: false,
      filter: (name, entry) =>
        'type' in entry && entry.type === 'File' && !name.includes('/') && (bytes += entry.size) < mostBytes,
    })
    await pipeline(createReadStream(path), unpacker, { signal })
    if ((await digestOf(draft, signal)) !== expected.digest) throw refusal
    await rm(packFolder(expected), { recursive: true, force: true })
    moveIntoPlace(draft, packFolder(expected))
    for (const name of readdirSync(packsFolder()))
      if (name !== expected.runtime && !draftName.test(name)) discard(join(packsFolder(), name))
  } catch (error) {
    if (signal?.aborted) throw new Cancelled()
    if (error instanceof UserError) throw error
    const { code, syscall, path: failed } = error as NodeJS.ErrnoException
    if (!syscall) throw refusal
    if (code === 'ENOSPC' || code === 'EDQUOT')
      throw new UserError(`The GPU pack needs 1.6 GB in ${packsFolder()}. Free some space, or ${moveCache}`)
    throw failed === path ? fileError('read', path, error) : fileError('write', packsFolder(), error)
  } finally {
    discard(draft)
  }
}

/** The pack's runtime takes the place of Urform's own. On a disk that runs no programs, the CPU would fail with it. */
function checkRunnable(folder: string): void {
  const probe = join(folder, 'probe')
  writeFileSync(probe, '', { mode: 0o700 })
  try {
    accessSync(probe, constants.X_OK)
  } catch {
    throw new UserError(
      `This computer runs no programs from ${packsFolder()}. To use the GPU pack, ${moveCache}`,
    )
  }
  rmSync(probe)
}

/** Also removes the packs of earlier versions. */
export async function removePack(): Promise<void> {
  await rm(packsFolder(), { recursive: true, force: true }).catch((error: unknown) => {
    throw fileError('write', packsFolder(), error)
  })
}
