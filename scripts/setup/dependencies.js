import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from './lock.js'
import { packagedNode, root } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

/**
 * Installs the packages of package-lock.json, unless they are there, and leaves that file as it is.
 * @returns {Promise<void>}
 */
export function ensureDependencies() {
  return ensure(() => existsSync(packagedNode) && matchesLockFile(root), install)
}

/**
 * Whether npm's record of what it installed in `folder` has each package at its locked version. An optional
 * package may be absent, as most are meant for other platforms.
 * @param {string} folder
 * @returns {boolean}
 */
export function matchesLockFile(folder) {
  const record = join(folder, 'node_modules/.package-lock.json')
  if (!existsSync(record)) return false
  const installed = readPackages(record)
  return Object.entries(readPackages(join(folder, 'package-lock.json')))
    .filter(([path]) => path !== '')
    .every(([path, { version, optional }]) =>
      installed[path] ? installed[path].version === version : optional,
    )
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function readPackages(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages
}

async function install() {
  report('Installing packages…')
  const command = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci']
  // Only `node` needs its install script now. Electron and CUDA are fetched when a command needs them.
  await npm([...command, '--include=dev', '--ignore-scripts'])
  if (!existsSync(packagedNode)) await npm(['rebuild', 'node'])
  if (!existsSync(packagedNode)) {
    throw new SetupError(
      'The "node" package brought no Node. Let npm run its install script, then try again.',
    )
  }
}

/** @param {string[]} args */
function npm(args) {
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error']
  return runStep('npm', [...args, ...quiet], { shell: process.platform === 'win32' })
}
