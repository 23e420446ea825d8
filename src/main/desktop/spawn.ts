import { join } from 'node:path'
import { utilityProcess } from 'electron'
import type { Spawn } from '../workers/protocol.ts'
import { environmentOf } from '../workers/spawn.ts'

/** Starts a worker as one of Electron's utility processes. */
export const spawnWorker: Spawn = ({ message, exit }, service) => {
  const child = utilityProcess.fork(join(import.meta.dirname, 'worker.js'), [], {
    env: environmentOf(service),
    serviceName: `Urform ${service}`,
  })
  child.on('message', message).on('exit', exit)
  return {
    send: (call) => child.postMessage(call),
    // A process that is still starting cannot be killed yet.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  }
}
