import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, type Page, test } from '@playwright/test'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { Project } from '../../src/main/project/project.ts'
import { markOpen } from '../support/marker.ts'
import { projectOf } from '../support/projects.ts'
import { launch, type RunningApp } from './support/launch.ts'
import { look } from './support/look.ts'
import { cell, keys, quit } from './support/typing.ts'

const table = [
  'Gloss\tProto\tNorth\tSouth\tWest',
  'one\tpata\tfata\tpada\tpata',
  'two\tpiti\tfiti\tpidi\tpiti',
  'three\tapu\tafu\tapu\tapu',
].join('\n')

let running: RunningApp
let page: Page

const file = (name: string) => test.info().outputPath(name)
const dialog = () => page.getByRole('dialog')
const button = (name: string) => page.getByRole('button', { name, exact: true })
const inDialog = (name: string) => dialog().getByRole('button', { name, exact: true })
const side = (author: string) => dialog().getByRole('group', { name: author })
const laws = () => page.getByRole('textbox', { name: 'Sound laws of' })

async function make(name: string, content = table) {
  mkdirSync(file(''), { recursive: true })
  await (await Project.create(file(name), (made) => projectOf(content, made))).close()
}

async function start(person: string) {
  running = await launch({ userData: file(person), args: [file(`${person}.urform`)] })
  page = running.page
  await cell(page, 0, 'gloss').waitFor()
}

async function retype(row: number, column: string, text: string) {
  await cell(page, row, column).click()
  await keys(page, `${text}{Enter}`)
  await expect(cell(page, row, column)).toHaveText(text)
}

async function choose(name: string) {
  await running.pickFile(file(name))
  await running.menu('merge')
}

async function openLaws() {
  await page.getByRole('tab', { name: 'Correspondences' }).click()
  await page.getByRole('tab', { name: 'Sound laws' }).click()
}

test.afterEach(() => running.app.close())

test('two people merge a copy, settle a disagreement, and find it all after a restart', async () => {
  await make('ana.urform')
  copyFileSync(file('ana.urform'), file('ben.urform'))

  // Ben gives his name only after his work is done.
  await start('ben')
  await retype(0, 'North', 'fatta')
  await retype(1, 'note', 'A loan from South')
  await retype(2, 'note', 'Check the vowel')
  await openLaws()
  await laws().fill('p > f')
  await button('Apply').click()
  await expect(button('Apply')).toBeDisabled()
  await running.menu('copy')
  await page.getByLabel('Your name').fill('Ben')
  await running.saveAs(file('from Ben.urform'))
  await button('Save the copy…').click()
  await expect(dialog().getByRole('status')).toContainText('from Ben.urform')
  await quit(running)

  await start('ana')
  await retype(0, 'North', 'fada')
  await retype(1, 'note', 'A loan from West')
  await button('Give your name…').click()
  await look(page, 'name')
  await keys(page, 'Ana{Enter}')
  await expect(button('Give your name…')).toBeHidden()
  await openLaws()
  await choose('from Ben.urform')
  await expect(dialog()).toContainText('4 steps by Ben')
  await expect(dialog()).toContainText('2 disagreements will wait')
  await look(page, 'preview')
  await inDialog('Merge').click()
  await inDialog('Undo').click()
  await expect(page.getByRole('contentinfo')).toContainText('Undone: Merge from Ben.urform')
  await expect(laws()).toHaveValue('')

  await running.drop(file('from Ben.urform'))
  await expect(inDialog('Open it instead')).toBeVisible()
  await inDialog('Merge').click()
  await expect(inDialog('Settle them…')).toBeFocused()
  await look(page, 'merged')
  await keys(page, '{Enter}')
  await expect(dialog().getByRole('listbox')).toBeFocused()
  await dialog().getByRole('option', { name: 'North' }).click()
  await expect(side('Ana (you)')).toContainText(/In force.*fada/)
  await expect(side('Ben')).toContainText('fatta')
  await expect(side('Ben').locator('mark')).toHaveText('tt')
  await look(page, 'queue')
  await keys(page, '1')
  await expect(dialog().getByRole('option', { name: 'North' })).toBeHidden()
  await keys(page, '{ControlOrMeta+z}')
  await expect(side('Ben')).toContainText('fatta')
  await keys(page, '2')
  await expect(side('Ben')).toContainText('A loan from South')
  await keys(page, '{Escape}')
  await expect(laws()).toHaveValue('p > f')
  await quit(running)

  // Open on another computer, the project shows its queue and settles nothing.
  markOpen(file('ana.urform'))
  await start('ana')
  await button('1 disagreement').click()
  await expect(side('Ben').getByRole('button')).toBeDisabled()
  await look(page, 'read-only queue')
  await keys(page, '2{Escape}')
  await button('Open anyway').click()
  await expect(button('Open anyway')).toBeHidden()
  await expect(cell(page, 0, 'North')).toHaveText('fatta')
  await expect(button('Give your name…')).toBeHidden()
  await cell(page, 2, 'gloss').click()
  await expect(page.getByText(/^Last changed by Ben/)).toBeVisible()
  await look(page, 'note')
  await button('Review').click()
  await expect(page.getByRole('tabpanel', { name: 'Review' })).toContainText('Last changed by Ben')
  await page.getByRole('tab', { name: 'Lexicon' }).click()
  await page.getByRole('tab', { name: 'History' }).click()
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('button').first()).toContainText(
    /Settle a disagreement.*Ana/,
  )
  await page.getByText('The steps that it brought').click()
  await expect(page.getByRole('list', { name: 'Merged steps' }).getByRole('listitem')).toHaveText([
    /sound laws: North Ben/,
    /note: 3 ‘three’ Ben/,
    /note: 2 ‘two’ Ben/,
    /form: 1 ‘one’, North, fatta Ben/,
  ])
  await look(page, 'history')

  await button('1 disagreement').click()
  await page.getByLabel('Author to side with').selectOption({ label: 'Ben · 1' })
  await inDialog('Take all').click()
  await expect(dialog()).toContainText('No disagreements wait')
  await inDialog('Undo').click()
  await inDialog('Keep both').click()
  await expect(inDialog('Done')).toBeFocused()
  await keys(page, '{Enter}')
  await expect(cell(page, 1, 'note')).toContainText(/West.*South/s)
  await expect(button('1 disagreement')).toBeHidden()
  await choose('from Ben.urform')
  await expect(dialog()).toContainText('This copy changes nothing')
  await expect(inDialog('Merge')).toBeDisabled()
})

test('a bad file is refused, another project is imported, and typed laws outlast a merge', async () => {
  await make('ana.urform')
  await make('other.urform', 'Gloss\tProto\tEast\nfour\tspa\tisba')
  const bytes = readFileSync(file('ana.urform'))
  writeFileSync(file('damaged.urform'), bytes.subarray(0, bytes.length / 2))
  // SQLite keeps the format's number at this place.
  writeFileSync(file('newer.urform'), Buffer.from(bytes).fill(99, 63, 64))
  writeFileSync(file('ben.urform'), bytes)
  const ben = Project.open(file('ben.urform'))
  await setLaws(ben, ben.node, [{ language: 2, text: 'p > f' }])
  await ben.close()

  await start('ana')
  for (const [name, cause] of Object.entries({
    damaged: 'is damaged',
    newer: 'newer',
    ana: 'project itself',
  })) {
    await choose(`${name}.urform`)
    await expect(dialog().getByRole('alert')).toContainText(cause)
    await inDialog('Cancel').click()
  }
  await expect(page.getByRole('button', { name: /^Undo: Import/ })).toBeVisible()

  await choose('other.urform')
  await expect(dialog()).toContainText('not a copy of your project')
  await look(page, 'unrelated')
  await inDialog('Import').click()
  await inDialog('Done').click()
  await expect(page.getByRole('gridcell', { name: 'isba' })).toBeVisible()

  await openLaws()
  await laws().fill('t > d')
  await choose('ben.urform')
  await inDialog('Merge').click()
  await inDialog('Done').click()
  await expect(page.getByText('Applying yours drops these').locator('..')).toContainText('p > f')
  await expect(laws()).toHaveValue('t > d')
  await look(page, 'outdated laws')

  await running.drop(file('ben.urform'))
  await inDialog('Open it instead').click()
  await expect(page).toHaveTitle(/^ben/)
})
