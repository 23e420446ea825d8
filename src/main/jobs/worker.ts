// The entry of a child process that runs models. It never sees the project file.
import { messageOf, UserError } from '../../core/errors.ts'
import type { Call, Response } from './protocol.ts'
import { taskHandlers } from './tasks.ts'

/** What Electron gives a utility process in place of Node's channel. */
interface ParentPort {
  postMessage(response: Response): void
  on(event: 'message', listener: (event: { data: Call }) => void): void
}

const port = (process as { parentPort?: ParentPort }).parentPort
const send = (response: Response): void => void (port ? port.postMessage(response) : process.send?.(response))
const handlers = taskHandlers(send)

async function answer({ task, input }: Call): Promise<void> {
  try {
    send({ kind: 'result', output: await handlers[task](input as never) })
  } catch (error) {
    send({ kind: 'failure', message: messageOf(error), forUser: error instanceof UserError })
  }
}

if (port) port.on('message', ({ data }) => void answer(data))
else process.on('message', (call: Call) => void answer(call)).on('disconnect', () => process.exit())
