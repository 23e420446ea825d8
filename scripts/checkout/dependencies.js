import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from '../setup/lock.js'
import { hasOnnxRuntime, installNode } from '../setup/packages.js'
import { packagedNode, root } from '../setup/paths.js'
import { npm } from '../setup/processes.js'
import { report } from '../setup/report.js'
import { lockLibrary } from './lock-library.js'

/**
 * Installs the packages of package-lock.json, unless they are there, and leaves that file as it is.
 * @returns {Promise<void>}
 */
export async function ensureDependencies() {
  const isDone = () => existsSync(packagedNode()) && hasOnnxRuntime() && matchesLockFile(root)
  if (!isDone()) await ensure(isDone, install, { library: await lockLibrary(root) })
}

/**
 * Whether `folder` has each package installed at its locked version. An optional package may be absent, as most
 * are meant for other platforms.
 * @param {string} folder
 * @returns {boolean}
 */
export function matchesLockFile(folder) {
  // npm writes this record last, so an install that was cut short has none.
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) return false
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages
  return Object.entries(locked)
    .filter(([path]) => path !== '')
    .every(([path, { version, optional }]) => {
      const manifest = join(folder, path, 'package.json')
      return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version === version : optional
    })
}

async function install() {
  report('Installing packages…')
  const command = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci']
  // Only `node` needs its install script now. Electron is fetched when a command needs it.
  await npm([...command, '--include=dev', '--ignore-scripts'])
  // This also links it into node_modules/.bin, where npm's scripts and `npx node` find it.
  if (!existsSync(packagedNode())) await npm(['rebuild', 'node'])
  await installNode()
}
