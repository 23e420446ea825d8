import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from './lock.js'
import { isCheckout, manifest, packagedNode, packageFile, runtimeFolder } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

/** electron-builder refuses Electron as a dependency, so an installed Urform fetches that package for itself. */
export const electronPrefix = join(runtimeFolder, `urform-${manifest.version}`)
const electronPackage = isCheckout
  ? packageFile('electron', '')
  : join(electronPrefix, 'node_modules/electron')

/** A runtime here serves where the package has none. */
export const standInElectron = join(runtimeFolder, 'electron/electron')

/**
 * Fetches Electron, unless it is there.
 * @param {() => Promise<void>} install
 * @returns {Promise<void>}
 */
export function ensureElectron(install) {
  return ensure(
    () => findElectron() !== undefined,
    () => {
      report('Fetching Electron…')
      return install()
    },
  )
}

/**
 * The path of Electron's executable. Throws if set-up has not fetched it.
 * @returns {string}
 */
export function electronExecutable() {
  const executable = findElectron()
  if (!executable) throw new SetupError('Electron is not installed. Run "npm run setup".')
  return executable
}

/**
 * This process's environment without the variable, set by some editors, that turns Electron into plain Node.
 * @returns {NodeJS.ProcessEnv}
 */
export function electronEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE'))
}

/** @returns {string | undefined} */
function findElectron() {
  const pointer = join(electronPackage, 'path.txt')
  const official = existsSync(pointer) ? [join(electronPackage, 'dist', readFileSync(pointer, 'utf8'))] : []
  return [...official, standInElectron].find((path) => existsSync(path))
}

/**
 * Runs the installer of the `electron` package.
 * @returns {Promise<void>}
 */
export async function downloadElectron() {
  try {
    const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: '' }
    await runStep(packagedNode(), [join(electronPackage, 'install.js')], { env })
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    throw new SetupError(`${error.message}\nElectron could not be downloaded. Check the connection.`)
  }
}
