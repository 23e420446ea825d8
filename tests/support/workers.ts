import { messageOf, UserError } from '../../src/core/errors.ts'
import type { Spawn } from '../../src/main/jobs/protocol.ts'
import { taskHandlers } from '../../src/main/jobs/tasks.ts'

/** A worker in this process, where the providers can be made to fail. An error named "crash" ends it. */
export const spawnHere: Spawn = ({ message, exit }) => {
  const handlers = taskHandlers(message)
  return {
    kill() {},
    send: ({ task, input }) =>
      handlers[task](input as never).then(
        (output) => message({ kind: 'result', output }),
        (error) =>
          error.message === 'crash'
            ? exit()
            : message({ kind: 'failure', message: messageOf(error), forUser: error instanceof UserError }),
      ),
  }
}
