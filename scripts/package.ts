// Packages the built app for this computer's system, into dist/.
//   npm run package -- [TARGET...]
// Targets are electron-builder's (AppImage, nsis, dmg), or `deb`, or `dir` for the unpacked app alone.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { build, Platform } from 'electron-builder'
import { configuration } from '../build/electron-builder.ts'
import { makeDeb } from './package/deb.ts'
import { notices } from './package/notices.ts'
import { electronExecutable, standInElectron } from './setup/electron.js'
import { packageFile, root } from './setup/paths.js'

const { positionals } = parseArgs({ allowPositionals: true })
const usual =
  { linux: ['AppImage', 'deb'], win32: ['nsis'], darwin: ['dmg'] }[process.platform as string] ?? []
const targets = positionals.length > 0 ? positionals : usual

if (process.platform === 'win32') {
  // ONNX Runtime needs the Visual C++ libraries, which a new Windows lacks. It looks for them beside itself.
  for (const name of ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'])
    copyFileSync(
      join(process.env.SystemRoot ?? '', 'System32', `${name}.dll`),
      packageFile('onnxruntime-node', `bin/napi-v6/win32/${process.arch}/${name}.dll`),
    )
}
mkdirSync(join(root, 'dist'), { recursive: true })
writeFileSync(join(root, 'dist/NOTICES.txt'), notices())

const isStandIn = electronExecutable() === standInElectron
if (isStandIn)
  console.error('This package has the Electron from conda-forge. It is for testing, not for release.')
const forBuilder = targets.filter((target) => target !== 'deb')
await build({
  projectDir: root,
  targets: Platform.current().createTarget(forBuilder.length > 0 ? forBuilder : 'dir'),
  config: {
    ...configuration(`${process.platform}-${process.arch}`),
    ...(isStandIn && { electronDist: dirname(standInElectron) }),
  },
  publish: 'never',
})
if (targets.includes('deb')) console.error(`Made ${makeDeb(join(root, 'dist/linux-unpacked'))}`)
