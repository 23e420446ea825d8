import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, type Page, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { family } from '../revisions/support.ts'
import { launch, type RunningApp } from './support/launch.ts'
import { openMore } from './support/lexicon.ts'
import { look } from './support/look.ts'

let running: RunningApp
let page: Page

const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
const tab = (name: string) => page.getByRole('tab', { name, exact: true })
const figures = (name: string) => page.getByRole('row', { name: new RegExp(`^${name}`) }).getByRole('cell')

test.afterEach(() => running.app.close())

test('a sound is split under a hypothesis, which is compared, adopted, taken back and still there after a restart', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const path = join(folder, 'Labials.urform')
  await (await Project.create(path, family)).close()
  async function start(): Promise<void> {
    running = await launch({ userData: join(folder, 'settings'), args: [path] })
    page = running.page
    await tab('Correspondences').click()
  }
  await start()
  await tab('Proto-sounds').click()
  await button('Rename, merge or split *p…').click()
  await page.keyboard.type('k')
  await expect(page.getByRole('alert')).toContainText('*k is in use already')
  await page.getByRole('radio', { name: 'Split by pattern' }).check()
  await button('Add a part').click()
  await expect(page.getByLabel('Symbol 3')).toBeFocused()
  await button('Remove the last').click()
  await page.getByLabel('Symbol 2').fill('b')
  await page.getByRole('radiogroup', { name: 'Pattern 1' }).getByLabel('*p').check()
  await page.getByRole('radiogroup', { name: 'Pattern 2' }).getByLabel('*b').check()
  const preview = page.getByRole('region', { name: 'Preview' })
  await expect(preview).toContainText('23 of 23 reflexes: 2 gained, 0 lost')
  await expect(preview.getByRole('row', { name: 'five' })).toContainText('*[p,b]umu')
  await look(page, 'revision')
  await page.getByLabel('Where to revise').selectOption('new')
  await page.getByLabel('Name of the hypothesis').fill('Two labials')
  await page.keyboard.press('Enter')

  await expect(figures('Exceptions')).toHaveText(['2', '0', '−2'])
  await expect(figures('three')).toHaveText(['three', '*paku', '2 of 3', '*baku', 'all 3, with North'])
  await look(page, 'hypotheses')
  await button('Adopt…').click()
  await button('Adopt').click()
  await expect(page.getByText('Two labials is now the accepted reconstruction')).toBeVisible()
  await tab('Sound laws').click()
  await expect(page.getByRole('option', { name: 'North' })).toContainText('derives 7 of 7')
  await button(/^Undo/).click()
  await expect(page.getByRole('option', { name: 'North' })).toContainText('derives 5 of 7')

  await page.getByRole('textbox', { name: 'Sound laws of' }).fill('a > o')
  await button('Apply').click()
  await expect(page.getByText('That change broke 4 derivations.')).toBeVisible()
  await button('Take back what broke the derivations').click()
  await expect(page.getByRole('option', { name: 'North' })).toContainText('derives 5 of 7')

  await running.app.close()
  await start()
  await tab('Hypotheses').click()
  await expect(page.getByRole('region', { name: 'Two labials' })).toContainText('Split *p into *p and *b')
  await expect(figures('Exceptions')).toHaveText(['2', '0', '−2'])

  // A source that the protoforms share is left out for the daughters alone.
  await tab('Lexicon').click()
  await openMore(page, 'Sources')
  await page.getByLabel(/^Analyse .* in 4 languages/).click()
  await expect(page.getByLabel(/^Analyse .* in North/)).not.toBeChecked()
})
