import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, test } from '@playwright/test'
import { electronExecutable } from '../../scripts/setup/electron.js'
import { toyTable } from '../support/family.ts'
import { skipsWithout } from '../support/tools.ts'
import { launch } from './support/launch.ts'

test.skip(
  skipsWithout(spawnSync('strace', ['true']).status === 0),
  'strace is not installed, or may not trace here',
)

test('no process of the app connects to a network until a download is asked for', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('family.tsv'), toyTable(14, { blank: (index) => index < 2 }))
  const tracer = `#!/bin/sh\nexec strace -f --seccomp-bpf -e trace=connect,sendto -o "$TRACE" "$ELECTRON" "$@"\n`
  writeFileSync(file('traced'), tracer, { mode: 0o755 })
  const connections = () => readFileSync(file('trace'), 'utf8').match(/AF_INET.*/g) ?? []
  const hub = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
  await once(hub, 'listening')
  const { port } = hub.address() as AddressInfo

  // ONNX Runtime keeps quiet by itself where it sees that it runs in CI, so the app gets a bare environment.
  const { PATH, DISPLAY, XAUTHORITY } = process.env
  const env = {
    PATH,
    DISPLAY,
    XAUTHORITY,
    HOME: file(''),
    TRACE: file('trace'),
    ELECTRON: electronExecutable(),
    HF_ENDPOINT: `http://127.0.0.1:${port}`,
  }
  const { app, page, drop, menu, saveAs } = await launch({
    userData: file('settings'),
    program: file('traced'),
    env,
  })
  await drop(file('family.tsv'))
  await saveAs(file('family.urform'))
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await expect(page.getByText('Model 1').first()).toBeVisible({ timeout: 200_000 })
  await menu('publish')
  await page.locator('[aria-label=Pages][aria-busy=false]').waitFor({ timeout: 60_000 })
  await saveAs(file('dictionary.pdf'))
  await page.getByRole('button', { name: 'PDF…' }).click()
  await expect(page.getByText('Saved the book')).toBeVisible({ timeout: 60_000 })
  await Promise.all([app.waitForEvent('window'), menu('manual')])
  await app.evaluate(({ net }, address) => net.fetch(address).catch(() => null), env.HF_ENDPOINT)
  expect(connections()).toEqual([])

  await page.evaluate(`urform.request('weights.obtain', { name: 'flan-t5-small', from: 'hub' })`)
  await app.close()
  hub.close()
  expect(connections()).not.toEqual([])
  for (const line of connections()) expect(line).toContain(`htons(${port})`)
})
