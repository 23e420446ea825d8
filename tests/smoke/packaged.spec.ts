// `npm run smoke` runs this on a packaged app for Linux. Its fuses shut out Node's inspector, so the page is driven
// through Chromium's debugging pipe, and the native dialog by key presses.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium, expect, test } from '@playwright/test'
import { isRoot } from '../../scripts/setup/system.js'

const packaged = process.env.URFORM_PACKAGE!

test('the package has its fuses, its notices, and binaries for its own system alone', async () => {
  const wire = await getCurrentFuseWire(join(packaged, 'urform-desktop'))
  const isOn = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1'
  const fuses = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
    'OnlyLoadAppFromAsar',
  ] as const
  expect(fuses.filter(isOn)).toEqual(['OnlyLoadAppFromAsar'])
  const notices = readFileSync(join(packaged, 'resources/NOTICES.txt'), 'utf8')
  for (const part of ['PanPhon', 'SIL OPEN FONT LICENSE', 'Copyright (c) Microsoft Corporation', 'pinia'])
    expect(notices).toContain(part)
  const binaries = readdirSync(join(packaged, 'resources'), { recursive: true, encoding: 'utf8' }).filter(
    (path) => /\.(node|dll|dylib|so[.\d]*)$|bin\/node$/.test(path),
  )
  expect(binaries.length).toBeGreaterThanOrEqual(3)
  expect(binaries.filter((path) => !/linux[/-]x64/.test(path))).toEqual([])
})

test('away from the checkout and without a network, it opens the sample, trains, accepts and exports', async () => {
  const home = mkdtempSync(join(tmpdir(), 'urform-smoke-'))
  cpSync(packaged, join(home, 'app'), { recursive: true })
  mkdirSync(join(home, 'Documents'))
  mkdirSync(join(home, '.config'))
  writeFileSync(join(home, '.config/user-dirs.dirs'), 'XDG_DOCUMENTS_DIR="$HOME/Documents"\n')
  const isolation = ['--net', ...(isRoot() ? [] : ['--map-root-user'])]
  writeFileSync(
    join(home, 'start'),
    `#!/bin/sh\ncd\nexec unshare ${isolation.join(' ')} app/urform-desktop "$@"\n`,
    { mode: 0o755 },
  )
  const { PATH = '', DISPLAY = '', XAUTHORITY = '' } = process.env
  const context = await chromium.launchPersistentContext(join(home, 'unused'), {
    executablePath: join(home, 'start'),
    ignoreDefaultArgs: true,
    args: ['--remote-debugging-pipe', '--no-sandbox'],
    env: { PATH, DISPLAY, XAUTHORITY, HOME: home },
    viewport: null,
  })
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))

  await page.getByRole('button', { name: 'Open the sample' }).click()
  await expect(page.getByText('495 sets, 434 with a protoform')).toBeVisible()
  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('radio', { name: /Quick/ }).check()
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await expect(page.getByText(/right for \d+ of 65/).first()).toBeVisible({ timeout: 250_000 })
  await page.getByRole('tab', { name: 'Review' }).click()
  await expect(page.getByRole('columnheader').nth(1)).toContainText('derives')
  await page.keyboard.press('a')
  await expect(page.getByText('495 sets, 435 with a protoform')).toBeVisible()

  function takeSuggestedName() {
    const dialog = ['search', '--sync', '--onlyvisible', '--name', '^Export$']
    execFileSync('xdotool', [...dialog, 'windowfocus', '--sync', 'sleep', '2'], { timeout: 30_000 })
    execFileSync('xdotool', ['key', 'alt+s'])
  }
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('button', { name: 'Export…' }).click()
  takeSuggestedName()
  await expect(page.getByText(/Exported to/)).toContainText('lexicon.tsv', { timeout: 60_000 })
  await page.getByRole('button', { name: 'Go to Publish' }).click()
  await expect(page.getByRole('region', { name: 'Pages' })).toContainText('cognate sets', { timeout: 60_000 })
  await page.getByRole('button', { name: 'PDF…' }).click()
  takeSuggestedName()
  await expect(page.getByText(/Saved the book/)).toContainText('dictionary.pdf', { timeout: 60_000 })
  const exported = (name: string) => readFileSync(join(home, `Documents/Romance sample ${name}`), 'utf8')
  expect(exported('lexicon.tsv')).toMatch(/accepted\t.*model: Model 1/)
  expect(exported('dictionary.pdf')).toMatch(/^%PDF.*Written by Urform/s)

  const [manual] = await Promise.all([
    context.waitForEvent('page'),
    page.evaluate(`urform.request('help.open', 'tutorial')`),
  ])
  await expect(manual.getByRole('heading', { level: 1 })).toContainText('From a wordlist to a book')
  await context.close()
  rmSync(home, { recursive: true, force: true, maxRetries: 5 })
})
