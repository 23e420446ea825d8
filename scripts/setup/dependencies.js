import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from './lock.js'
import { isCheckout, manifest, packagedNode, packageFile, root } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

/**
 * Installs the packages of package-lock.json, unless they are there, and leaves that file as it is.
 * @returns {Promise<void>}
 */
export async function ensureDependencies() {
  if (isCheckout)
    return ensure(() => existsSync(packagedNode()) && hasRuntime() && matchesLockFile(root), install)
  await ensure(() => existsSync(packagedNode()), ensureNode)
  await ensure(hasRuntime, installRuntime)
}

const hasRuntime = () => existsSync(packageFile('onnxruntime-node', 'package.json'))

/**
 * ONNX Runtime's install script fails where it cannot download the CUDA provider. The package is marked optional so
 * that npm then drops it and goes on, and here it is fetched without that script.
 */
async function installRuntime() {
  report('Fetching ONNX Runtime…')
  const wanted = { dependencies: manifest.optionalDependencies, type: 'module' }
  writeFileSync(join(root, 'out/package.json'), JSON.stringify(wanted))
  await npm(['install', '--ignore-scripts'], join(root, 'out'))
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
  // Only `node` needs its install script now. Electron and CUDA are fetched when a command needs them.
  await npm([...command, '--include=dev', '--ignore-scripts'])
  // This also links it into node_modules/.bin, where npm's scripts and `npx node` find it.
  if (!existsSync(packagedNode())) await npm(['rebuild', 'node'])
  await ensureNode()
}

/** Runs the install script of the `node` package, if npm has passed over it. */
async function ensureNode() {
  if (!existsSync(packagedNode()))
    await runStep(process.execPath, ['installArchSpecificPackage'], { cwd: packageFile('node', '') })
  if (!existsSync(packagedNode())) {
    throw new SetupError(
      'The "node" package brought no Node. Let npm run its install script, then try again.',
    )
  }
}

/**
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Promise<string>}
 */
export function npm(args, cwd = root) {
  // Under `npm install --global`, that setting would be inherited.
  const settings = ['--global=false', '--no-audit', '--no-fund', '--loglevel=error']
  return runStep('npm', [...args, ...settings], { cwd, shell: process.platform === 'win32' })
}
