import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { urform } from '../cli/support.ts'
import { toySets, toyTable } from '../support/family.ts'
import { launch } from './support/launch.ts'

test('without training: confidence, correspondences, a tried form, bulk accept, predictions and the audit', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  const truth = toySets(80)
  const [slipped, lacking] = [truth[40]!, truth[50]!]
  const table = toyTable(80, { blank: (index) => index < 5 })
    .replace(`meaning 41\t${slipped.proto.join('')}`, `meaning 41\t${slipped.proto.toReversed().join('')}`)
    .replace(`\t${lacking.reflexes[2]!.join('')}\n`, '\t\n')
  writeFileSync(file('family.tsv'), table)
  expect(urform('import', file('family.tsv'), file('family.urform'), '--proto', 'Proto').status).toBe(0)

  const { app, page, saveAs } = await launch({ userData: file('settings'), args: [file('family.urform')] })
  await page.getByRole('tab', { name: 'Review' }).click()
  await page.getByLabel('Search the queue').fill('meaning 1')
  await expect(page.getByRole('heading', { name: '‘meaning 1’' })).toBeVisible()
  await expect(page.getByText(/was right in \d+ of the \d+ held-out sets/)).toBeVisible()

  await page
    .getByRole('row', { name: /^North/ })
    .getByRole('rowheader')
    .getByText('f', { exact: true })
    .click()
  await expect(page.getByRole('region', { name: 'Correspondence' })).toContainText(
    /\*p > f.*in North, \d+ of\s+\d+ other sets/,
  )

  await page.keyboard.press('e')
  await page.getByLabel('Protoform', { exact: true }).fill('qita')
  await page.keyboard.press('Shift+Enter')
  await expect(page.getByRole('columnheader', { name: /qita/ })).toContainText(
    /tried.*derives 0 of 3.*new: q/,
  )

  await page.getByLabel('Search the queue').fill('')
  await expect(page.getByRole('listbox', { name: 'Queue' }).getByRole('option')).toHaveCount(5)
  const queued = page.getByRole('listbox', { name: 'Queue' }).getByRole('option')
  await page.getByRole('tab', { name: 'Lexicon' }).click()
  await page.getByRole('button', { name: 'Languages' }).click()
  await page.getByLabel('Reconstruct North').click()
  await page.getByRole('button', { name: 'Done' }).click()
  await page.getByRole('tab', { name: 'Review' }).click()
  await expect(queued).toHaveCount(0)
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(queued).toHaveCount(5)
  await expect(page.getByText(/was right in \d+ of the \d+ held-out sets/)).toBeVisible()

  await page.getByRole('button', { name: 'Accept many' }).click()
  await page.getByRole('dialog').getByRole('combobox').selectOption('0.5')
  await page.getByRole('button', { name: 'Accept 5 protoforms' }).click()
  await expect(page.getByText('80 sets, 80 with a protoform')).toBeVisible()
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(page.getByText('80 sets, 75 with a protoform')).toBeVisible()

  await page.getByLabel('Which sets').selectOption('all')
  await expect(page.getByRole('option', { name: /meaning 10 / })).toBeVisible()
  await saveAs(file('field.csv'))
  await page.getByRole('button', { name: 'Predict missing reflexes' }).click()
  await page.getByRole('button', { name: 'Predict', exact: true }).click()
  await expect(page.getByRole('row', { name: /^meaning 51/ })).toContainText(lacking.reflexes[2]!.join(''))
  await page.getByLabel('Format').selectOption('predictions')
  await page.getByRole('button', { name: 'Save the questionnaire' }).click()
  await expect(page.getByText('Saved to')).toBeVisible()
  await page.getByRole('button', { name: 'Done' }).click()
  expect(readFileSync(file('field.csv'), 'utf8')).toContain(
    `West,meaning 51,${lacking.reflexes[2]!.join('')},`,
  )

  await page.getByRole('button', { name: 'Audit the protoforms' }).click()
  await page.getByRole('button', { name: 'Start the audit' }).click()
  await expect(page.getByRole('heading', { name: '‘meaning 41’' })).toBeVisible()
  await expect(page.getByText('Judged by a model that did not see this set')).toBeVisible()
  await app.close()
})

test('wide predicted segments widen their column, and do not run into each other', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  const rows = toySets(20).map(({ gloss, proto }, index) => {
    const word = proto.join('')
    return index === 0 ? [gloss, '', 'eeeeeeee', word] : [gloss, word, word.replace(/./g, '$&ʷʲʰˤː'), word]
  })
  writeFileSync(
    file('wide.tsv'),
    [['Gloss', 'Proto', 'North', 'South'], ...rows].map((row) => row.join('\t')).join('\n'),
  )
  expect(urform('import', file('wide.tsv'), file('wide.urform'), '--proto', 'Proto').status).toBe(0)

  const { app, page } = await launch({ userData: file('settings'), args: [file('wide.urform')] })
  await page.getByRole('tab', { name: 'Review' }).click()
  await expect(page.getByRole('columnheader').nth(1)).toContainText('derives')
  const overflows = await page
    .locator('.slot')
    .evaluateAll((slots) => slots.map((slot) => slot.scrollWidth - slot.clientWidth))
  expect(Math.max(...overflows)).toBe(0)
  // Hinted, a tilde looks like a macron.
  await expect(page.locator('.slot').first()).toHaveCSS('text-rendering', 'geometricprecision')
  await app.close()
})
