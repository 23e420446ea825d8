import { existsSync } from 'node:fs'
import { packagedNode, packageFile } from './paths.js'
import { runStep } from './processes.js'
import { SetupError } from './report.js'

export const hasOnnxRuntime = () => existsSync(packageFile('onnxruntime-node', 'package.json'))

/** Runs the install script of the `node` package, if npm has passed over it. */
export async function installNode() {
  if (!existsSync(packagedNode()))
    await runStep(process.execPath, ['installArchSpecificPackage'], { cwd: packageFile('node', '') })
  if (!existsSync(packagedNode())) {
    throw new SetupError(
      'The "node" package brought no Node. Let npm run its install script, then try again.',
    )
  }
}
