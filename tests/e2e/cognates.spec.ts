import { join } from 'node:path'
import { expect, type Locator, type Page, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const forms = (page: Page): Locator => page.getByRole('listbox', { name: /^Forms for/ })

test('a bare wordlist becomes cognate sets, and moves outlast a restart', async () => {
  const userData = join(test.info().outputPath(), 'settings')
  let { app, page, menu } = await launch({ userData })
  const heading = (): Locator =>
    page.getByRole('region', { name: 'Concept in view' }).getByRole('heading').first()
  const groups = (): Locator => forms(page).getByRole('group')
  async function find(concept: string): Promise<void> {
    await page.keyboard.type(`/${concept}\n`)
    await expect(heading()).toHaveText(`‘${concept}’`)
  }
  try {
    await page.getByRole('button', { name: /^Try a bare wordlist/ }).click()
    await expect(forms(page)).toBeFocused()
    await find('sun')
    await page.keyboard.type('a1b1c1e1')
    await expect(groups()).toHaveCount(1)
    await look(page, 'cognates')

    await forms(page).getByText('Spanish').click()
    await page.keyboard.type('ln')
    await expect(groups().nth(1)).toContainText(/Spanish.*loan/)
    await page.keyboard.press('Enter')
    await expect(page.getByText(/^1 of \d+ concepts decided/)).toBeVisible()
    await expect(heading()).not.toHaveText('‘sun’')

    // Undo leads back to the concept, and then through its moves.
    await menu('undo')
    await expect(heading()).toHaveText('‘sun’')
    await expect(groups().nth(1)).toContainText('loan')
    await menu('undo')
    await expect(groups()).toHaveCount(1)
    await menu('redo')
    await groups().nth(1).getByText('Spanish').dragTo(groups().first())
    await expect(groups()).toHaveCount(1)
    await page.keyboard.type('d')
    await expect(forms(page)).toContainText('doubtful')

    await page.keyboard.press('m')
    await page.getByRole('dialog').getByRole('combobox').selectOption('0')
    await expect(page.getByRole('dialog')).toContainText('to be misplaced')
    await page.getByRole('button', { name: /^Accept \S+ forms/ }).click()
    await expect(page.getByText(/^Put \S+ forms into sets/)).toBeVisible()
    await app.close()
    ;({ app, page, menu } = await launch({ userData, args: [join(userData, 'Romance wordlist.urform')] }))
    await page.getByRole('tab', { name: 'Cognates' }).click()
    await expect(heading()).toHaveText('‘sun’')
    await expect(groups().first()).toContainText(/Spanish.*doubtful/)
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'See what comes next' }).click()
    await page.getByRole('button', { name: 'Assign proto-sounds' }).click()
    await expect(page.getByRole('region', { name: 'All patterns' })).toBeVisible()
  } finally {
    await app.close()
  }
})
