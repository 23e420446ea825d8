// The commands of a package that npm has installed. It comes built, and lacks only what npm could not bring.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { userCommands } from './commands.js'
import { downloadElectron, electronPrefix } from './electron.js'
import { ensure } from './lock.js'
import { hasOnnxRuntime, installNode } from './packages.js'
import { manifest, packagedNode, root } from './paths.js'
import { npm } from './processes.js'
import { report } from './report.js'

export const commands = userCommands({
  async prepare() {
    await ensure(() => existsSync(packagedNode()), installNode)
    await ensure(hasOnnxRuntime, installOnnxRuntime)
  },
  async installElectron() {
    await installInto(electronPrefix, { electron: manifest.devDependencies.electron })
    await downloadElectron()
  },
})

/**
 * ONNX Runtime's install script fails where it cannot download the CUDA provider. The package is marked optional so
 * that npm then drops it and goes on, and here it is fetched without that script.
 */
async function installOnnxRuntime() {
  report('Fetching ONNX Runtime…')
  await installInto(join(root, 'out'), manifest.optionalDependencies)
}

/**
 * @param {string} folder
 * @param {Record<string, string>} dependencies
 */
async function installInto(folder, dependencies) {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies, type: 'module' }))
  await npm(['install', '--ignore-scripts'], folder)
}
