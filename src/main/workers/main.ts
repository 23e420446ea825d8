// The entry of a worker process.
import type { Call, Message } from './protocol.ts'
import { answerer } from './services.ts'

/** What Electron gives a utility process in place of Node's channel. */
interface ParentPort {
  postMessage(message: Message): void
  on(event: 'message', listener: (event: { data: Call }) => void): void
}

const port = (process as { parentPort?: ParentPort }).parentPort
const answer = answerer((message) => void (port ? port.postMessage(message) : process.send?.(message)))

if (port) port.on('message', ({ data }) => void answer(data))
else process.on('message', (call: Call) => void answer(call)).on('disconnect', () => process.exit())
