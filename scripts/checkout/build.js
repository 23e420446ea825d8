import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from '../setup/lock.js'
import { packagedNode, packageFile, root } from '../setup/paths.js'
import { runStep } from '../setup/processes.js'
import { report } from '../setup/report.js'

const sources = [
  'src',
  'resources',
  'electron.vite.config.ts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
]
// The stamp lies in the folder that every build empties, so it cannot outlive the build that it describes.
const stampFile = join(root, 'out/main/source.stamp')

/**
 * Builds the app into out/, unless the build there was made from the present source.
 * @returns {Promise<void>}
 */
export function ensureBuild() {
  return ensure(() => existsSync(stampFile) && readFileSync(stampFile, 'utf8') === sourceStamp(root), build)
}

/**
 * A digest that changes when a source file under `folder` is written, added, renamed or removed.
 * @param {string} folder
 * @returns {string}
 */
export function sourceStamp(folder) {
  const hash = createHash('sha256')
  /** @param {string} path */
  const visit = (path) => {
    const stats = statSync(join(folder, path), { throwIfNoEntry: false })
    if (stats?.isFile()) hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`)
    if (!stats?.isDirectory()) return
    for (const name of readdirSync(join(folder, path)).sort()) visit(join(path, name))
  }
  sources.forEach(visit)
  return hash.digest('hex')
}

async function build() {
  report('Building Urform…')
  // Taken first, so that a file saved during the build leads to another build.
  const stamp = sourceStamp(root)
  rmSync(stampFile, { force: true })
  await runStep(packagedNode(), [
    packageFile('electron-vite', 'bin/electron-vite.js'),
    'build',
    '--logLevel=warn',
  ])
  writeFileSync(stampFile, stamp)
}
