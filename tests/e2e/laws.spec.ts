import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type Page } from '@playwright/test'
import { projectOf } from '../support/projects.ts'
import { Project } from '../../src/main/project/project.ts'
import { launch, type RunningApp } from './support/launch.ts'

const table = [
  'Gloss\tProto\tNorth\tSouth',
  'one\tpata\tfata\tpada',
  'two\tpiti\tfiti\tpidi',
  'three\tapu\tafu\tapu',
  'four\tspa\tspa\tspa',
  'five\tpoto\tfoto\tpodo',
].join('\n')

let running: RunningApp
let page: Page

const button = (name: string) => page.getByRole('button', { name, exact: true })
const daughter = (name: string) => page.getByRole('option', { name })
const editor = () => page.getByRole('textbox', { name: 'Sound laws of' })
const status = () => page.locator('#law-status')

async function openLaws(userData: string, project: string) {
  running = await launch({ userData, args: [project] })
  page = running.page
  await page.getByRole('tab', { name: 'Correspondences' }).click()
  await page.getByRole('tab', { name: 'Sound laws' }).click()
}

test.afterEach(() => running.app.close())

test('laws are written, previewed, reordered, kept, applied, undone and drafted', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const [userData, project] = [join(folder, 'settings'), join(folder, 'Toy.urform')]
  await (await Project.create(project, (made) => projectOf(table, made))).close()
  await openLaws(userData, project)

  await editor().fill('p > f / _ {a')
  await expect(status()).toContainText('Line 1, column 11: This bracket is never closed')
  await expect(button('Apply')).toBeDisabled()

  await editor().fill('p > f')
  await expect(status()).toContainText('Fixes 4, breaks 1')
  await page.getByRole('button', { name: 'Breaks' }).click()
  await expect(page.getByRole('article')).toHaveText(/\*spa.*four.*attested spa.*sfa/)

  await editor().fill('f > p / s _\np > f')
  await expect(status()).toContainText('2 rules; derives 4 of 5')
  await editor().press('Alt+ArrowUp')
  await expect(editor()).toHaveValue('p > f\nf > p / s _')
  await expect(status()).toContainText('Fixes 4, breaks 0')

  await daughter('South').click()
  await expect(editor()).toHaveValue('')
  await running.app.close()
  await openLaws(userData, project)
  await expect(daughter('North')).toContainText('not applied')
  await editor().press('ControlOrMeta+Enter')
  await expect(daughter('North')).toHaveText(/^North\s*derives 5 of 5/)

  await button('Draft all…').click()
  await expect(page.getByRole('dialog')).toContainText('Your text, which the draft would replace')
  await button('Apply 1 draft').click()
  await expect(daughter('South')).toContainText('derives 5 of 5')
  await expect(editor()).toHaveValue('p > f\nf > p / s _')

  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(daughter('South')).toContainText('no laws yet')
  await expect(daughter('North')).toContainText('derives 5 of 5')
})

test('Review and the editor agree on a derivation that is cut into other segments', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const project = join(folder, 'Affricates.urform')
  const rows = ['one\tts i\ttʃ i\tts i', 'two\tts a\tts a\tts a', 'three\tp i ts i\tp i tʃ i\tp i ts i']
  const affricates = ['Gloss\tProto\tNorth\tSouth', ...rows].join('\n')
  await (await Project.create(project, (made) => projectOf(affricates, made))).close()
  await openLaws(join(folder, 'settings'), project)
  await editor().fill('ts > t ʃ / _ i')
  await expect(status()).toContainText('Fixes 2')
  await editor().press('ControlOrMeta+Enter')
  await expect(daughter('North')).toContainText('derives 3 of 3')

  await page.getByRole('tab', { name: 'Lexicon' }).click()
  await page.getByLabel('How to match').selectOption('segments')
  await page.getByLabel('Search', { exact: true }).fill('[affricate] {i')
  await expect(page.getByText('This bracket is never closed')).toBeVisible()
  await page.getByLabel('Search', { exact: true }).fill('V [affricate] i#')
  await expect(page.getByRole('status').filter({ hasText: '1 set' })).toBeVisible()
  await page.getByLabel('Search', { exact: true }).press('Enter')
  await page.getByRole('button', { name: /^Review/ }).click()
  const line = page.locator('td.chosen .laws')
  await expect(line).toContainText('pitʃi')
  await expect(line.getByRole('img', { name: 'derived', exact: true })).toBeVisible()
})
