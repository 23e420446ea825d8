import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { condaElectron, installCondaElectron } from './conda.js'
import { npm } from './dependencies.js'
import { ensure } from './lock.js'
import { isCheckout, isOnPath, manifest, packagedNode, packageFile, runtimeFolder } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

/** electron-builder refuses Electron as a dependency, so an installed Urform fetches that package for itself. */
const prefix = join(runtimeFolder, `urform-${manifest.version}`)
const electronPackage = isCheckout ? packageFile('electron', '') : join(prefix, 'node_modules/electron')

/**
 * Fetches Electron, unless it is there.
 * @returns {Promise<void>}
 */
export function ensureElectron() {
  return ensure(() => findElectron() !== undefined, install)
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
  return [...official, condaElectron].find((path) => existsSync(path))
}

async function install() {
  report('Fetching Electron…')
  if (!isCheckout) {
    mkdirSync(prefix, { recursive: true })
    writeFileSync(
      join(prefix, 'package.json'),
      JSON.stringify({ dependencies: { electron: manifest.devDependencies.electron } }),
    )
    await npm(['install', '--ignore-scripts'], prefix)
  }
  try {
    const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: '' }
    await runStep(packagedNode(), [join(electronPackage, 'install.js')], { env })
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    if (process.platform !== 'linux' || !isOnPath('micromamba')) {
      const otherWay =
        process.platform === 'linux' ? ', or install micromamba to get it from conda-forge' : ''
      throw new SetupError(
        `${error.message}\nElectron could not be downloaded. Check the connection${otherWay}.`,
      )
    }
    report("Electron's own download is out of reach; taking the runtime from conda-forge…")
    await installCondaElectron()
  }
}
