import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { projectOf } from '../support/projects.ts'
import { tonalTable } from '../tones/family.ts'
import { launch, type RunningApp } from './support/launch.ts'

let running: RunningApp
test.afterEach(() => running.app.close())

test('tones are declared and tabled, and an offered merger is applied', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const path = join(folder, 'tonal.urform')
  await (await Project.create(path, (made) => projectOf(tonalTable.replaceAll('aŋB', 'aŋD'), made))).close()
  running = await launch({ userData: join(folder, 'settings'), args: [path] })
  const { page } = running
  const tab = (name: string) => page.getByRole('tab', { name, exact: true }).click()

  await tab('Correspondences')
  await tab('Tones')
  await page.getByRole('button', { name: 'Declare A B D' }).click()
  const north = page.getByRole('grid', { name: 'Tones of North' })
  await expect(north.getByRole('row', { name: 'voiced obstruent' })).toHaveText(
    /21\s*9\/9\s*33\s*6\/6\s*33\s*3\/3/,
  )

  await tab('Offered revisions')
  await page.getByRole('option', { name: '*D into *B' }).click()
  await page.keyboard.press('Enter')
  await page.getByRole('dialog').getByRole('button', { name: 'Revise', exact: true }).click()
  await tab('Tones')
  await expect(north.getByRole('row', { name: 'voiced obstruent' })).toHaveText(/21\s*9\/9\s*33\s*9\/9$/)
})
