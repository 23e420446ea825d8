import { writeFileSync } from 'node:fs'
import { expect, type Page, test } from '@playwright/test'
import { toySets, toyTable } from '../support/family.ts'
import { launch } from './support/launch.ts'
import { openMore } from './support/lexicon.ts'
import { look } from './support/look.ts'
import { keys, quit, reviewAll, storedSets, toyProject } from './support/typing.ts'

async function open(project: string) {
  const running = await launch({ userData: test.info().outputPath('settings'), args: [project] })
  running.page.setDefaultTimeout(60_000)
  await running.resize(1280, 720)
  return running
}

const heading = (page: Page, number: number) =>
  page.getByRole('heading', { level: 1, name: `‘meaning ${number}’` })

test('a new form supersedes a published one and replaces a slip, unless K keeps a rival', async () => {
  const project = toyProject(12, 0)
  const published = toySets(12).map(({ proto }) => proto.join(''))
  const running = await open(project)
  const { page } = running
  const enter = (form: string) => keys(page, `e{ControlOrMeta+a}${form}{Enter}`)
  await reviewAll(page)
  await expect(page.getByText(`Accepting a new form supersedes *${published[0]}`)).toBeVisible()
  await keys(page, 'e')
  await expect(page.getByRole('checkbox', { name: 'rival' })).toHaveText('Keep it as a rival')
  await keys(page, '{Escape}')
  await enter('tikk')
  await expect(heading(page, 2)).toBeVisible()
  await keys(page, '{ArrowUp}')
  await expect(page.getByRole('columnheader', { name: new RegExp(published[0]!) })).toContainText(
    'superseded',
  )
  await expect(page.getByText('Accepting a new form replaces *tikk')).toBeVisible()
  await look(page, 'superseded')
  await enter('tika')
  await expect(heading(page, 2)).toBeVisible()
  await keys(page, 'k')
  await expect(page.getByRole('checkbox', { name: 'Keep it as a rival' })).toBeChecked()
  await enter('muma')
  await expect(heading(page, 3)).toBeVisible()
  await expect(page.getByRole('checkbox', { name: 'Keep it as a rival' })).not.toBeChecked()
  await quit(running)
  expect((await storedSets(project)).slice(0, 2).map(({ Proto }) => Proto)).toEqual([
    `tika; ${published[0]} [superseded]`,
    `muma; ${published[1]}`,
  ])
})

test('R twice leaves a protoform as it was, also where the model has other candidates', async () => {
  const project = toyProject(30, 0)
  const before = await storedSets(project)
  const running = await open(project)
  const { page } = running
  await reviewAll(page)
  await keys(page, 'r')
  await expect(page.getByRole('button', { name: /^Reconsider/ })).toBeVisible()
  await keys(page, 'r')
  await expect(page.getByRole('button', { name: /^Undo: Reconsider/ })).toBeVisible()
  await quit(running)
  expect(await storedSets(project)).toEqual(before)
})

test('Accept many warns most where no confidence is known, and Models leads to the whole queue', async () => {
  const { app, page } = await open(toyProject(12, 4))
  await reviewAll(page)
  await expect(page.getByText(/too few protoforms.*: 8\. A test takes 20/)).toBeVisible()
  await page.getByRole('button', { name: 'Accept many' }).click()
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Nothing vouches for 4 of these')
  await look(page, 'accept many')
  await page.getByRole('button', { name: 'Cancel' }).click()
  await page.getByLabel('Search the queue').fill('meaning 12')
  await expect(heading(page, 12)).toBeVisible()

  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('button', { name: 'Review the proposals' }).click()
  await expect(page.getByLabel('Search the queue')).toHaveValue('')
  await expect(page.getByRole('listbox', { name: 'Queue' }).getByRole('option')).toHaveCount(4)
  await app.close()
})

test('Accept many says when there are no proposals yet', async () => {
  const { app, page } = await open(toyProject(4, 4))
  await page.getByRole('tab', { name: 'Review' }).click()
  await page.getByRole('button', { name: 'Accept many' }).click()
  await expect(page.getByRole('dialog')).toContainText('there are no proposals yet')
  await app.close()
})

test('the Training form shows how the last training was set, also when it is drawn anew', async () => {
  const { app, page } = await open(toyProject(12, 4))
  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('radio', { name: /Quick/ }).check()
  await page.getByText('Advanced').click()
  await page.getByLabel('System', { exact: true }).selectOption('correspondence')
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await page.getByRole('tab', { name: 'Lab' }).click()
  await page.getByRole('tab', { name: 'Training' }).click()
  await expect(page.getByRole('radio', { name: /Quick/ })).toBeChecked()
  await expect(page.getByText('This model is untested')).toBeVisible()
  await look(page, 'untested')
  await app.close()
})

test('long lists go on to their end, a problem is dismissed, and a width outlasts a restart', async () => {
  const rows = Array.from({ length: 400 }, (_, index) => `s${index + 1}\tthing ${index + 1}\t\tk@t\tka\tku`)
  const project = toyProject(0, 0, `${toyTable(0)}${rows.join('\n')}\nlast\tthing\t\tp@t\tpa\tpu\n`)
  const first = await open(project)
  let { page } = first
  const toEnd = (role: 'list' | 'listbox' | 'region', name: string, text: string) =>
    expect(async () => {
      const list = page.getByRole(role, { name, exact: true })
      await list.evaluate((element) => element.scrollTo(0, element.scrollHeight))
      await expect(list.getByText(text, { exact: true })).toBeInViewport({ timeout: 1000 })
    }).toPass()

  await page.getByRole('tab', { name: 'Problems' }).click()
  await toEnd('list', 'Unknown characters', 'p@t')
  await page.getByRole('button', { name: 'Dismiss the problem with p@t' }).click()
  await expect(page.getByRole('button', { name: 'Unknown characters 400' })).toBeVisible()
  await look(page, 'problems')

  await page.getByRole('button', { name: 'Replace', exact: true }).click()
  await page.getByRole('dialog').getByLabel('Find', { exact: true }).fill('u')
  await page.getByLabel('Replace with').fill('o')
  await toEnd('region', 'Preview', 'po')
  await look(page, 'replace')
  await page.getByRole('button', { name: 'Cancel' }).click()

  const profile = test.info().outputPath('profile.tsv')
  writeFileSync(profile, ['Grapheme\tIPA', ...rows.map((_, index) => `q${index}\tk`)].join('\n'))
  await openMore(page, 'Orthography')
  await first.pickFile(profile)
  await page.getByRole('button', { name: 'Load…' }).click()
  await expect(async () => {
    await page.getByRole('region', { name: 'Rules' }).getByRole('row').last().scrollIntoViewIfNeeded()
    await expect(page.getByLabel('Grapheme 400')).toBeVisible({ timeout: 100 })
  }).toPass({ intervals: [0] })
  await page.getByRole('button', { name: 'Add a rule', exact: true }).click()
  await expect(page.getByLabel('Grapheme 1', { exact: true })).toBeFocused()
  await page.getByRole('button', { name: 'Done' }).click()
  await page.getByRole('button', { name: 'Discard them' }).click()

  await page.getByRole('tab', { name: 'Set', exact: true }).click()
  await page.getByRole('button', { name: 'Merge with…' }).click()
  await toEnd('listbox', 'Sets', 'last')
  await look(page, 'picker')
  await page.getByLabel('Find a set').focus()
  await keys(page, 'thing{Enter}')
  await expect(page.getByText(/Merge ‘thing’ into ‘thing 1’: done/)).toBeVisible()

  const gloss = () => page.getByRole('columnheader', { name: 'Gloss' })
  const { x, y, width } = (await gloss().boundingBox())!
  await page.mouse.move(x + width - 3, y + 10)
  await page.mouse.down()
  await page.mouse.move(x + 300, y + 10)
  await page.mouse.up()
  await expect(gloss()).toHaveCSS('width', '300px')
  await quit(first)

  const second = await open(project)
  page = second.page
  await expect(gloss()).toHaveCSS('width', '300px')
  await page.getByRole('tab', { name: 'Problems' }).click()
  await expect(page.getByRole('button', { name: 'Dismissed 1' })).toBeVisible()
  await second.app.close()
})

test('ticks in Unassigned outlast a search, and go with a form that is deleted', async () => {
  const table =
    'ID\tDOCULECT\tCONCEPT\tFORM\tCOGID\n1\tProto\teye\tmata\t1\n2\tNorth\thand\tlima\t0\n3\tSouth\tfive\trima\t0\n4\tWest\tfish\tika\t0\n'
  const project = toyProject(0, 0, table)
  const running = await open(project)
  const { page } = running
  const tick = async (search: string, form: string) => {
    await page.getByLabel('Search forms without a set').fill(search)
    await expect(page.getByRole('checkbox')).toHaveCount(1)
    await page.getByRole('checkbox', { name: new RegExp(form) }).check()
  }
  await page.getByRole('tab', { name: 'Unassigned' }).click()
  await tick('fish', 'ika')
  await page.getByRole('complementary').getByRole('button', { name: 'Delete', exact: true }).click()
  await expect(page.getByRole('group', { name: 'Ticked forms' })).toBeHidden()
  await tick('hand', 'lima')
  await tick('five', 'rima')
  await look(page, 'ticks')
  await page.getByRole('button', { name: 'Make a set' }).click()
  await expect(page.getByText('2 sets')).toBeVisible()
  await quit(running)
  expect((await storedSets(project))[1]).toMatchObject({ North: 'lima', South: 'rima' })
})
