import { mkdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type Page } from '@playwright/test'
import { launch, type RunningApp } from './support/launch.ts'

let running: RunningApp
let page: Page
let userData: string
let project: string

const button = (name: string) => page.getByRole('button', { name, exact: true })
const cell = (name: string) => page.getByRole('gridcell', { name, exact: true })
const backup = (occasion: string) => page.getByRole('dialog').getByRole('row').filter({ hasText: occasion })

async function start(args: string[] = []) {
  running = await launch({ userData, args })
  page = running.page
}

async function retype(from: string, to: string) {
  await cell(from).dblclick()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.type(to)
  await page.keyboard.press('Enter')
}

async function backUp() {
  await button('Backups').click()
  await expect(page.getByRole('dialog').getByRole('status')).toBeEmpty()
  await button('Back up now').click()
  await expect(backup('Made by you')).toContainText('Import romance.tsv')
  await button('Done').click()
}

test.beforeEach(async () => {
  userData = test.info().outputPath('settings')
  project = join(userData, 'Romance sample.urform')
  mkdirSync(userData, { recursive: true })
  await start()
  await page.getByRole('button', { name: 'Open the sample' }).click()
  await expect(cell('night')).toBeVisible()
})

test.afterEach(() => running.app.close())

test('a backup is restored, and the replaced state is kept', async () => {
  await backUp()
  await retype('night', 'darkness')
  await expect(cell('darkness')).toBeVisible()

  await button('Backups').click()
  await backup('Made by you').click()
  await button('Restore').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(cell('night')).toBeVisible()

  await button('Backups').click()
  await backup('Before a restore').click()
  await page.screenshot({ path: test.info().outputPath('backups.png') })
  await button('Restore').click()
  await expect(cell('darkness')).toBeVisible()
})

test('a project too damaged to open is restored from its error', async () => {
  await backUp()
  await running.app.close()
  truncateSync(project, 20_000)

  await start([project])
  await expect(page.getByRole('alert')).toContainText('Romance sample.urform is damaged.')
  await button('Restore a backup…').click()
  await expect(button('Restore')).toBeEnabled()
  await page.screenshot({ path: test.info().outputPath('recovery.png') })
  await button('Restore').click()
  await expect(cell('night')).toBeVisible()
  await expect(page.getByRole('alert')).toBeHidden()
})

test('a project deleted while open comes back', async () => {
  test.skip(process.platform === 'win32', 'Windows does not delete an open file.')
  await retype('night', 'darkness')
  await expect(cell('darkness')).toBeVisible()
  rmSync(project)
  await page.getByRole('button', { name: /^Undo/ }).click()
  await button('Restore a backup…').click()
  await page.getByRole('radio').first().check()
  await button('Restore').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(cell('darkness')).toBeVisible()
})

test('an automatic backup that fails says so', async () => {
  await running.app.close()
  rmSync(`${project} backups`, { recursive: true, force: true })
  writeFileSync(`${project} backups`, 'a file in the way')
  await start([project])
  await expect(page.getByRole('alert')).toContainText('No backup could be made')
})
