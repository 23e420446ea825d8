import { fork } from 'node:child_process'
import type { Spawn } from './protocol.ts'

/** Starts workers under plain Node. Their standard output is dropped, so that it cannot mix with results. */
export function forkWorker(script: string): Spawn {
  return ({ message, exit }) => {
    const child = fork(script, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
    child.on('message', message).on('exit', exit).on('error', exit)
    return { send: (call) => void child.send(call), kill: () => void child.kill('SIGKILL') }
  }
}
