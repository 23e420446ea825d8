import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { formatHtml } from '../../src/main/formats/dictionary/html.ts'
import { specimen } from '../dictionary/specimen.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('the book as a web page is searched without regard to diacritics, on a phone', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('book.html'), formatHtml(specimen(12)))
  const { app } = await launch({ userData: file('settings') })
  const [page] = await Promise.all([
    app.waitForEvent('window'),
    app.evaluate(({ BrowserWindow }, path) => {
      void new BrowserWindow({ width: 360, height: 640, useContentSize: true }).loadFile(path)
    }, file('book.html')),
  ])
  const [box, entries] = [page.getByRole('searchbox'), page.getByRole('article')]
  await expect(entries).toHaveCount(13)
  expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true)
  await look(page, 'web page')

  for (const [typed, found] of [
    ['FAA12 stone', ['*pāka12']],
    // Without its vowels, and across its bold part.
    ['مكتبة', ['*ktb']],
    ['<img src=x> (', []],
    ['υδωρ', ['*ktb']],
  ] as const) {
    await box.fill(typed)
    await expect(page.getByRole('status')).toHaveText(`${found.length} of 13 entries`)
    await expect(entries).toContainText([...found])
  }
  await expect(page.getByRole('heading')).toHaveText(['Entries'])

  await page.getByRole('link', { name: 'Contents' }).click()
  await expect(entries).toHaveCount(13)
  await page.getByRole('link', { name: '13', exact: true }).click()
  await expect(entries.last()).toBeInViewport()
  await app.close()
})
