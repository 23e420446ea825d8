import { copyFileSync, existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { markerOf, markOpen } from '../support/marker.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('a project in a synced folder is changed on one computer at a time', async () => {
  const userData = test.info().outputPath('settings')
  const project = join(userData, 'Romance sample.urform')
  const { app, page, menu } = await launch({ userData })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const cell = (name: string) => page.getByRole('gridcell', { name, exact: true })
  await page.getByRole('button', { name: 'Open the sample' }).click()
  await expect(cell('night')).toBeVisible()
  await menu('close')
  await expect.poll(() => existsSync(markerOf(project))).toBe(false)
  copyFileSync(project, `${project}.theirs`)

  markOpen(project)
  await page.getByRole('button', { name: 'Open the sample' }).click()
  await expect(page.getByText(/is open on office-pc, since/)).toBeVisible()
  await look(page, 'open elsewhere')
  // From here on events are slower than replies, as they now and then are.
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const send = webContents.send.bind(webContents)
    webContents.send = (...event) => void setTimeout(() => webContents.isDestroyed() || send(...event), 50)
  })
  await button('Check again').click()
  await expect(page.getByText('It is still open there.')).toBeVisible()
  await button('Open anyway').click()
  await expect(button('Open anyway')).toBeHidden()
  await cell('night').dblclick()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.type('darkness')
  await page.keyboard.press('Enter')
  await expect(cell('darkness')).toBeVisible()

  if (process.platform !== 'win32') {
    renameSync(`${project}.theirs`, project)
    await expect(page.getByText(/replaced by another version/)).toBeVisible()
    await look(page, 'replaced')
    await button('Open the new version').click()
    await expect(cell('night')).toBeVisible()
    await button('Backups').click()
    await page.getByRole('dialog').getByRole('row').filter({ hasText: 'taken over' }).click()
    await button('Restore').click()
    await expect(cell('darkness')).toBeVisible()
  }
  await app.close()
  expect(existsSync(markerOf(project))).toBe(false)
})
