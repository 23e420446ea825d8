import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('a dropped bibliography is edited, and completes the sources of forms', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const [table, bibtex] = [join(folder, 'sets.tsv'), join(folder, 'refs.bib')]
  writeFileSync(table, 'Gloss\tProto\tWest\tEast\nnight\t*nokte\tnotte\tnoapte\n')
  writeFileSync(
    bibtex,
    '@book{rew, author={Meyer-L{\\"u}bke, Wilhelm}, year=1935, title={Romanisches etymologisches W\\"orterbuch}}\n@book{bad, title={',
  )
  const running = await launch({ userData: join(folder, 'settings') })
  const { page } = running
  const field = (name: string) => page.getByLabel(name, { exact: true })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const dialog = page.getByRole('dialog', { name: 'Bibliography' })
  async function typeFields(...texts: string[]) {
    for (const text of texts) {
      await page.keyboard.type(text)
      await page.keyboard.press('Tab')
    }
  }
  try {
    await running.resize(1280, 720)
    await running.pickFile(table)
    await running.saveAs(join(folder, 'sets.urform'))
    await page.evaluate(
      `urform.request('import.choose', 'file').then(() => urform.request('import.commit', { options: { proto: 'Proto' } }))`,
    )
    await page.getByRole('gridcell', { name: 'night', exact: true }).click()
    await running.drop(bibtex)
    await expect(dialog).toContainText('Added 1 entry.')
    await expect(dialog).toContainText('Line 2: bad')

    await button('New entry').click()
    await expect(field('Authors')).toBeFocused()
    await typeFields('Lee, Ann', '1999', 'Night words')
    await expect(dialog).toContainText('Lee, Ann. 1999. Night words.')
    await expect(field('Key')).toHaveValue('Lee1999')
    await look(page, 'bibliography')
    await button('Done').click()

    await page.getByRole('button', { name: 'East noapte' }).click()
    await field('Source').pressSequentially('lubke')
    await expect(page.getByRole('option', { name: /Meyer-Lübke 1935/ })).toBeVisible()
    await look(page, 'completion')
    await page.keyboard.press('ArrowDown')
    await typeFields('', '5973')
    await page.keyboard.press('Enter')
    await expect(field('Source 2')).toBeFocused()
    await page.keyboard.type('Tape 3\n')

    await running.menu('bibliography')
    await dialog.getByRole('option', { name: /Meyer/ }).click()
    await expect(dialog).toContainText('East noapte: 5973')
    await field('Key').fill('REW')
    await button('1 source with no entry').click()
    await expect(dialog).toContainText('The book prints “Tape 3” as it stands')
    await button('Done').click()
    await expect(field('Source')).toHaveValue('REW')
    await expect(field('Pages: source')).toHaveValue('5973')

    await page.getByRole('button', { name: 'East noapte' }).click()
    await page.getByRole('button', { name: 'Proto *nokte' }).click()
    await field('Source').pressSequentially('Lee1999[3-5]; Tape 3\n')
    await expect(field('Source 2')).toHaveValue('Tape 3')
    await button('Review').click()
    await expect(page.getByRole('columnheader', { name: /accepted/ })).toContainText('Lee 1999: 3–5; Tape 3')
  } finally {
    await running.app.close()
  }
})
