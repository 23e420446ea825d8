import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The folder of the checkout. */
export const root = join(fileURLToPath(import.meta.url), '../../..')

/** Where set-up keeps what belongs to no package. */
export const runtimeFolder = join(root, '.runtime')

/** The Node that the `node` package brings. SQLite crashes under the Node 20 of many systems. */
export const packagedNode = packageFile('node', process.platform === 'win32' ? 'bin/node.exe' : 'bin/node')

/**
 * The path of a file within an installed package.
 * @param {string} name
 * @param {string} file
 * @returns {string}
 */
export function packageFile(name, file) {
  return join(root, 'node_modules', name, file)
}

/**
 * Whether a folder on the PATH holds the program.
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}
