import { mkdirSync, rmSync, statSync, utimes } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { runtimeFolder } from './paths.js'
import { report } from './report.js'

const pollMs = 200
const abandonedAfterMs = 20_000

/**
 * Does `work` unless `isDone`, and never in two processes at once: the later one waits, then asks again.
 * The lock is a folder that its holder keeps touching, so that of a killed process expires.
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @param {string} [lock]
 * @returns {Promise<void>}
 */
export async function ensure(isDone, work, lock = join(runtimeFolder, 'setup.lock')) {
  if (isDone()) return
  if (!acquire(lock)) {
    report('Waiting for another command to finish its set-up…')
    while (!acquire(lock)) await sleep(pollMs)
  }
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date(), () => {}), pollMs)
  try {
    if (!isDone()) await work()
  } finally {
    clearInterval(heartbeat)
    rmSync(lock, { recursive: true, force: true })
  }
}

/**
 * @param {string} lock
 * @returns {boolean}
 */
function acquire(lock) {
  const held = statSync(lock, { throwIfNoEntry: false })
  if (held && Date.now() - held.mtimeMs > abandonedAfterMs) rmSync(lock, { recursive: true, force: true })
  mkdirSync(join(lock, '..'), { recursive: true })
  // A recursive mkdir returns the folder only to the process that created it.
  return mkdirSync(lock, { recursive: true }) !== undefined
}
