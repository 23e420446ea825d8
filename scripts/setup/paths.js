import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The folder of the checkout, or of the package that npm has installed. */
export const root = join(fileURLToPath(import.meta.url), '../../..')

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

/** An installed package comes built and with its dependencies, and has no source. */
export const isCheckout = existsSync(join(root, 'src'))

/** Where set-up keeps what belongs to no package. An installed package's own folder may be read-only. */
export const runtimeFolder = isCheckout ? join(root, '.runtime') : join(homedir(), '.cache/urform/runtime')

/**
 * The Node that Urform runs under, which is the `node` package's. SQLite crashes under the Node 20 of many systems.
 * @returns {string}
 */
export function packagedNode() {
  if (!isCheckout && parseInt(process.versions.node) >= 24) return process.execPath
  return packageFile('node', process.platform === 'win32' ? 'bin/node.exe' : 'bin/node')
}

/**
 * The path of a file within a package. For an installed Urform, npm may have put that package further up.
 * @param {string} name
 * @param {string} file
 * @returns {string}
 */
export function packageFile(name, file) {
  const further = isCheckout ? [] : (createRequire(join(root, 'out/main')).resolve.paths(name) ?? [])
  return join(
    further.find((folder) => existsSync(join(folder, name))) ?? join(root, 'node_modules'),
    name,
    file,
  )
}

/**
 * Whether a folder on the PATH holds the program.
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}
