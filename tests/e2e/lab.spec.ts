import { mkdirSync, readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'
import { launch } from './support/launch.ts'

test('runs are queued, compared, exported and followed to their sets', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  await (await Project.create(file('Toy.urform'), (made) => projectOf(toyTable(60), made))).close()
  const { app, page, saveAs } = await launch({ userData: file('settings'), args: [file('Toy.urform')] })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  try {
    await page.getByRole('tab', { name: 'Models' }).click()
    await page.getByRole('tab', { name: 'Lab' }).click()
    await page.getByLabel('System', { exact: true }).selectOption('correspondence')
    await page.getByLabel('Seeds').fill('2')
    await button('Queue 2 runs').click()
    const scores = page.getByRole('table', { name: 'Scores' })
    await expect(scores).toContainText('2 runs on 6 sets')
    await page.getByLabel('Reflexes by language').check()
    await expect(scores).toContainText('Reflex prediction: North')

    await button('Count the sets').click()
    await expect(page.getByRole('dialog')).toContainText('In every daughter: 60')
    await page.keyboard.press('Escape')

    await page.getByRole('combobox', { name: 'Scores' }).selectOption('First 1, 5 and 10')
    await expect(scores).toContainText('NED10')
    await button('Equivalences…').click()
    await button('+ Loss of h').click()
    await expect(page.getByRole('list', { name: 'Stated equivalences' })).toContainText('h > ∅')
    await page.keyboard.press('Escape')
    await expect(scores).toContainText('revised')

    await saveAs(file('table.tex'))
    await button('Export as LaTeX…').click()
    await expect(page.getByText(/Wrote .*table\.tex/)).toBeVisible()
    expect(readFileSync(file('table.tex'), 'utf8')).toContain('correspondence, quick & 2 &')

    await page.getByRole('tab', { name: 'Runs' }).click()
    await button('Run 1').click()
    const set = page.getByRole('table', { name: 'Sets' }).getByRole('button').first()
    const code = await set.innerText()
    await set.click()
    await expect(page.getByRole('heading', { name: `‘meaning ${code.slice(1)}’` })).toBeVisible()
  } finally {
    await app.close()
  }
})

test('a model’s report names the dev and test sets that it leaves out', async () => {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  const table = toyTable(30, { part: (index) => (index < 1 ? 'dev' : index < 7 ? 'test' : 'train') })
  await (await Project.create(file('Toy.urform'), (made) => projectOf(table, made))).close()
  const { app, page } = await launch({ userData: file('settings'), args: [file('Toy.urform')] })
  try {
    await page.getByRole('tab', { name: 'Review' }).click()
    await page.getByRole('tab', { name: 'Models' }).click()
    await expect(page.getByText('Learned Proto from 23 sets')).toContainText(
      'The project keeps 1 dev set and 6 test sets out of training.',
    )
    await expect(page.getByText('This model counts correspondences')).not.toContainText('all your protoforms')
  } finally {
    await app.close()
  }
})
