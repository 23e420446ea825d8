import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { openMore } from './support/lexicon.ts'
import { look } from './support/look.ts'

const header = 'Gloss\tProto\tEast\tWest\n'
const hand = 'hand\t*lima\tlima\trima\n'

test('a corrected source shows its changes, and imports as one step', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('words.tsv'), `${header}${hand}eye\t*mata\tmata\tmaka\ntwo\t*dua\tlua\trua\n`)
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
  const grid = page.getByRole('grid')

  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await saveAs(file('words.urform'))
  await confirm.click()
  await expect(grid).toContainText('maka')

  writeFileSync(file('words.tsv'), `${header}ear\t\ttalina\ttarina\n${hand}eye\t*mata\tmata\tmakka\n`)
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog).toContainText(
    '1 set and 2 forms added · 1 form changed · 1 set kept though the file lacks it',
  )
  await expect(dialog.getByRole('row', { name: /Changed/ })).toContainText('maka→ makka')
  await dialog.getByLabel('Remove what the file no longer has').check()
  await expect(dialog).toContainText('1 set and 3 forms removed')
  await dialog.getByLabel('Remove what the file no longer has').uncheck()
  await expect(dialog).toContainText('1 set kept though the file lacks it')
  await confirm.click()
  await expect(grid).toContainText('makka')
  await expect(grid).toContainText('rua')

  await page.getByRole('button', { name: 'Undo: Import words.tsv' }).click()
  await expect(grid).not.toContainText('talina')
  await expect(grid).not.toContainText('makka')
  await app.close()
})

test('notes that a source has blanked are cleared only on request', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('words.tsv'), 'Gloss\tProto\tEast\tWest\tNotes\nhand\t*lima\tlima\trima\tprivate\n')
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await saveAs(file('words.urform'))
  await confirm.click()
  await expect(page.getByRole('grid')).toContainText('rima')

  writeFileSync(file('words.tsv'), 'Gloss\tProto\tEast\tNotes\nhand\t*lima\tlima {loan}\t\n')
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog).toContainText('The file has no column for West')
  await expect(dialog.getByRole('row', { name: /Kept/ })).toContainText('private')
  await look(page, 'blank notes')
  await dialog.getByLabel('Clear what the file leaves blank (1 note)').check()
  await expect(dialog.getByRole('row', { name: /Cleared/ })).toContainText('private')
  await confirm.click()
  await expect(page.getByText(/Imported words.tsv: .*1 value cleared/)).toBeVisible()
  await expect(page.getByRole('grid')).toContainText('rima')
  await app.close()
})

test('an imported note and corrected segments outlast a cut and paste, and a profile', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(
    file('words.tsv'),
    'Gloss\tProto\tEast\tEast (segments)\nsky\t*lanit\trangi (heard once)\tr an g i\ncloud\t*awan\t\t\n',
  )
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await saveAs(file('words.urform'))
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
  const row = (gloss: string) => page.getByRole('grid').getByRole('row').filter({ hasText: gloss })
  await page.getByRole('gridcell', { name: /rangi/ }).click()
  await page.keyboard.press('ControlOrMeta+x')
  await expect(row('sky')).not.toContainText('rangi')
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ControlOrMeta+v')
  await expect(row('cloud')).toContainText('rangi')

  await openMore(page, 'Orthography')
  await page.getByRole('button', { name: 'Draft from the data' }).click()
  await expect(page.getByText('0 of 1 form would change')).toBeVisible()
  await page.getByLabel('Also replace segments that you or the source gave (1 form)').check()
  await expect(page.getByRole('row', { name: /r an g i/ })).toBeVisible()
  await look(page, 'given segments')
  await app.close()
})

test('pasted cells that cannot be read at first can be given their roles', async () => {
  const { app, page } = await launch({ userData: test.info().outputPath('settings') })
  await app.evaluate(({ clipboard, dialog }) => {
    clipboard.writeText('Mundart\tWort\tKlasse\nEast\tlima\t1\nWest\trima\t1\n')
    Object.assign(dialog, { showOpenDialog: async () => ({ canceled: true, filePaths: [] }) })
  })
  await page.getByRole('button', { name: 'Import a table' }).click()
  await page.getByRole('button', { name: 'Paste cells' }).click()
  await page.getByLabel('Layout').selectOption('long')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no column')
  await page.getByLabel('Role of Mundart').selectOption('languageName')
  await page.getByLabel('Role of Wort').selectOption('form')
  await page.getByLabel('Role of Klasse').selectOption('cognates')
  await expect(page.getByText('1 set · 2 languages · 2 forms')).toBeVisible()
  await app.close()
})

test('an edited export is not replaced unasked, and comes back with its disagreement', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('words.tsv'), `${header}${hand}eye\t*mata\tmata\tmaka\n`)
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
  const bring = async (name: string) => {
    await pickFile(file(name))
    await page.getByRole('button', { name: 'Import', exact: true }).click()
  }
  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await saveAs(file('words.urform'))
  await confirm.click()

  const send = async () => {
    await page.getByRole('button', { name: 'Export', exact: true }).click()
    await dialog.getByRole('radio', { name: /Tab-separated/i }).check()
    await saveAs(file('lexicon.tsv'))
    await page.getByRole('button', { name: 'Export…' }).click()
  }
  await send()
  await expect(page.getByText('Exported to')).toBeVisible()
  await page.keyboard.press('Escape')
  const exported = readFileSync(file('lexicon.tsv'), 'utf8')
  writeFileSync(file('lexicon.tsv'), exported.replace('maka', 'mako'))
  writeFileSync(file('colleague.tsv'), exported.replace('maka', 'maku'))

  const asked = await app.evaluateHandle(({ dialog }) => {
    const messages: string[] = []
    const showMessageBox = async (_: unknown, { message }: { message: string }) => {
      messages.push(message)
      return { response: 0 }
    }
    Object.assign(dialog, { showMessageBox })
    return messages
  })
  await send()
  await expect
    .poll(() => asked.jsonValue())
    .toEqual(['lexicon.tsv has edits that the project has not taken in.'])
  await page.keyboard.press('Escape')

  await bring('lexicon.tsv')
  await expect(dialog.getByLabel('Remove what the file no longer has')).toBeVisible()
  await confirm.click()
  await expect(page.getByRole('grid')).toContainText('mako')
  await bring('colleague.tsv')
  await expect(dialog).toContainText('both changed 1 value. Yours stays, and the file’s waits')
  await app.close()
})

test('a wordlist is asked about, put right, remembered, and read again when it changes', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  const rows = ['Gloss;Maori;Tahitian;Misc', 'five;rima;pae;old', 'year;tau;matahití;', 'total;2;2;']
  const save = () => writeFileSync(file('list.csv'), rows.join('\r\n'), 'latin1')
  save()
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true })
  await pickFile(file('list.csv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await expect(dialog.getByRole('alert')).toContainText('not UTF-8')
  await dialog.getByLabel('Encoding').selectOption('windows-1252')
  await dialog.getByLabel('Last row of data').fill('3')
  await page.keyboard.press('Enter')
  await dialog.getByLabel('Role of Misc').selectOption('note')
  await expect(dialog).toContainText('2 sets · 2 languages · 4 forms')
  await expect(confirm).toBeDisabled()
  await dialog.getByRole('button', { name: /Cells of Maori/ }).click()
  await look(page, 'a question')
  await dialog.getByRole('button', { name: 'Meanings' }).click()
  await saveAs(file('list.urform'))
  await confirm.click()
  await expect(page.getByText('Imported 4 forms from list.csv')).toBeVisible()

  await pickFile(file('list.csv'))
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog).toContainText('Read as list.csv was before')
  await expect(dialog).toContainText('Nothing changes')
  rows.splice(3, 0, 'eye;mata;mata;')
  save()
  await confirm.click()
  await expect(dialog).toContainText('The file was saved again')
  await expect(dialog).toContainText('2 forms added')
  await confirm.click()
  await expect(page.getByText('Imported list.csv: 2 forms added')).toBeVisible()
  await app.close()
})
