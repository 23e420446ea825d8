// Builds the GPU pack into dist/, and prints its path. It needs pip, and about 5 GB while it works.
//   npm run gpu-pack
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { create } from 'tar'
import { digestOf, pack, packFile } from '../src/main/gpu/pack.ts'
import { packageFile, root } from './setup/paths.js'

const libraries =
  /^lib(onnxruntime_providers_(cuda|shared)|cudart|cublas(Lt)?|curand|cudnn\w*|nvrtc(-builtins)?)\.so/
const licences = /^(licen[cs]e|ThirdPartyNotices)/i
const platforms = ['manylinux_2_28', 'manylinux_2_27', 'manylinux2014', 'manylinux2010']

const work = join(root, 'dist/gpu-pack')
const [wheels, unzipped, files] = [join(work, 'wheels'), join(work, 'unzipped'), join(work, 'files')]

function python(...args: string[]): void {
  execFileSync('python3', ['-m', ...args], { stdio: ['ignore', 2, 2] })
}

/** Moves a wheel's libraries to the pack's files, and its licences too, under the wheel's name. */
function take(wheel: string): void {
  python('zipfile', '--extract', join(wheels, wheel), unzipped)
  for (const path of readdirSync(unzipped, { recursive: true, encoding: 'utf8' })) {
    const name = basename(path)
    if (libraries.test(name)) renameSync(join(unzipped, path), join(files, name))
    else if (licences.test(name) && name !== 'licenses')
      renameSync(join(unzipped, path), join(files, `${wheel.split('-')[0]}.${name}`))
  }
  rmSync(unzipped, { recursive: true })
}

rmSync(work, { recursive: true, force: true })
mkdirSync(files, { recursive: true })
try {
  python(
    ...['pip', 'download', '--quiet', '--no-deps', '--only-binary=:all:', '--python-version=3.12'],
    ...platforms.map((platform) => `--platform=${platform}_x86_64`),
    ...['--require-hashes', '--requirement', join(root, 'build/gpu-pack.txt'), '--dest', wheels],
  )
  for (const wheel of readdirSync(wheels)) take(wheel)
  const runtime = 'libonnxruntime.so.1'
  copyFileSync(packageFile('onnxruntime-node', `bin/napi-v6/linux/x64/${runtime}`), join(files, runtime))
  const digest = await digestOf(files)
  if (digest !== pack.digest)
    throw new Error(`The pack's digest is ${digest}, and not that in src/main/gpu/pack.ts.`)
  const draft = join(work, packFile)
  // The kernels are compressed already, so a higher level only takes longer.
  await create(
    { file: draft, cwd: files, gzip: { level: 1 }, portable: true, noMtime: true },
    readdirSync(files).sort(),
  )
  renameSync(draft, join(root, 'dist', packFile))
  console.log(join(root, 'dist', packFile))
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 1
} finally {
  rmSync(work, { recursive: true, force: true })
}
