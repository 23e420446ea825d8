import { fork } from 'node:child_process'
import { withPack } from '../gpu/pack.ts'
import type { Spawn } from './protocol.ts'
import { answerer } from './services.ts'

export function environmentOf(service: string): NodeJS.ProcessEnv {
  return service === 'models' ? withPack() : process.env
}

/** Starts workers under plain Node. Their standard output is dropped, so that it cannot mix with results. */
export function forkWorker(script: string, stderr: 'inherit' | 'ignore' = 'inherit'): Spawn {
  return ({ message, exit }, service) => {
    const child = fork(script, {
      env: environmentOf(service),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', stderr, 'ipc'],
    })
    child.on('message', message).on('exit', exit).on('error', exit)
    return { send: (call) => void child.send(call), kill: () => void child.kill('SIGKILL') }
  }
}

/** Works in the caller's own process, which is enough where no window must stay alive and nothing can crash. */
export const spawnInProcess: Spawn = ({ message }) => {
  const answer = answerer((sent) => message(structuredClone(sent)))
  return { send: (call) => void answer(structuredClone(call)), kill: () => undefined }
}
