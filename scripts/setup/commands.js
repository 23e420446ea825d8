import { delimiter, dirname, join, resolve } from 'node:path'
import { ensureBuild } from './build.js'
import { forgetCudaFailure, tryCudaProvider } from './cuda.js'
import { ensureDependencies } from './dependencies.js'
import { electronEnvironment, electronExecutable, ensureElectron } from './electron.js'
import { isCheckout, packagedNode, packageFile, root } from './paths.js'
import { endLike, Interruption, runInForeground, runStep } from './processes.js'
import { report, SetupError } from './report.js'
import { ensureSystemPackages, hasDisplay, sandboxSwitches } from './system.js'

/** @import { Ending } from './processes.js' */

/** @type {Map<string, (args: string[]) => Promise<Ending>>} */
const commands = new Map(
  Object.entries({ build, package: makePackages, print, setup, smoke, start, test, urform }),
)

/**
 * Does the set-up that a command needs, runs it, and ends this process as the command ended.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function runCommand(name, args) {
  try {
    const command = commands.get(name)
    if (!command) throw new SetupError(`Name one of these commands: ${[...commands.keys()].join(', ')}.`)
    endLike(await command(args))
  } catch (error) {
    if (error instanceof Interruption) return endLike({ code: null, signal: error.signal })
    if (!(error instanceof SetupError)) throw error
    report(error.message)
    process.exitCode = 1
  }
}

/** @returns {Promise<Ending>} */
async function setup() {
  forgetCudaFailure()
  await prepareWindow()
  report('Urform is ready.')
  return { code: 0, signal: null }
}

/** @returns {Promise<Ending>} */
async function build() {
  await ensureDependencies()
  await ensureBuild()
  return { code: 0, signal: null }
}

/** @param {string[]} args */
async function makePackages(args) {
  await build()
  await ensureElectron()
  return runInForeground(packagedNode(), ['scripts/package.ts', ...args])
}

/** @param {string[]} args The folder of a packaged app, if it is not the one in dist/. */
async function smoke([folder = join(root, 'dist/linux-unpacked')]) {
  await prepareWindow()
  return playwright(['--config', 'tests/smoke'], { ...process.env, URFORM_PACKAGE: resolve(folder) })
}

/** @param {string[]} args */
async function start(args) {
  if (!hasDisplay()) {
    throw new SetupError(
      'There is no display for the window. For the command line: ' +
        (isCheckout ? 'npm run -s urform -- --help' : 'urform --help'),
    )
  }
  await prepareWindow()
  const switches = sandboxSwitches(electronExecutable())
  const options = { cwd: userFolder('start'), env: electronEnvironment() }
  return runInForeground(electronExecutable(), [root, ...switches, ...args], options)
}

/** @param {string[]} args */
async function test(args) {
  if (args.length > 0) {
    throw new SetupError('"npm test" runs every test. For some, use "npx vitest" or "npx playwright test".')
  }
  await prepareWindow()
  const env = { ...process.env, PATH: dirname(packagedNode()) + delimiter + process.env.PATH }
  const logic = runInForeground(packagedNode(), [packageFile('vitest', 'vitest.mjs'), 'run'], { env })
  // In a terminal the two would redraw each other's lines, so there they take turns.
  if (process.stdout.isTTY && (await logic).code !== 0) return logic
  const endings = await Promise.all([logic, playwright([], env)])
  return endings.find(({ code }) => code !== 0) ?? endings[0]
}

/**
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
function playwright(args, env) {
  const command = [packageFile('@playwright/test', 'cli.js'), 'test', ...args]
  if (hasDisplay()) return runInForeground(packagedNode(), command, { env })
  const virtualDisplay = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24']
  return runInForeground('xvfb-run', [...virtualDisplay, packagedNode(), ...command], { env })
}

/** @param {string[]} args */
async function urform(args) {
  await prepareCommandLine()
  return runInForeground(packagedNode(), [join(root, 'out/main/cli.js'), ...args], {
    cwd: userFolder('urform'),
  })
}

/**
 * Runs the entry point that prints a PDF for the command line. It needs no display, real or virtual, so system
 * packages are looked for only if Electron fails.
 * @param {string[]} args The entry point and its arguments.
 * @returns {Promise<Ending>}
 */
async function print([entry = '', ...args]) {
  await ensureElectron()
  const switches = [
    ...sandboxSwitches(electronExecutable()),
    ...(process.platform === 'linux' ? ['--ozone-platform=headless'] : []),
  ]
  const run = () =>
    runStep(electronExecutable(), [entry, ...switches, ...args], { env: electronEnvironment() })
  await run().catch(async (error) => {
    if (!(error instanceof SetupError) || !error.message.includes('shared libraries')) throw error
    await ensureSystemPackages(electronExecutable())
    await run()
  })
  return { code: 0, signal: null }
}

async function prepareCommandLine() {
  await ensureDependencies()
  await tryCudaProvider()
  if (isCheckout) await ensureBuild()
}

async function prepareWindow() {
  await prepareCommandLine()
  await ensureElectron()
  await ensureSystemPackages(electronExecutable())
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
