import { join } from 'node:path'
import { electronEnvironment, electronExecutable, ensureElectron } from './electron.js'
import { isCheckout, packagedNode, root } from './paths.js'
import { runInForeground, runStep } from './processes.js'
import { SetupError } from './report.js'
import { ensureLibraries, hasDisplay, sandboxSwitches } from './system.js'

/** @import { Ending } from './processes.js' */
/** @typedef {Record<string, (args: string[]) => Promise<Ending>>} Commands */

/**
 * What a checkout and an installed package do differently. After `prepare`, the command line can run.
 * @typedef {{ prepare(): Promise<void>, installElectron(): Promise<void> }} Installation
 */

/**
 * @param {Installation} installation
 * @returns {Commands}
 */
export function userCommands(installation) {
  return {
    start: (args) => start(installation, args),
    urform: (args) => urform(installation, args),
    print: (args) => print(installation, args),
  }
}

/** @param {Installation} installation */
export async function prepareWindow({ prepare, installElectron }) {
  await prepare()
  await ensureElectron(installElectron)
  await ensureLibraries(electronExecutable())
}

/**
 * @param {Installation} installation
 * @param {string[]} args
 */
async function start(installation, args) {
  if (!hasDisplay()) {
    throw new SetupError(
      'There is no display for the window. For the command line: ' +
        (isCheckout ? 'npm run -s urform -- --help' : 'urform --help'),
    )
  }
  await prepareWindow(installation)
  const switches = sandboxSwitches(electronExecutable())
  const options = { cwd: userFolder('start'), env: electronEnvironment() }
  return runInForeground(electronExecutable(), [root, ...switches, ...args], options)
}

/**
 * @param {Installation} installation
 * @param {string[]} args
 */
async function urform({ prepare }, args) {
  await prepare()
  return runInForeground(packagedNode(), [join(root, 'out/main/cli.js'), ...args], {
    cwd: userFolder('urform'),
  })
}

/**
 * Runs the entry point that prints a PDF for the command line. It needs no display, real or virtual, so system
 * packages are looked for only if Electron fails.
 * @param {Installation} installation
 * @param {string[]} args The entry point and its arguments.
 * @returns {Promise<Ending>}
 */
async function print({ installElectron }, [entry = '', ...args]) {
  await ensureElectron(installElectron)
  const switches = [
    ...sandboxSwitches(electronExecutable()),
    ...(process.platform === 'linux' ? ['--ozone-platform=headless'] : []),
  ]
  const run = () =>
    runStep(electronExecutable(), [entry, ...switches, ...args], {
      env: electronEnvironment(),
      stdio: ['ignore', 'inherit', 'pipe'],
    })
  await run().catch(async (error) => {
    if (!(error instanceof SetupError) || !error.message.includes('shared libraries')) throw error
    await ensureLibraries(electronExecutable())
    await run()
  })
  return { code: 0, signal: null }
}

/**
 * The folder in which the user typed the command. npm moves to the checkout and leaves that folder in
 * INIT_CWD; a value inherited from some other npm script says nothing about this command.
 * @param {string} script
 * @returns {string}
 */
function userFolder(script) {
  const { INIT_CWD: typedIn, npm_lifecycle_event: runningScript } = process.env
  return typedIn && runningScript === script ? typedIn : process.cwd()
}
