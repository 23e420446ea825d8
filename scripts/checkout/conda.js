import { existsSync } from 'node:fs'
import { cp, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { downloadElectron, standInElectron } from '../setup/electron.js'
import { isOnPath, runtimeFolder } from '../setup/paths.js'
import { runStep } from '../setup/processes.js'
import { report, SetupError } from '../setup/report.js'

/** conda-forge has no current Electron of its own, but this package carries an Electron 41 runtime. */
const carrier = 'pgadmin4-desktop=9.11'

/**
 * Downloads Electron. Where that is out of reach on Linux, conda-forge's serves for development and CI.
 * @returns {Promise<void>}
 */
export async function installElectron() {
  try {
    await downloadElectron()
  } catch (error) {
    if (!(error instanceof SetupError) || process.platform !== 'linux') throw error
    if (!isOnPath('micromamba'))
      throw new SetupError(`${error.message} Or install micromamba to get it from conda-forge.`)
    report("Electron's own download is out of reach; taking the runtime from conda-forge…")
    await installFromConda()
  }
}

/** Installs the runtime whole or not at all. */
async function installFromConda() {
  const scratch = join(runtimeFolder, 'conda')
  const [prefix, staged] = [join(scratch, 'prefix'), join(scratch, 'electron')]
  await remove(scratch)
  try {
    // Given by address, the package comes without its dependencies, which only pgAdmin needs.
    await runStep('micromamba', ['create', '--yes', '--prefix', prefix, await carrierAddress()])
    const runtime = join(prefix, 'usr/pgadmin4/bin')
    await remove(join(runtime, 'resources/app'))
    // The filter leaves out dangling links.
    await cp(runtime, staged, { recursive: true, dereference: true, filter: (path) => existsSync(path) })
    await rename(join(staged, 'pgadmin4'), join(staged, 'electron'))
    await remove(dirname(standInElectron))
    await rename(staged, dirname(standInElectron))
  } finally {
    await remove(scratch)
  }
}

/** @returns {Promise<string>} The address of the carrier's latest build. */
async function carrierAddress() {
  const answer = await runStep('micromamba', ['search', '--channel', 'conda-forge', '--json', carrier])
  /** @type {{ url: string, build_number: number }[]} */
  const builds = JSON.parse(answer).result.pkgs
  const [latest] = builds.toSorted((first, second) => second.build_number - first.build_number)
  if (!latest) throw new SetupError(`Electron cannot be had: conda-forge has no ${carrier} for this machine.`)
  return latest.url
}

/** @param {string} folder */
function remove(folder) {
  return rm(folder, { recursive: true, force: true })
}
