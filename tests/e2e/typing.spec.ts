import { expect, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { profileOf } from '../../src/main/project/profiles.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { openMore } from './support/lexicon.ts'
import { toySets } from '../support/family.ts'
import {
  cell,
  keys,
  launchSlow,
  quit,
  reviewAll,
  storedSets,
  toyProject,
  untilIdle,
} from './support/typing.ts'

const truth = toySets(30).map(({ proto }) => proto.join(''))

test('in Review, letters go to the note or form that they were typed for, and decide nothing', async () => {
  const project = toyProject(30, 8)
  const running = await launchSlow(project)
  const { page } = running
  await reviewAll(page)
  const shows = (gloss: string) =>
    expect(page.getByRole('heading', { level: 1, name: `‘${gloss}’` })).toBeVisible()

  await keys(page, 'nFirst point. ')
  await expect(page.getByRole('button', { name: /^Undo: Edit the note/ })).toBeVisible()
  await untilIdle(running)
  await keys(page, 'Second point{Enter}')
  await keys(page, 'anread and dare ŋ{Enter}{ArrowDown}nradar{Backspace}{Enter}{ArrowDown}')

  await shows('meaning 4')
  await keys(page, 'e{Enter}a')
  await shows('meaning 5')
  await keys(page, 'e{End}da')
  await page.getByRole('option', { name: /^meaning 6 / }).click()
  await shows('meaning 6')
  await page.getByRole('button', { name: /^Accept \*/ }).dblclick({ delay: 400 })
  await shows('meaning 7')
  await keys(page, '{ArrowUp}')
  await shows('meaning 6')
  await keys(page, 'rrntwice{Enter}{ArrowUp}e')
  await expect(page.getByLabel('Protoform', { exact: true })).toHaveValue(`${truth[4]}da`)
  await keys(page, '{Escape}')

  await page.getByRole('button', { name: 'Audit the protoforms' }).click()
  await page.getByRole('button', { name: 'Start the audit' }).click()
  await page.getByRole('textbox', { name: 'Note' }).click()
  await keys(page, 'a dread')
  await page.getByRole('button', { name: 'Show what the audit doubts' }).waitFor({ timeout: 90_000 })
  await keys(page, ' radar')
  await quit(running)

  expect(
    (await storedSets(project)).slice(0, 8).map(({ Proto, note, deferred }) => [Proto, note, deferred]),
  ).toEqual([
    [truth[0], 'First point. Second point', false],
    ['', 'read and dare ŋ', false],
    ['', 'rada', false],
    [truth[3], '', false],
    ['', 'a dread radar', false],
    [truth[5], 'twice', false],
    ['', '', false],
    ['', '', false],
  ])
  const stored = Project.open(project)
  expect(
    (await corpusOf(stored, stored.node)).sets[3],
    'a proposal accepted by way of E is never scored',
  ).toMatchObject({
    settled: true,
    gold: null,
  })
  await stored.close()
})

test('in the grid, sets typed one after another each get their row, and closing keeps what is typed', async () => {
  const project = toyProject(6, 3)
  const running = await launchSlow(project)
  const { page, menu } = running
  await cell(page, 5, 'gloss').click()
  await keys(
    page,
    'sun{Tab}{Tab}la{Enter}moon{Tab}{Tab}ma{Tab}{Enter}star{Tab}{Tab}{Tab}{Tab}{Tab}far{Tab}sky{Enter}',
  )
  await keys(page, '{Control+Enter}rain')
  const devtools = await page.context().newCDPSession(page)
  await keys(page, '{Control+Enter}caf')
  await devtools.send('Input.imeSetComposition', { text: '´', selectionStart: 1, selectionEnd: 1 })
  await devtools.send('Input.insertText', { text: 'é' })
  await keys(page, '{Enter}{ArrowUp}{Enter} noir{Enter}')

  await page.getByLabel('Show', { exact: true }).selectOption('withoutProtoform')
  await expect(cell(page, 3, 'gloss')).toHaveText('moon')
  await cell(page, 0, 'Proto').click()
  await keys(page, 'pa{Tab}')
  await expect(page.getByText('4 with a protoform')).toBeVisible()
  await untilIdle(running)
  await keys(page, 'fo{Enter}ti')
  await menu('close')

  await page.getByRole('button', { name: /^family/ }).click()
  await cell(page, 2, 'gloss').click()
  await page.getByLabel('Note on the set').click()
  await keys(page, 'Unfinished')
  await quit(running)

  const sets = await storedSets(project)
  expect(sets.slice(0, 3)).toMatchObject([
    { Proto: 'pa', North: 'fo' },
    { Proto: 'ti' },
    { note: 'Unfinished' },
  ])
  expect(sets.slice(5).map(({ gloss, North, note }) => [gloss, North, note])).toEqual([
    ['sun', 'la', ''],
    ['moon', 'ma', ''],
    ['star', '', 'far'],
    ['sky', '', ''],
    ['rain', '', ''],
    ['café noir', '', ''],
  ])
})

test('in a sorted grid, Enter leads to the row that was next, wherever the typed one has gone', async () => {
  const project = toyProject(6, 6)
  const running = await launchSlow(project)
  const { page } = running
  await page.getByRole('columnheader', { name: 'Gloss' }).click()
  await cell(page, 0, 'gloss').click()
  await keys(page, 'meaning 4b{Tab}')
  await expect(cell(page, 3, 'gloss')).toHaveText('meaning 4b')
  await keys(page, 'pa{Enter}second{Enter}')
  await quit(running)
  expect((await storedSets(project)).slice(0, 2)).toMatchObject([
    { gloss: 'meaning 4b', Proto: 'pa' },
    { gloss: 'second' },
  ])
})

test('the grid takes text again after a dialog, and keeps it when Escape closes the palette', async () => {
  const project = toyProject(6, 0)
  const running = await launchSlow(project)
  const { page } = running
  await cell(page, 0, 'note').click()
  await keys(page, '{Control+r}a{Escape}')
  await expect(page.getByRole('dialog')).toBeHidden()
  await keys(page, 'typed {Control+k}N{Enter}{Escape}ext{Enter}')
  await quit(running)
  expect((await storedSets(project))[0]).toMatchObject({ note: 'typed ŋext' })
})

test('dialogs drop nothing and do nothing unasked, and a double click acts once', async () => {
  const project = toyProject(6, 0)
  const before = await storedSets(project)
  const running = await launchSlow(project)
  const { page } = running
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })

  await keys(page, '{Control+r}')
  await page.getByLabel('Find', { exact: true }).fill('a')
  await button(/^Delete from \d+ forms/).waitFor()
  await keys(page, '{Enter}{Enter}')
  await expect(page.getByLabel('Replace with')).toBeFocused()
  await button('Cancel').click()

  await openMore(page, 'Orthography')
  const addRule = async (language: string, script: string) => {
    await page.getByLabel('Language', { exact: true }).selectOption({ label: language })
    await button('Add a rule').click()
    await keys(page, script)
  }
  await addRule('North', 'f{Tab}ɸ')
  await addRule('South', 'h{Tab}x')
  await button('Apply all').click()
  await expect(page.getByRole('dialog')).toContainText('The profiles of North and South are in use')
  await addRule('West', 'y{Tab}ʉ')
  // Each Escape asks, or takes the question back, and none closes the dialog.
  for (const shown of ['Apply and close', 'Done', 'Apply and close']) {
    await keys(page, '{Escape}')
    await expect(button(shown)).toBeVisible()
  }
  await expect(page.getByRole('dialog')).toContainText('Your rules for West are not applied.')
  await button('Apply and close').click()

  await cell(page, 1, 'gloss').click()
  await button('Delete set').dblclick({ delay: 400 })
  await expect(cell(page, 1, 'gloss')).toHaveText('meaning 3')
  await page.getByLabel(`Select ${before[2].North}`).check()
  await button('Take out of set').click()
  await page.getByRole('tab', { name: /Unassigned/ }).click()
  await page.getByRole('checkbox', { name: new RegExp(before[2].North) }).check()
  await button('Make a set').dblclick()
  await expect(page.getByText('6 sets,')).toBeVisible()
  await quit(running)

  expect(await storedSets(project)).toMatchObject([
    before[0],
    { ...before[2], North: '' },
    ...before.slice(3),
    { North: before[2].North },
  ])
  const stored = Project.open(project)
  expect(await stored.read((sql) => [2, 3, 4].map((language) => profileOf(sql, language)))).toEqual([
    [{ grapheme: 'f', output: 'ɸ' }],
    [{ grapheme: 'h', output: 'x' }],
    [{ grapheme: 'y', output: 'ʉ' }],
  ])
  await stored.close()
})
