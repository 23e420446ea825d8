import { isCheckout } from './paths.js'
import { endLike, Interruption } from './processes.js'
import { report, SetupError } from './report.js'

// The published package has no folder `checkout`.
/** @type {{ commands: import('./commands.js').Commands }} */
const { commands } = await (isCheckout ? import('../checkout/commands.js') : import('./installed.js'))

/**
 * Does the set-up that a command needs, runs it, and ends this process as the command ended.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function runCommand(name, args) {
  try {
    const command = Object.hasOwn(commands, name) && commands[name]
    if (!command)
      throw new SetupError(`Name one of these commands: ${Object.keys(commands).sort().join(', ')}.`)
    endLike(await command(args))
  } catch (error) {
    if (error instanceof Interruption) return endLike({ code: null, signal: error.signal })
    if (!(error instanceof SetupError)) throw error
    report(error.message)
    process.exitCode = 1
  }
}
