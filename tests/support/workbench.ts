import { vi } from 'vitest'
import { unwrap } from '../../src/core/errors.ts'
import { dispatch } from '../../src/main/desktop/dispatch.ts'
import { allHandlers } from '../../src/main/desktop/handlers/index.ts'
import { Workbench } from '../../src/main/desktop/workbench.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import type { Spawn } from '../../src/main/workers/protocol.ts'
import { spawnHere } from './workers.ts'

vi.mock('electron', () => ({}))

/** Opens a project as the window does, and asks by the requests of the contract. It has no dialogs. */
export async function openInWorkbench(path: string, spawn: Spawn = spawnHere) {
  const workbench = new Workbench(
    { add() {}, nodeIn() {}, list: () => [] },
    { value: { id: 'user', name: '' } },
    new WorkerPool(spawn),
    () => undefined,
  )
  const handlers = allHandlers(workbench, {}, {}, () => {})
  await workbench.open(path)
  const ask = async (name: string, argument?: unknown) => unwrap(await dispatch(handlers, name, argument))
  return { ask, close: () => workbench.close() }
}
