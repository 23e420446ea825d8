import { readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('the Overview leads from a bare wordlist to sets, a tree, protoforms and a PDF', async () => {
  const file = (name: string) => test.info().outputPath(name)
  const { app, page, resize, saveAs } = await launch({ userData: file('settings'), overview: true })
  const longWait = { timeout: 120_000 }
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const confirm = (name: string | RegExp) =>
    page.getByRole('dialog').getByRole('button', { name, exact: true }).click(longWait)
  const next = page.locator('[aria-current=step]')
  async function expectNext(step: string) {
    await expect(page.getByRole('dialog')).toBeHidden(longWait)
    await page.getByRole('tab', { name: 'Overview' }).click()
    await expect(next.getByRole('heading')).toHaveText(step, longWait)
  }

  try {
    await resize(1280, 720)
    await button(/^Try a bare wordlist/).click()
    await expect(next).toContainText('Cognate sets', longWait)
    const [, meanings] = /under (\d+) meanings/.exec(await next.innerText())!
    await look(page, 'overview')

    await button('Accept the surest…').click()
    await expect(page.getByText(`0 of ${meanings} concepts decided`)).toBeVisible(longWait)
    await confirm(/^Accept [\d,]+ forms/)

    await expectNext('Family tree')
    await button('See the suggested tree').click()
    await button('Adopt this tree…').click(longWait)
    await confirm('Adopt')

    await expectNext('Correspondences')
    await button('Take the suggested ones…').click()
    await confirm('Apply')

    await expectNext('Protoforms')
    await expect(page.getByRole('contentinfo')).toContainText(/ 0 with a protoform, \d+ with a draft/)
    await page.keyboard.press('Control+Shift+P')
    await page.keyboard.type('stop')
    await expect(page.getByRole('option', { name: /^Stop the running job/ })).toContainText(
      'No job is running',
    )
    await look(page, 'palette')
    await page.getByRole('combobox', { name: 'Command' }).fill('acept regular')
    await page.keyboard.press('Enter')
    await confirm('Accept')

    await expect(page.getByRole('dialog')).toBeHidden(longWait)
    await page.keyboard.press('Control+/')
    await expect(page.getByRole('region', { name: 'Correspondences › Patterns' })).toContainText(
      'Go to another pattern',
    )
    await look(page, 'keys')
    await confirm('Done')

    await page.getByRole('tab', { name: 'Overview' }).click()
    await expect(button('Accept the rest…')).toBeVisible()
    await button('Make the book').click()
    await saveAs(file('book.pdf'))
    await button('PDF…').click()
    await expect(page.getByText('Saved the book')).toBeVisible(longWait)
    expect(readFileSync(file('book.pdf'), 'latin1')).toMatch(/^%PDF/)
  } finally {
    await app.close()
  }
})
