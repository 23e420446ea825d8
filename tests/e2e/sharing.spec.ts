import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, type Locator, type Page, test } from '@playwright/test'
import { launch, type RunningApp } from './support/launch.ts'
import { look } from './support/look.ts'

let running: RunningApp
let page: Page

const file = (name: string) => test.info().outputPath(name)
const button = (name: string) => page.getByRole('button', { name, exact: true })
const cell = (name: string) => page.getByRole('gridcell', { name, exact: true })
const dialog = () => page.getByRole('dialog')
const table = 'Gloss\tProto\tNorth\tNotes\nnight\t*nokte\tnottex\tcheckThis\neight\t*okto\totto\t\n'

async function save(name: string, label = 'Export…') {
  await running.saveAs(file(name))
  await button(label).click()
}

test.beforeEach(async () => {
  mkdirSync(file('settings'), { recursive: true })
  writeFileSync(file('source.tsv'), table)
  running = await launch({ userData: file('settings') })
  page = running.page
  await running.pickFile(file('source.tsv'))
  await running.menu('import')
  await running.saveAs(file('family.urform'))
  await dialog()
    .getByRole('button', { name: /^(Import|Create)/ })
    .click()
  await expect(cell('otto')).toBeVisible()
  await expect(dialog()).toBeHidden()
})
test.afterEach(() => running.app.close())

test('a yes to "Replace?" replaces only the file that was asked about', async () => {
  for (const name of ['mine.tsv', 'thesis.tsv']) writeFileSync(file(name), 'years of work')
  mkdirSync(file('theirs'))
  writeFileSync(file('theirs/forms.csv'), 'years of work')
  await button('Export').click()
  for (const [name, cause] of Object.entries({
    'source.tsv': 'the project was imported from it',
    'family.urform': "a project's name",
    thesis: 'already exists',
    'table.xlsx': 'disagree',
  })) {
    await save(name)
    await expect(dialog().getByRole('alert')).toContainText(cause)
  }
  await save('mine.tsv')
  await expect(dialog().getByRole('status')).toContainText('mine.tsv')
  await page.getByLabel('CLDF').check()
  await save('theirs')
  await expect(dialog().getByRole('alert')).toContainText(/did not write\. Choose another name\.$/)
  expect(
    ['source.tsv', 'thesis.tsv', 'theirs/forms.csv', 'mine.tsv'].map((name) =>
      readFileSync(file(name), 'utf8'),
    ),
  ).toEqual([table, 'years of work', 'years of work', expect.stringContaining('checkThis')])
})

test('the book follows its settings, has notes only when asked, and gives up a set or a table', async () => {
  const pages = page.getByRole('region', { name: 'Pages' })
  const wait = { timeout: 60_000 }
  async function copied(opener: Locator, manner: string) {
    await running.setClipboard('')
    await opener.click()
    await page.getByRole('menuitem', { name: manner }).click()
    const read = () => running.app.evaluate(({ clipboard }) => [clipboard.readText(), clipboard.readHTML()])
    await expect.poll(async () => (await read())[0], wait).not.toBe('')
    return read()
  }

  await cell('otto').click()
  const [text, html] = await copied(button('Copy…'), 'for Word')
  expect(text).toMatch(/^\*okto ‘eight’\s+North\sotto$/)
  expect(html).toContain('<b>*okto</b>')

  await button('Export').click()
  await look(page, 'export')
  await button('Go to Publish').click()
  await page.getByLabel('Title', { exact: true }).fill('<b>Night</b>')
  await expect(pages).toContainText('<b>Night</b>', wait)
  await look(page, 'publish')
  const [latex] = await copied(button('Copy The consonants of Proto'), 'as LaTeX')
  expect(latex).toContain('\\toprule')

  await page.getByText('In each entry').click()
  await expect(page.getByLabel('Working notes')).not.toBeChecked()
  await page.getByLabel('Working notes').check()
  await save('book.html', 'Web page…')
  await expect(page.getByText('book.html')).toBeVisible(wait)
  expect(readFileSync(file('book.html'), 'utf8')).toMatch(/&lt;b&gt;Night.*checkThis/s)
})

test('a copy to share lacks the history and the notes, and opens', async () => {
  await cell('nottex').dblclick()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.type('notta')
  await page.keyboard.press('Enter')
  await expect(cell('notta')).toBeVisible()
  await running.menu('copy')
  await page.getByLabel('Leave out my notes').check()
  await save('shared', 'Save the copy…')
  await expect(dialog().getByRole('status')).toContainText('shared.urform')
  await look(page, 'copy')
  expect(readFileSync(file('shared.urform'), 'latin1')).not.toMatch(/nottex|checkThis/)
  await button('Done').click()

  await running.pickFile(file('shared.urform'))
  await running.menu('open')
  await expect(page).toHaveTitle(/^shared/)
  await expect(cell('notta')).toBeVisible()
  await expect(button('Undo')).toBeDisabled()
})
