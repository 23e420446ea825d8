import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { pretrainedRequests, Transfer } from '../../../shared/pretrained/contract.ts'
import { freeWeights, obtainWeights, shortfallOf, weightsView } from '../../operations/pretrained/weights.ts'
import { corpusOf } from '../../operations/training/corpus.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

/** A transfer is no job of the workbench: it belongs to no project, and may run beside training. */
export function pretrainedHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof pretrainedRequests> {
  let running: { transfer: Transfer; controller: AbortController } | null = null

  function checkNoTransfer(): void {
    if (running)
      throw new UserError(`${running.transfer.name} is still on its way. Wait for it, or cancel it.`)
  }

  return {
    'weights.view': weightsView,
    'weights.obtain': async ({ name, from }) => {
      const folder = from === 'folder' ? await dialogs.openFolder(`Choose the folder of ${name}`) : null
      if (from === 'folder' && folder === null) return false
      checkNoTransfer()
      const transfer = { name, from, bytes: 0 }
      running = { transfer, controller: new AbortController() }
      return obtainWeights(name, folder, {
        signal: running.controller.signal,
        onProgress: (bytes) => (transfer.bytes = bytes),
      }).finally(() => (running = null))
    },
    'weights.transfer': () => running?.transfer ?? null,
    'weights.cancel': () => running?.controller.abort(),
    'weights.free': async (id) => {
      if (id === 'unfinished') checkNoTransfer()
      if (workbench.job?.status === 'running')
        throw new UserError('A job is running, and may need these files. Wait for it, or cancel it.')
      await freeWeights(id)
    },
    'weights.shortfall': async (name) => shortfallOf(name, await corpusOf(workbench.project, workbench.node)),
  }
}
