import { accessSync, constants, existsSync, rmSync, writeFileSync } from 'node:fs'
import { ensure } from './lock.js'
import { isCheckout, isOnPath, packagedNode, packageFile } from './paths.js'
import { runStep } from './processes.js'
import { report, SetupError } from './report.js'

// These lie in the package, so that a new copy of it gets a new attempt.
const fetchedMark = packageFile('onnxruntime-node', 'cuda.fetched')
const failedMark = packageFile('onnxruntime-node', 'cuda.failed')

/**
 * Tries once to fetch ONNX Runtime's CUDA provider on a machine that could use it. Urform works without it.
 * @returns {Promise<void>}
 */
export function tryCudaProvider() {
  return ensure(() => existsSync(fetchedMark) || existsSync(failedMark) || !couldUseCuda(), fetchProvider)
}

/** Lets `tryCudaProvider` try again after a failure. */
export function forgetCudaFailure() {
  rmSync(failedMark, { force: true })
}

/** @returns {boolean} */
function couldUseCuda() {
  const hasDriver = existsSync('/proc/driver/nvidia/version') || isOnPath('nvidia-smi')
  return hasDriver && process.platform === 'linux' && process.arch === 'x64' && canAddToPackage()
}

/** @returns {boolean} False where the superuser has installed Urform for all. */
function canAddToPackage() {
  try {
    accessSync(packageFile('onnxruntime-node', ''), constants.W_OK)
    return true
  } catch {
    return false
  }
}

async function fetchProvider() {
  report('Fetching the CUDA provider…')
  try {
    const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'true' }
    await runStep(packagedNode(), [packageFile('onnxruntime-node', 'script/install.js')], { env })
    writeFileSync(fetchedMark, '')
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    const again = isCheckout ? '"npm run setup"' : 'Installing Urform anew'
    report(`The CUDA provider could not be fetched; going on without it. ${again} tries again.`)
    writeFileSync(failedMark, '')
  }
}
