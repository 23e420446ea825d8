import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const form = (lang: string, text: string, name = 'form') =>
  `<${name} lang="${lang}"><text>${text}</text></${name}>`
const entry = (headword: string, english: string, french: string) =>
  `<entry id="${headword}"><lexical-unit>${form('xx', headword)}</lexical-unit><sense>${form('en', english, 'gloss')}${form('fr', french, 'gloss')}</sense></entry>`

test('a dictionary is added and searched, and goes out with an etymology', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('words.tsv'), 'Gloss\tProto\tEast\tWest\nhand\t*lima\tlima\trima\neye\t*mata\t\tmaka\n')
  writeFileSync(
    file('field.lift'),
    `<lift version="0.13">${entry('ika', 'fish', 'poisson')}${entry('mata', 'face', 'visage')}</lift>`,
  )
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await saveAs(file('words.urform'))
  await confirm.click()

  await page.getByRole('button', { name: 'Dictionaries' }).click()
  await pickFile(file('field.lift'))
  await page.getByRole('button', { name: 'Add a dictionary' }).click()
  await dialog.getByRole('button', { name: 'It is East' }).click()
  await expect(dialog.getByLabel('Language', { exact: true })).toHaveValue('East')
  await dialog.getByLabel('Gloss language').selectOption('fr')
  await expect(dialog.getByRole('table', { name: 'The first rows' })).toContainText('visage')
  await expect(dialog).toContainText('2 entries of East')
  await confirm.click()

  const forms = page.getByRole('listbox', { name: 'Forms of East' }).getByRole('option')
  await expect(forms).toHaveText([/ika/, /lima.*hand/, /mata/])
  await page.getByLabel('Search the forms').fill('vis')
  await expect(forms).toHaveText([/mata/])
  await page.getByRole('button', { name: 'Add to a set' }).click()
  await page.keyboard.type('eye\n')
  await expect(forms).toHaveText([/mata.*visage.*‘eye’/])
  await look(page, 'dictionary')

  await page.getByRole('button', { name: 'Export as LIFT' }).click()
  await saveAs(file('east.lift'))
  await dialog.getByRole('button', { name: 'Export…' }).click()
  await expect(dialog).toContainText('Entries: 3. With an etymology: 2.')
  expect(readFileSync(file('east.lift'), 'utf8')).toContain(form('xx', '*mata'))
  await app.close()
})
