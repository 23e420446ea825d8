// Takes the manual's pictures: those of the bare wordlist with the argument `tutorial`, and without it those of the
// sample. It needs a build and a display: xvfb-run -a -s '-screen 0 1600x1000x24' npx node scripts/pictures.ts
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { launch } from '../tests/e2e/support/launch.ts'

const userData = mkdtempSync(join(tmpdir(), 'urform-pictures-'))
const { app, page, resize } = await launch({ userData, overview: true })
const { keyboard } = page
const button = (name: string | RegExp): Locator => page.getByRole('button', { name, exact: true }).last()
const seen = (text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor()

async function open(...tabs: string[]): Promise<void> {
  await page.getByRole('dialog').waitFor({ state: 'hidden' })
  for (const name of tabs) await page.getByRole('tab', { name, exact: true }).click()
}

async function take(name: string): Promise<void> {
  await page.mouse.move(640, 705)
  await page.waitForTimeout(2000)
  await page.screenshot({ path: join(import.meta.dirname, `../docs/images/${name}.png`) })
}

async function review(gloss: string): Promise<void> {
  await page.getByLabel('Search the queue').fill(gloss)
  await page.getByRole('heading', { name: `‘${gloss}’` }).waitFor()
  await seen(/derives \d of/)
}

async function takeTutorial(): Promise<void> {
  await button(/^Try a bare wordlist/).click()
  await button('Group the forms').waitFor()
  await take('overview')

  await button('Group the forms').click()
  await seen('forms in 5 languages')
  await keyboard.type('/eight\n', { delay: 80 })
  await page.getByRole('heading', { name: '‘eight’' }).waitFor()
  await take('cognates')
  await keyboard.type('1\n', { delay: 500 })
  await seen('1 of 495 concepts')
  await button(/^Accept many/).click()
  await button(/^Accept [\d,]+ forms/).click()

  await open('Family', 'Tree')
  await page.getByRole('treeitem', { name: 'Spanish' }).click()
  await page.getByRole('treeitem', { name: 'Portuguese' }).click({ modifiers: ['ControlOrMeta'] })
  await keyboard.press('g')
  await page.getByPlaceholder('Proto-…').fill('Proto-Ibero-Romance')
  await button('Group').click()

  await open('Correspondences')
  await seen('Suggested:')
  await take('patterns')
  await button('Use suggestions…').click()
  await seen('This touches')
  await button('Apply').click()

  await open('Review')
  await review('eight')
  await take('draft')
}

async function takeSample(): Promise<void> {
  await button(/^Open the sample/).click()
  await open('Lexicon')
  await page.getByRole('gridcell', { name: 'night', exact: true }).click()
  await take('lexicon')

  await open('Correspondences', 'Proto-sounds')
  await page.getByLabel('Proto-sounds by languages').waitFor()
  await take('proto-sounds')

  await open('Review')
  await review('wine')
  await take('review')

  await open('Publish')
  await page.getByLabel('Title', { exact: true }).fill('A small Romance dictionary')
  await page.getByLabel('Columns').selectOption({ label: 'Two columns' })
  await button('Earlier pages').waitFor()
  await page.getByText(/Finding the correspondences|Setting the pages/).waitFor({ state: 'hidden' })
  await take('publish')
}

try {
  page.setDefaultTimeout(120_000)
  await resize(1280, 720)
  await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' })
  await (process.argv[2] === 'tutorial' ? takeTutorial() : takeSample())
} finally {
  await app.close()
  rmSync(userData, { recursive: true })
}
