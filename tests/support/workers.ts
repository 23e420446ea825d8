import type { Spawn } from '../../src/main/workers/protocol.ts'
import { spawnInProcess } from '../../src/main/workers/spawn.ts'

/** A worker in this process, where the providers can be made to fail. An error named "crash" ends it. */
export const spawnHere: Spawn = ({ message, exit }) =>
  spawnInProcess({
    exit,
    message: (sent) => ('ok' in sent && !sent.ok && sent.message === 'crash' ? exit() : message(sent)),
  })
