import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter } from 'node:path'
import { create } from 'tar'
import { beforeEach, expect, test, vi } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { Cancelled } from '../../src/core/errors.ts'
import { installPack, removePack } from '../../src/main/gpu/install.ts'
import {
  digestOf,
  hasPack,
  pack,
  packFolder,
  packsFolder,
  provider,
  withPack,
} from '../../src/main/gpu/pack.ts'
import { surveyCuda } from '../../src/main/gpu/survey.ts'
import { runtimeFailure } from '../../src/main/graph/runtime.ts'
import { linked } from '../support/links.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
vi.stubEnv('URFORM_CACHE', file('cache'))
beforeEach(removePack)

async function packOf(name: string, content: string) {
  mkdirSync(file(name))
  file(`${name}/${provider}`, content)
  const path = file(`${name}.tar.gz`)
  await create({ file: path, cwd: file(name), gzip: true }, [provider])
  return { path, expected: { ...pack, digest: await digestOf(file(name)) } }
}
const { path, expected } = await packOf('true', 'A library. '.repeat(1000))

test('the pack is for the runtime that is installed', () => {
  expect(manifest.optionalDependencies['onnxruntime-node']).toBe(pack.runtime)
  expect(readFileSync('build/gpu-pack.txt', 'utf8')).toContain(`onnxruntime-gpu==${pack.runtime} `)
})

test('a pack is installed, also twice, replaces an earlier version’s, comes first for the loader, and is removed', async () => {
  const env = { LD_LIBRARY_PATH: 'own' }
  await installPack(path, { expected: { ...expected, runtime: '1.0.0' } })
  await installPack(path, { expected })
  await installPack(path, { expected })
  expect(readdirSync(packsFolder())).toEqual([pack.runtime])
  expect(readdirSync(packFolder())).toEqual([provider])
  expect(withPack(env).LD_LIBRARY_PATH).toBe(`${packFolder()}${delimiter}own`)
  await removePack()
  expect([hasPack(), withPack(env)]).toEqual([false, env])
})

test('another file, a broken download and a cancel leave the installed pack alone', async () => {
  await installPack(path, { expected })
  const whole = readFileSync(path)
  mkdirSync(file('linked'))
  if (!linked(file(`true/${provider}`), file(`linked/${provider}`))) file(`linked/${provider}`, '')
  await create({ file: file('linked.tar'), cwd: file('linked') }, [provider])
  const others = [
    (await packOf('other', 'Another library.')).path,
    file('half.tar.gz', whole.subarray(0, whole.length / 2)),
    file('words.tsv', 'ID\tLatin\n'),
    file('empty', ''),
    file('linked.tar'),
    file('true'),
  ]
  for (const other of others)
    await expect(installPack(other, { expected })).rejects.toThrow(/is not the GPU pack.*urform-gpu-/)
  await expect(installPack(file('absent'), { expected })).rejects.toThrow(/no such file/)
  await expect(installPack(path, { expected, signal: AbortSignal.abort() })).rejects.toThrow(Cancelled)
  expect(readdirSync(packsFolder())).toEqual([pack.runtime])
  expect(await digestOf(packFolder())).toBe(expected.digest)
})

test.skipIf(process.platform !== 'linux')(
  'the survey reads the driver’s and the loader’s reports',
  async () => {
    mkdirSync(file('bin'))
    const program = (name: string, script: string) =>
      chmodSync(file(`bin/${name}`, `#!/bin/sh\n${script}`), 0o755)
    program('nvidia-smi', 'case $1 in *cap) echo 8.6;; *) echo "NVIDIA GeForce RTX 3060, 580.95.05";; esac')
    program('ldd', 'printf "\\tlibm.so.6 => /lib/libm.so.6 (0x1)\\n\\tlibcuda.so.1 => not found\\n"')
    vi.stubEnv('PATH', file('bin'))
    await installPack(path, { expected })
    expect(await surveyCuda()).toEqual({
      card: { name: 'NVIDIA GeForce RTX 3060', driver: '580.95.05', capability: 8.6 },
      hasPack: true,
      missing: ['libcudnn.so.9', 'libcuda.so.1'],
    })
  },
)

test.each([
  ['darwin', 'MODULE_NOT_FOUND', /Intel Macs/],
  ['win32', 'ERR_DLOPEN_FAILED', /Visual C\+\+/],
  ['linux', 'ERR_DLOPEN_FAILED', /\(No library\)/],
] as const)('a runtime that does not load on %s is explained', (platform, code, cause) => {
  const { message } = runtimeFailure({ code, message: 'No library\nat somewhere' }, { platform, arch: 'x64' })
  expect(message).toMatch(cause)
  expect(message).toContain('"correspondence"')
})
