import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { reflexOf, roots } from '../finds/family.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const entry = (headword: string, gloss: string) =>
  `<entry id="${headword}"><lexical-unit><form lang="xx"><text>${headword}</text></form></lexical-unit>` +
  `<sense><gloss lang="en"><text>${gloss}</text></gloss></sense></entry>`

test('a word with a shifted meaning is found in a dictionary, and goes back with its etymology', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  const rows = roots.map((root, at) => [
    ['sun', 'hand'][at] ?? `meaning ${at}`,
    `*${root.join('')}`,
    ...['North', 'South', 'West'].map((name) =>
      name === 'West' && at < 2 ? '' : reflexOf(root, name).join(''),
    ),
  ])
  writeFileSync(
    file('words.tsv'),
    [['Gloss', 'Proto', 'North', 'South', 'West'], ...rows].map((row) => row.join('\t')).join('\n'),
  )
  writeFileSync(
    file('field.lift'),
    `<lift version="0.13">${entry('badyʔi', 'day')}${entry('limaŋə', 'kettle')}${entry('wowo', 'sun')}</lift>`,
  )
  const { app, page, pickFile, saveAs, menu } = await launch({ userData: file('settings') })
  try {
    const dialog = page.getByRole('dialog')
    const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
    await pickFile(file('words.tsv'))
    await page.getByRole('button', { name: 'Import a table' }).click()
    await saveAs(file('words.urform'))
    await confirm.click()
    await page.getByRole('button', { name: 'Dictionaries' }).click()
    await pickFile(file('field.lift'))
    await page.getByRole('button', { name: 'Add a dictionary' }).click()
    await dialog.getByLabel('Language', { exact: true }).fill('West')
    await page.keyboard.press('Tab')
    await expect(dialog).toContainText('3 entries of West')
    await confirm.click()
    await expect(dialog).toBeHidden()

    await page.getByLabel('Search the forms').fill('kettle')
    await expect(page.getByRole('complementary', { name: 'The chosen form' })).toContainText('kettle')
    await page.getByRole('button', { name: 'Find its set' }).click()
    const list = page.getByRole('listbox', { name: 'Finds' })
    const finds = list.getByRole('option')
    await expect(list).toBeFocused()
    await expect(finds.first()).toContainText(/limaŋə.*kettle.*hand/)
    await page.keyboard.press('n')

    await page.getByRole('button', { name: 'Search the whole project' }).click()
    await expect(finds).toHaveText([/West.*badyʔi.*‘day’.*\*patuki.*‘sun’.*likely/])
    await expect(page.getByRole('complementary', { name: 'Reasons' })).toContainText(
      /b for \S+( p)?, as in \d+ other sets/,
    )
    await look(page, 'finds')
    await page.keyboard.press('Enter')
    await expect(page.getByText('Nothing beyond chance')).toBeVisible()
    await menu('undo')
    await expect(list).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(page.getByText('Nothing beyond chance')).toBeVisible()

    await page.getByRole('button', { name: 'Go to Lexicon' }).click()
    await page.getByRole('button', { name: 'Export as LIFT' }).click()
    await saveAs(file('west.lift'))
    await dialog.getByRole('button', { name: 'Export…' }).click()
    await expect(dialog).toContainText('With an etymology: 79.')
    const entries = readFileSync(file('west.lift'), 'utf8').split('</entry>')
    const found = entries.find((text) => text.includes('badyʔi'))
    expect(found).toMatch(/<etymology.*\*patuki.*<\/etymology>/s)
    expect(found).toMatch(/<sense.*<text>day<\/text>.*<\/sense>/s)
    expect(entries.find((text) => text.includes('kettle'))).not.toContain('<etymology')
  } finally {
    await app.close()
  }
})
