import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type Page } from '@playwright/test'
import { launch, type RunningApp } from './support/launch.ts'

const table = [
  'ID\tGloss\tProto\tWest\tEast\tNotes',
  '1\tnight\t*nokte\tnotte\t\tin all dialects',
  '2\tevening\t\t\tnoapte\tperhaps the same word',
  '3\tmilk\t*lakte\tlatte\tlapte\t',
  '4\ttooth\t*dente\tdẽtʰe\tdin\u200Bte\t',
].join('\n')

let running: RunningApp
let page: Page
let folder: string

async function start(args: string[] = []) {
  running = await launch({ userData: join(folder, 'settings'), args })
  page = running.page
}

async function importTable() {
  writeFileSync(join(folder, 'sets.tsv'), table)
  await running.pickFile(join(folder, 'sets.tsv'))
  await running.saveAs(join(folder, 'sets.urform'))
  await page.evaluate(async () => {
    const { urform } = window as unknown as {
      urform: { request(name: string, argument?: unknown): Promise<unknown> }
    }
    await urform.request('import.choose', 'file')
    await urform.request('import.commit', { options: { proto: 'Proto' } })
  })
  await expect(cell('night')).toBeVisible()
}

const cell = (name: string) => page.getByRole('gridcell', { name, exact: true })
const button = (name: string) => page.getByRole('button', { name, exact: true })

async function press(...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}

/** Chooses from the menu bar, whose shortcuts a simulated key does not reach. */
function fromMenu(command: string) {
  return running.app.evaluate(
    ({ Menu }, id) => Menu.getApplicationMenu()?.getMenuItemById(id)?.click(),
    command,
  )
}

function expectRows(...expected: string[]) {
  const read = () =>
    page
      .getByRole('rowgroup')
      .getByRole('row')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => cell.textContent.trim()).join('|')),
      )
  return expect.poll(read).toEqual(expected)
}

const [night, evening, milk, tooth] = table
  .split('\n')
  .slice(1)
  .map((row) => row.replaceAll('\t', '|')) as [string, string, string, string]

test.beforeEach(async () => {
  folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  await start()
})
test.afterEach(() => running.app.close())

test('a merge is undone and redone after a restart', async () => {
  const merged = '1|night; evening|*nokte|notte|noapte|in all dialects\nperhaps the same word'
  await importTable()
  await cell('night').click()
  await press('Shift+ArrowDown')
  await button('Merge sets').click()
  await expectRows(merged, milk, tooth)

  await running.app.close()
  await start([join(folder, 'sets.urform')])
  await expectRows(merged, milk, tooth)
  await cell('milk').click()
  await fromMenu('undo')
  await expectRows(night, evening, milk, tooth)
  await expect(page.getByRole('gridcell', { selected: true })).toHaveText('milk')

  await page.getByRole('tab', { name: 'History' }).click()
  await page.getByRole('listitem').getByRole('button', { name: 'Merge ‘evening’ into ‘night’' }).click()
  await expectRows(merged, milk, tooth)
})

test('an empty project is filled from the keyboard, with X-SAMPA, an input method and the clipboard', async () => {
  await running.saveAs(join(folder, 'new.urform'))
  await fromMenu('new')
  await button('Add languages…').click()
  for (const name of ['Proto', 'West']) {
    await page.keyboard.type(name)
    await press('Enter')
    await expect(page.getByLabel('New language')).toHaveValue('')
  }
  await page.getByLabel('Reconstruct Proto').check()
  await button('Done').click()
  await button('Add the first set').click()
  await expect(page.getByRole('textbox', { name: 'Gloss of set 1' })).toBeFocused()

  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'ye', selectionStart: 2, selectionEnd: 2 })
  await input.send('Input.insertText', { text: '夜' })
  await press('Tab')
  await page.keyboard.type('**nok')
  await press('Tab')
  await page.keyboard.type('no')
  await press('ControlOrMeta+k')
  await page.keyboard.type('t_S_h')
  await press('Enter')
  await page.getByRole('toolbar', { name: 'Vowels' }).getByRole('button', { name: 'ə' }).click()
  await press('Enter')
  await button('Close the palette').click()
  await expectRows('1|夜|*nok|not͡ʃʰə|')

  await press('ArrowUp', 'Shift+ArrowRight', 'Shift+ArrowRight', 'ControlOrMeta+c')
  const clipboard = () => running.app.evaluate(({ clipboard }) => clipboard.readText())
  await expect.poll(clipboard).toBe('夜\t**nok\tnot͡ʃʰə')
  await running.setClipboard('one\tun\t=uno\r\n"two\tboth"\t\tdue\r\n')
  await press('ControlOrMeta+v')
  await expectRows('1|one|*un|=uno|', '2|two\tboth||due|')

  await press('ControlOrMeta+a', 'Delete')
  await expectRows('1||||', '2||||')
  await fromMenu('undo')
  await fromMenu('undo')
  await expectRows('1|夜|*nok|not͡ʃʰə|')
})

test('forms are found, replaced, annotated and moved, and a problem leads to its cell', async () => {
  await importTable()
  await page.getByRole('searchbox', { name: 'Search' }).fill('dete')
  await expectRows(tooth)
  await page.getByLabel('How to match').selectOption('exact')
  await button('Show all sets').click()

  await page.getByRole('tab', { name: 'Problems' }).click()
  await page.getByRole('button', { name: 'U+200B' }).click()
  await expect(page.getByRole('textbox', { name: 'East of 4 ‘tooth’' })).toBeFocused()
  await page.keyboard.type('dinte')
  await press('Enter', 'ArrowLeft')
  await expect(page.getByText('No problems found')).toBeVisible()

  await button('Replace').click()
  await page.getByLabel('Find', { exact: true }).fill('t')
  await page.getByLabel('Replace with').fill('d')
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('ladde')
  await button('Replace in 2 forms').click()

  await cell('evening').click()
  await page.getByRole('tab', { name: 'Set', exact: true }).click()
  await page.getByRole('button', { name: 'East noapte' }).click()
  await page.getByLabel('Concept').fill('dusk')
  await page.getByLabel('Judged by', { exact: true }).fill('Lee1999')
  await page.getByLabel('Source', { exact: true }).fill('Field notes 2: 41')
  await page.getByLabel('Doubtful', { exact: true }).check()
  await page.getByLabel('Select noapte').check()
  await button('Move to…').click()
  await page.keyboard.type('night')
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(1)
  await press('Enter')
  await expectRows(
    '1|night|*nokte|nodde|noapte?|in all dialects',
    '2|evening||||perhaps the same word',
    '3|milk|*lakte|ladde|lapte|',
    '4|tooth|*dente|dẽtʰe|dinte|',
  )
  await cell('night').click()
  await page.getByRole('button', { name: 'East noapte' }).click()
  await expect(page.getByLabel('Source', { exact: true })).toHaveValue('Field notes 2')
  await expect(page.getByLabel('Pages: source')).toHaveValue('41')
  await expect(page.getByLabel('Concept')).toHaveValue('dusk')
  await expect(page.getByLabel('Judged by', { exact: true })).toHaveValue('Lee1999')
  await expect(page.getByText('Put in this set by hand')).toBeVisible()

  const segment = (name: string) =>
    page.getByRole('group', { name: 'Cognate part' }).getByRole('button', { name })
  const inBold = page.getByRole('gridcell').locator('.cognate')
  await segment('o').click()
  await expect(inBold).toHaveText(['n', 'apte'])
  await press('ArrowRight', 'Space')
  await expect(inBold).toHaveText(['n', 'pte'])
  await segment('o').dragTo(segment('p'))
  await expect(inBold).toHaveText(['oap'])
  await press('0')
  await expect(inBold).toHaveCount(0)
})
