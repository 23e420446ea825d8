import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ensure } from './lock.js'
import { isOnPath } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

// Debian's names, as `apt-get satisfy` takes them. Newer releases add "t64" to some.
export const libraryPackages = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libnss3',
  'libasound2t64 | libasound2',
  'libgbm1',
]

/** @returns {boolean} Whether this process runs as the superuser. */
export function isRoot() {
  return process.getuid?.() === 0
}

/**
 * What Electron must be told about Chromium's sandbox. That refuses to start as root, and needs a privileged helper
 * where users may not make namespaces, as on Ubuntu 24.04.
 * @param {string} electron The path of the executable.
 * @returns {string[]}
 */
export function sandboxSwitches(electron) {
  if (isRoot()) return ['--no-sandbox']
  if (process.platform !== 'linux' || !spawnSync('unshare', ['--map-root-user', 'true']).status) return []
  const helper = join(dirname(electron), 'chrome-sandbox')
  const { uid, mode } = statSync(helper)
  if (uid === 0 && mode & 0o4000) return []
  throw new SetupError(
    `On this system, Electron's sandbox needs a helper with root's rights. Grant them once with:\n  sudo chown root '${helper}' && sudo chmod 4755 '${helper}'`,
  )
}

/** @returns {boolean} Whether a window can open without a virtual display. */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/**
 * Sees that Linux has the libraries that Electron needs.
 * @param {string} electron The path of the executable.
 * @returns {Promise<void>}
 */
export function ensureLibraries(electron) {
  const linked = () =>
    spawnSync('ldd', [electron], { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } })
  return ensureSystemPackages(() => !linked().stdout?.includes('=> not found'), libraryPackages)
}

/**
 * On Linux, root gets the packages installed by apt, and anyone else is told the command.
 * @param {() => boolean} arePresent
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
export async function ensureSystemPackages(arePresent, packages) {
  if (process.platform === 'linux') await ensure(arePresent, () => install(packages))
}

/** @param {string[]} packages */
async function install(packages) {
  const wanted = packages.join(', ')
  if (!isRoot() || !isOnPath('apt-get')) {
    throw new SetupError(
      `The window needs system packages. Install them, on Debian or Ubuntu with:\n  sudo apt-get satisfy '${wanted}'`,
    )
  }
  report('Installing system packages…')
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  await runStep('apt-get', ['update'], { env })
  await runStep('apt-get', ['satisfy', '--yes', '--no-install-recommends', wanted], { env })
}
