import { existsSync, readFileSync } from 'node:fs'
import { condaElectron, installCondaElectron } from './conda.js'
import { ensure } from './lock.js'
import { isOnPath, packagedNode, packageFile } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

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
  const pointer = packageFile('electron', 'path.txt')
  const official = existsSync(pointer)
    ? [packageFile('electron', `dist/${readFileSync(pointer, 'utf8')}`)]
    : []
  return [...official, condaElectron].find((path) => existsSync(path))
}

async function install() {
  report('Fetching Electron…')
  try {
    const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: '' }
    await runStep(packagedNode, [packageFile('electron', 'install.js')], { env })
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
