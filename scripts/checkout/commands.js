// The commands of a checkout. Nothing in this folder is published.
import { availableParallelism } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { prepareWindow, userCommands } from '../setup/commands.js'
import { ensureElectron } from '../setup/electron.js'
import { isOnPath, packagedNode, packageFile, root } from '../setup/paths.js'
import { runInForeground } from '../setup/processes.js'
import { report, SetupError } from '../setup/report.js'
import { ensureSystemPackages, hasDisplay } from '../setup/system.js'
import { ensureBuild } from './build.js'
import { installElectron } from './conda.js'
import { ensureDependencies } from './dependencies.js'
import { forgetGpuFailure, tryGpuPack } from './gpu-pack.js'

/** @import { Ending } from '../setup/processes.js' */

const checkout = { prepare: () => build().then(tryGpuPack), installElectron }

export const commands = {
  ...userCommands(checkout),
  build,
  'gpu-pack': makeGpuPack,
  package: makePackages,
  setup,
  smoke,
  test,
  wine,
}

/** Without a display, the tests need a virtual one. */
async function prepareTests() {
  await prepareWindow(checkout)
  const isReady = () => hasDisplay() || ['xvfb-run', 'xauth'].every(isOnPath)
  await ensureSystemPackages(isReady, ['xvfb', 'xauth'])
}

/** @returns {Promise<Ending>} */
async function setup() {
  forgetGpuFailure()
  await prepareTests()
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
  await ensureElectron(installElectron)
  return runInForeground(packagedNode(), ['scripts/package.ts', ...args])
}

/** @param {string[]} args */
async function wine(args) {
  await build()
  return runInForeground(packagedNode(), ['scripts/wine.ts', ...args])
}

async function makeGpuPack() {
  await ensureDependencies()
  return runInForeground(packagedNode(), ['scripts/gpu-pack.ts'])
}

/** @param {string[]} args The folder of a packaged app, if it is not the one in dist/. */
async function smoke([folder = join(root, 'dist/linux-unpacked')]) {
  await prepareTests()
  return playwright(['--config', 'tests/smoke'], { env: { ...process.env, URFORM_PACKAGE: resolve(folder) } })
}

/** @param {string[]} args */
async function test(args) {
  if (args.length > 0) {
    throw new SetupError('"npm test" runs every test. For some, use "npx vitest" or "npx playwright test".')
  }
  await prepareTests()
  const env = { ...process.env, PATH: dirname(packagedNode()) + delimiter + process.env.PATH }
  const vitest = [packageFile('vitest', 'vitest.mjs'), 'run']
  // In a terminal the two would redraw each other's lines, so there they take turns.
  if (process.stdout.isTTY) {
    const ending = await runInForeground(packagedNode(), vitest, { env })
    return ending.code === 0 ? playwright([], { env }) : ending
  }
  // The window's tests take three times as long without a core to themselves.
  const workers = `--maxWorkers=${Math.max(1, availableParallelism() - 1)}`
  const [units, window] = await Promise.all([
    runInForeground(packagedNode(), [...vitest, workers], { env }),
    playwright(['--reporter=dot'], { env, stdio: ['inherit', 'pipe', 'inherit'] }),
  ])
  // They end first, and a failure of theirs would be lost among the lines of the others.
  process.stdout.write(`The tests of the window:\n${window.stdout}`)
  return units.code === 0 ? window : units
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 */
function playwright(args, options) {
  const command = [packageFile('@playwright/test', 'cli.js'), 'test', ...args]
  if (hasDisplay()) return runInForeground(packagedNode(), command, options)
  const virtualDisplay = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24']
  return runInForeground('xvfb-run', [...virtualDisplay, packagedNode(), ...command], options)
}
