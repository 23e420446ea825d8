import { expect, test } from '@playwright/test'
import { applyProfile } from '../../src/main/project/profiles.ts'
import { Project } from '../../src/main/project/project.ts'
import { cell, keys, launchSlow, quit, reviewAll, storedSets, toyProject } from './support/typing.ts'

test('a pasted block keeps its rows, and a form that is cut or displaced keeps its note', async () => {
  const table =
    'Gloss\tProto\tNorth\tSouth\tWest\none\t\tmada (old)\tnono (rare)\t\ntwo\t\t\t\tsi\nthree\t\t\t\tsu\n'
  const project = toyProject(3, 0, table)
  const running = await launchSlow(project)
  const { page } = running

  await running.setClipboard('cf. "tusk"\r\n"two\nlines"\r\nlast\r\n')
  await cell(page, 0, 'note').click()
  await keys(page, '{ControlOrMeta+v}')
  await expect(cell(page, 2, 'note')).toHaveText('last')

  await cell(page, 0, 'North').click()
  await keys(page, '{ControlOrMeta+x}')
  await expect(cell(page, 0, 'North')).toHaveText('')
  await keys(page, '{ArrowRight}{ControlOrMeta+v}')
  await expect(page.getByText('nono is now under Unassigned')).toBeVisible()
  await page.getByPlaceholder('Another form').fill('aa; bb')
  await keys(page, '{Enter}')
  await expect(cell(page, 0, 'South')).toContainText('bb')
  await quit(running)

  expect((await storedSets(project)).map(({ South, note }) => [South, note])).toEqual([
    ['mada; aa; bb', 'cf. "tusk"'],
    ['', 'two\nlines'],
    ['', 'last'],
  ])
  const stored = Project.open(project)
  const notes = `SELECT text || ' ' || note FROM entries WHERE note <> '' ORDER BY id`
  expect(await stored.read((sql) => sql.column(notes))).toEqual(['mada old', 'nono rare'])
  await stored.close()
})

test('cutting, copying and pasting in quick succession happen in their order', async () => {
  const table = 'Gloss\tProto\tNorth\tSouth\tWest\none\t\tmada\tnono\t\ntwo\t\t\t\tsi\nthree\t\t\t\tsu\n'
  const project = toyProject(3, 0, table)
  const running = await launchSlow(project)
  const { page } = running
  await running.setClipboard('earlier')
  await cell(page, 0, 'North').click()
  await keys(page, 'pulu{Enter}{ArrowUp}{ControlOrMeta+x}kiri{Enter}{ControlOrMeta+v}')
  await keys(page, '{ArrowUp}{ArrowRight}{ControlOrMeta+c}{ArrowDown}{ControlOrMeta+v}')
  await quit(running)
  expect((await storedSets(project)).slice(0, 2)).toMatchObject([
    { North: 'kiri', South: 'nono' },
    { North: 'pulu', South: 'nono' },
  ])
})

test('Review reads a typed protoform as the grid does', async () => {
  const project = toyProject(30, 8)
  const stored = Project.open(project)
  await stored.write('Profile', (sql) => applyProfile(sql, 1, [{ grapheme: 'qu', output: 'kʷ' }]))
  await stored.close()
  const running = await launchSlow(project)
  const { page } = running
  await reviewAll(page)

  await keys(page, 'e')
  const [line, reading] = [
    page.getByLabel('Protoform', { exact: true }),
    page.getByLabel('Segments', { exact: true }),
  ]
  await line.fill('?')
  await expect(page.getByRole('button', { name: 'Accept this form' })).toBeDisabled()
  await line.fill("ad retro; quom? 'when'")
  await expect(reading).toHaveText('a · d · _ · r · e · t · r · o; kʷ · o · m ‘when’ doubtful')
  await keys(page, '{Enter}')
  await expect(page.getByRole('heading', { level: 1, name: '‘meaning 2’' })).toBeVisible()
  await quit(running)
  expect((await storedSets(project))[0]!.Proto).toBe('ad retro; quom')
})
