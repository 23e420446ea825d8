import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { parse } from 'csv-parse/sync'
import { toySets, toyTable } from '../support/family.ts'
import { launch } from './support/launch.ts'

test('import, train, review, restart and export', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('family.tsv'), toyTable(60, { blank: (index) => index < 5 }))
  const truth = toySets(5).map(({ proto }) => proto.join(''))

  const first = await launch({ userData: file('settings') })
  let { page } = first
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined'])

  await first.pickFile(file('family.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await page.getByLabel('Proto-language').selectOption('Proto')
  await expect(page.getByText('60 sets, 55 with a protoform')).toBeVisible()
  await first.saveAs(file('family.urform'))
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()

  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('radio', { name: /Thorough/ }).check()
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await page.getByRole('button', { name: 'Cancel training' }).first().click()
  await expect(page.getByText(/cancelled/i).first()).toBeVisible()
  await page.getByRole('radio', { name: /Quick/ }).check()
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await expect(page.getByText(/right for \d+ of 20/).first()).toBeVisible({ timeout: 200_000 })

  await page.getByRole('tab', { name: 'Review' }).click()
  const showing = (set: number) =>
    expect(page.getByRole('heading', { name: `‘meaning ${set}’` })).toBeVisible()
  const inOrder = async () => {
    await page.getByRole('button', { name: 'Filter' }).click()
    await page.getByLabel('Order').selectOption('lexicon')
    await page.getByRole('listbox', { name: 'Queue' }).focus()
  }
  await inOrder()
  await showing(1)
  await expect(page.getByRole('columnheader').nth(1)).toContainText(`*${truth[0]}`)
  await expect(page.getByRole('columnheader').nth(1)).toContainText('derives 3 of 3')
  await page.keyboard.press('n')
  await page.keyboard.type('=a regular set\n')
  await page.keyboard.press('a')
  await showing(2)
  await page.keyboard.press('e')
  await page.getByLabel('Protoform', { exact: true }).fill('*kʷama')
  await page.keyboard.press('Enter')
  await showing(3)
  await page.keyboard.press('d')
  await showing(4)
  await page.keyboard.press('r')
  await expect(page.getByRole('columnheader').nth(1)).toContainText('rejected')
  await first.app.close()

  const second = await launch({ userData: file('settings') })
  page = second.page
  await page.getByRole('button', { name: /^family/ }).click()
  await page.getByRole('tab', { name: 'Review' }).click()
  await inOrder()
  await showing(4)
  await expect(page.getByRole('columnheader').nth(1)).toContainText('rejected')
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(page.getByRole('columnheader').nth(1)).not.toContainText('rejected')

  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('radio', { name: /CSV/ }).check()
  await second.saveAs(file('lexicon.csv'))
  await page.getByLabel('Unreviewed proposals').check()
  await page.getByRole('button', { name: 'Export…' }).click()
  await expect(page.getByText('Exported to')).toBeVisible()
  await second.app.close()

  const rows: Record<string, string>[] = parse(readFileSync(file('lexicon.csv')), {
    bom: true,
    columns: true,
  })
  expect(rows).toHaveLength(60)
  const status = 'Status (Proto)'
  expect(rows.slice(0, 4)).toMatchObject([
    {
      Proto: truth[0],
      [status]: 'accepted',
      Origin: 'model: Model 1 (urform, quick)',
      Notes: "'=a regular set",
    },
    { Proto: '*kʷama', [status]: 'accepted', Origin: 'typed' },
    { Proto: '', [status]: 'deferred' },
    { Proto: '', [status]: 'unreviewed', 'Unreviewed proposal': truth[3] },
  ])
})
