import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const subgroups = { Ana: 'West', Bela: 'West', Cora: 'East', Dima: 'East', Ela: 'East' }
const concepts = [...Array<string>(20).fill('12122'), ...Array<string>(10).fill('12345')]
const rows = concepts.flatMap((codes, concept) =>
  Object.entries(subgroups).map(
    ([name, group], at) => `${name}\t${group}\tc${concept}\tka\t${concept + 1}${codes[at]}\n`,
  ),
)

test('a tree comes from a column, a file and the cognates, and goes out again', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('words.tsv'), `DOCULECT\tSUBGROUP\tCONCEPT\tIPA\tCOGID\n${rows.join('')}`)
  writeFileSync(file('given.nwk'), '((ana,Ela,Zulu)Coast,Bela,Cora,Dima);')
  const { app, page, pickFile, saveAs } = await launch({ userData: file('settings') })
  const dialog = page.getByRole('dialog')
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click()
  const tree = page.getByRole('tree', { name: 'Family tree' })

  await pickFile(file('words.tsv'))
  await page.getByRole('button', { name: 'Import a table' }).click()
  await expect(dialog).toContainText('Taken as reconstructed: Proto-language, Proto-West, Proto-East.')
  await dialog.getByLabel('Take the file’s tree').uncheck()
  await expect(dialog).toContainText('5 languages')
  await dialog.getByLabel('Take the file’s tree').check()
  await expect(dialog).toContainText('places 8 of 8 languages')
  await dialog.getByLabel('Proto-language').selectOption('Proto-language')
  await saveAs(file('words.urform'))
  await press('Import')
  await page.getByRole('tab', { name: 'Family' }).click()
  await expect(tree).toContainText('Proto-West')

  await pickFile(file('given.nwk'))
  await press('Import a tree…')
  await expect(dialog.getByRole('alert')).toContainText(
    'line 1, column 11: there is no language named “Zulu”',
  )
  await dialog.getByLabel('Prune').check()
  await expect(dialog).toContainText('Pruned: Zulu.')
  await look(page, 'a tree to import')
  await press('Adopt')
  await expect(tree).toContainText('Coast')
  await expect(tree).not.toContainText('Proto-West')
  await press('Undo: Adopt given.nwk')
  await expect(tree).toContainText('Proto-West')

  await page.getByRole('tab', { name: 'From cognates' }).click()
  await expect(page.getByTitle('Ana and Cora: cognates in 20 of 30 concepts')).toHaveText('67')
  await look(page, 'the inferred tree')
  await page.getByLabel('Root').selectOption('Beside Ela')
  await expect(page.getByText('It is rooted beside Ela')).toBeVisible()
  await press('Adopt this tree…')
  await press('Adopt')
  await expect(tree).toContainText(/Proto-(Ana–Cora|Cora–Ana)/)

  await press('Export')
  await dialog.getByLabel('The tree (Newick)').check()
  await saveAs(file('out.nwk'))
  await press('Export…')
  await expect(dialog).toContainText('Exported to')
  expect(readFileSync(file('out.nwk'), 'utf8')).toContain('(Ana,Cora)')
  await dialog.getByLabel('The cognate matrix').check()
  await saveAs(file('out.nex'))
  await press('Export…')
  await expect(dialog).toContainText('out.nex')
  expect(readFileSync(file('out.nex'), 'utf8')).toContain('NTAX=5 NCHAR=90')
  await app.close()
})
