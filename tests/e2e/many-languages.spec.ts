import { writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { toySets } from '../support/family.ts'
import { urform } from '../cli/support.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('many languages: the compact lexicon is edited and folded, Review sums up, and both are remembered', async () => {
  const file = (name: string): string => test.info().outputPath(name)
  const names = Array.from({ length: 14 }, (_, index) => `Island${index + 1}`)
  const rows = toySets(24).map(({ gloss, proto, reflexes }) => [
    gloss,
    proto.join(''),
    ...names.map((_, index) => (index === 5 ? '' : reflexes[index % 3].join(''))),
  ])
  writeFileSync(
    file('wide.tsv'),
    [['Gloss', 'Proto', ...names], ...rows].map((row) => row.join('\t')).join('\n'),
  )
  writeFileSync(file('tree.nwk'), `((${names.slice(0, 4).join()})Proto-Reef,${names.slice(4).join()})Proto;`)
  expect(
    urform('import', file('wide.tsv'), file('wide.urform'), '--proto', 'Proto', '--tree', file('tree.nwk'))
      .status,
  ).toBe(0)
  expect(urform('train', file('wide.urform'), '--system', 'correspondence').status).toBe(0)

  const options = { userData: file('settings'), args: [file('wide.urform')] }
  const { app, page } = await launch(options)
  await page.getByRole('tab', { name: 'Lexicon' }).click()
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const cursor = page.locator('[role=gridcell].cursor')

  await test.step('the arrows follow the forms, and Tab reaches a language without one', async () => {
    await page.getByRole('gridcell', { name: rows[0][0], exact: true }).click()
    await press('ArrowRight', 'ArrowRight', 'ArrowRight')
    await expect(cursor).toHaveText('Is8')
    await page.keyboard.type('zuzu\n')
    await expect(page.getByTitle('Island8', { exact: true }).first()).toHaveText(/Is8\s*zuzu/)
    await press('ArrowUp', 'Shift+Tab', 'Shift+Tab')
    await expect(cursor).toHaveText(/Is6\s*–/)
    await page.keyboard.type('nono')
    await press('Tab')
    await expect(page.getByTitle('Island6', { exact: true }).first()).toHaveText(/Is6\s*nono/)
    await press('ArrowDown')
    await cursor.click({ button: 'right' })
    await page.getByRole('menuitem', { name: 'Add a form in' }).click()
    await page.getByRole('menuitem', { name: 'Island6' }).click()
    await expect(cursor).toHaveText(/Is6\s*–/)
    await expect(page.getByRole('textbox', { name: /^Island6 of/ })).toBeFocused()
    await press('Control+ArrowDown')
    await expect(cursor).toBeInViewport({ ratio: 1 })
    await press('Control+ArrowUp')
  })

  await test.step('a subgroup folds in both views, and takes the cursor', async () => {
    await page.getByTitle('Island1', { exact: true }).first().click()
    await page.getByRole('button', { name: 'View', exact: true }).click()
    await page.getByRole('menuitem', { name: 'Fold the lowest subgroups' }).click()
    await expect(cursor).toHaveText(/PReef\s*\+4/)
    await look(page, 'compact')
    await press('Control+l')
    await expect(cursor).toHaveText('+4')
  })

  await test.step('Review says who derives what', async () => {
    await page.getByRole('button', { name: 'Review', exact: true }).click()
    await expect(page.getByRole('region', { name: 'Not derived by the model' })).toContainText(
      /Island8\s*zuzu\s*model:/,
    )
    await expect(page.getByRole('region', { name: 'Derived by the model', exact: true })).toContainText(
      /Island5,\s*Island11/,
    )
    await look(page, 'summary')
    await press('v')
    await page.getByRole('button', { name: 'Under Proto-Reef' }).click()
    await expect(page.getByRole('row', { name: /^Under Proto-Reef/ })).toContainText(/derives \d of 4/)
    await expect(page.getByRole('rowheader', { name: /^Island4/ })).toBeHidden()
  })

  await test.step('the compact view uses the book’s abbreviations', async () => {
    await page.getByRole('tab', { name: 'Publish' }).click()
    await page.getByText('Abbreviations of languages').click()
    await page.getByLabel('Island5', { exact: true }).fill('Fifth')
    await page.getByRole('tab', { name: 'Lexicon' }).click()
    await press('Control+l')
    await expect(page.getByRole('grid').getByTitle('Island5', { exact: true }).first()).toContainText('Fifth')
    await press('Control+l')
  })

  await page.reload()
  await page.getByRole('tab', { name: 'Lexicon' }).click()
  await expect(page.getByRole('columnheader', { name: 'Island5' })).toBeVisible()
  await page.getByRole('button', { name: 'View', exact: true }).click()
  await expect(page.getByRole('menuitemcheckbox', { name: 'Fold Proto-Reef' })).toBeChecked()
  await app.close()
})
