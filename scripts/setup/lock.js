import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { runtimeFolder } from './paths.js'
import { report } from './report.js'

/**
 * Does `work` unless `isDone`, and never in two processes at once: the later one waits, then asks again.
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @param {{ path?: string, library?: typeof import('proper-lockfile') }} [options] `library` is for the first install.
 * @returns {Promise<void>}
 */
export async function ensure(isDone, work, { path = join(runtimeFolder, 'setup.lock'), library } = {}) {
  if (isDone()) return
  const { lock } = library ?? (await import('proper-lockfile')).default
  mkdirSync(dirname(path), { recursive: true })
  // The library's own retries would also wait for ever on a folder that cannot be written.
  const tryLock = () =>
    lock(path, { lockfilePath: path, realpath: false, stale: 20_000 }).catch((error) => {
      if (error.code !== 'ELOCKED') throw error
    })
  let release = await tryLock()
  if (!release) report('Waiting for another command to finish its set-up…')
  while (!release) release = await sleep(200).then(tryLock)
  try {
    if (!isDone()) await work()
  } finally {
    await release()
  }
}
