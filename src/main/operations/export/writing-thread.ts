// The entry of a thread that makes the content of one export, so that the window stays alive meanwhile.
import { once } from 'node:events'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { messageOf, UserError } from '../../../core/errors.ts'
import { type ExportOrder, writeHere, type WritingMessage } from './writing.ts'

const port = parentPort as MessagePort
const say = (message: WritingMessage): void => port.postMessage(message)

/** Only the main thread can print. It answers with the PDF, or with why there is none. */
async function print(page: string): Promise<Uint8Array> {
  say({ page })
  const [answer] = await once(port, 'message')
  if (typeof answer === 'string') throw new UserError(answer)
  return answer
}

try {
  say(await writeHere(workerData as ExportOrder, print))
} catch (error) {
  say({ problem: messageOf(error) })
}
