import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { manifest, root } from '../../scripts/setup/paths.js'
import { npm } from '../../scripts/setup/processes.js'
import { scratch } from '../support/scratch.ts'

const path = scratch()

test('the published files run the command line, and hold nothing that serves only a checkout', async () => {
  const [source, installed] = [path('source'), path('installed')]
  for (const name of ['out', 'resources', 'scripts'])
    cpSync(join(root, name), join(source, name), { recursive: true })
  // npm would build before it packs.
  writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }))
  const [{ files }] = JSON.parse(await npm(['pack', '--dry-run', '--json'], source))
  const packed: string[] = files.map((file: { path: string }) => file.path)

  for (const name of packed.filter((each) => each.startsWith('scripts/')))
    expect(readFileSync(join(source, name), 'utf8'), name).not.toMatch(
      /\bconda|micromamba|xvfb|vitest|electron-vite/,
    )
  for (const name of packed) cpSync(join(source, name), join(installed, name))
  symlinkSync(join(root, 'node_modules'), join(installed, 'node_modules'), 'junction')
  const command = [join(installed, manifest.bin.urform), '--version']
  const env = { ...process.env, HOME: path('home') }
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: 'utf8', env })
  expect([status, stdout]).toEqual([0, expect.stringContaining(manifest.version)])
})
