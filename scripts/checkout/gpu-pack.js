import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from '../setup/lock.js'
import { isOnPath, manifest, packagedNode, root, runtimeFolder } from '../setup/paths.js'
import { runStep } from '../setup/processes.js'
import { report, SetupError } from '../setup/report.js'

// A pack that the user has removed stays removed, until the runtime is another.
const mark = join(runtimeFolder, `gpu-pack-${manifest.optionalDependencies['onnxruntime-node']}`)
const [installedMark, failedMark] = [`${mark}.installed`, `${mark}.failed`]

/**
 * Tries once to build and install the GPU pack on a computer that could use it. Urform works without it.
 * @returns {Promise<void>}
 */
export function tryGpuPack() {
  return ensure(() => existsSync(installedMark) || existsSync(failedMark) || !couldUseCuda(), install)
}

/** Lets `tryGpuPack` try again after a failure. */
export function forgetGpuFailure() {
  rmSync(failedMark, { force: true })
}

/** @returns {boolean} */
function couldUseCuda() {
  const hasDriver = existsSync('/proc/driver/nvidia/version') || isOnPath('nvidia-smi')
  return hasDriver && process.platform === 'linux' && process.arch === 'x64'
}

async function install() {
  try {
    if (!isOnPath('python3')) throw new SetupError('It is made with pip, and there is no python3.')
    report('Building the GPU pack for your NVIDIA card. It downloads 1.2 GB, once…')
    const pack = (await runStep(packagedNode(), [join(root, 'scripts/gpu-pack.ts')])).trim()
    await runStep(packagedNode(), [join(root, 'out/main/cli.js'), 'gpu', 'install', pack])
    rmSync(pack)
    writeFileSync(installedMark, '')
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    report(`${error.message}\nUrform goes on without the GPU pack. "npm run setup" tries again.`)
    writeFileSync(failedMark, '')
  }
}
