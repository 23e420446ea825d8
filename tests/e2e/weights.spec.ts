import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { suitsPack } from '../../src/main/gpu/pack.ts'
import { releases } from '../../src/main/pretrained/releases.ts'
import { mockHub, plant } from '../pretrained/support.ts'
import { launch } from './support/launch.ts'

test('a linguist is told how to get Flan-T5, what it cannot write, and can free its room', async () => {
  const [userData, cache] = [test.info().outputPath('settings'), test.info().outputPath('cache')]
  const base = join(cache, 'pretrained', 'flan-t5-base')
  mkdirSync(userData, { recursive: true })
  plant(base, releases['flan-t5-base'], 'abcdefghijklmnopqrstuvwxyz')
  const hub = await mockHub()
  Object.assign(process.env, { URFORM_CACHE: cache, HF_ENDPOINT: hub.address })
  const { app, page, pickFile } = await launch({ userData })
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const panel = page.getByRole('region', { name: 'Pretrained weights' })
  try {
    await button(/Open the sample/).click()
    await page.getByRole('tab', { name: 'Models' }).click()
    await page.getByText('Advanced', { exact: true }).click()
    if (suitsPack()) {
      await button('Check the devices…').click()
      await pickFile(join(base, 'config.json'))
      await button('Use my NVIDIA card…').click()
      await expect(page.getByRole('alert')).toContainText('config.json is not the GPU pack')
      await page.keyboard.press('Escape')
      await expect(button('Train')).toBeEnabled()
    }
    await page.getByLabel('System').selectOption('flan-t5')
    await expect(panel).toContainText('Not on this computer')
    expect(hub.asked).toEqual([])

    hub.answer = (_, response) => response.write('{')
    await button('Download 310 MB').click()
    await expect(panel).toContainText('Downloading 1 kB of 310 MB')
    await panel.getByRole('button', { name: 'Cancel' }).click()

    hub.answer = (_, response) => response.end('<h1>Sign in</h1>')
    await button('Download 310 MB').click()
    await expect(page.getByRole('alert')).toContainText('not the published config.json')

    await pickFile(userData)
    await button('From a folder…').click()
    await expect(page.getByRole('alert')).toContainText('lacks config.json')

    await page.getByText('Hyperparameters').click()
    await page.getByLabel(/base/i).selectOption('on')
    await expect(panel).toContainText(/It cannot write \d+ characters/)

    await button('Stored weights…').click()
    await button('Remove flan-t5-base…').click()
    await button('Remove, and free 993 MB').click()
    await button('Done').click()
    await expect(button('Download 993 MB')).toBeVisible()
    expect(existsSync(base)).toBe(false)
  } finally {
    delete process.env.URFORM_CACHE
    delete process.env.HF_ENDPOINT
    hub.close()
    await app.close()
  }
})
