import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, type Locator, type Page, test } from '@playwright/test'
import { urform } from '../cli/support.ts'
import { toySets } from '../support/family.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const file = (name: string) => test.info().outputPath(name)
const sets = toySets(12)
const hill = 'Hill & <Dale>'

/** Hill is a sister of North. The first two sets have no protoform, and the last has a single form. */
function makeProject(): string {
  const rows = sets.map(({ id, gloss, proto, reflexes }, index) => {
    const [north, south, west] = reflexes.map((reflex) => reflex.join(''))
    return [id, gloss, index < 2 ? '' : proto.join(''), north, north!.replaceAll('o', 'u'), south, west]
  })
  const table = [
    ['ID', 'Gloss', 'Proto', 'North', hill, 'South', 'West'],
    ...rows,
    ['s13', 'alone', '', 'fofo', '', '', ''],
  ]
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('family.tsv'), table.map((row) => `${row.join('\t')}\n`).join(''))
  expect(
    urform('import', file('family.tsv'), file('A family with a long name.urform'), '--proto', 'Proto').status,
  ).toBe(0)
  return file('A family with a long name.urform')
}

const language = (page: Page, name: string): Locator =>
  page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) })

/** The tree from the root down, each name after its level. */
const shape = (page: Page): Promise<string> =>
  page
    .getByRole('tree', { name: 'Family tree' })
    .getByRole('treeitem')
    .evaluateAll((rows) =>
      rows.map((row) => `${row.ariaLevel} ${row.querySelector('.name')!.textContent}`).join(', '),
    )

test('builds a tree, reviews at two nodes, and finds both again after a restart', async () => {
  const options = { userData: file('settings'), args: [makeProject()] }
  const { app, page, menu, saveAs } = await launch(options)
  const node = page.getByLabel('Node', { exact: true })
  const hasShape = (expected: string) => expect.poll(() => shape(page)).toBe(expected)
  const grouped = `1 Proto, 2 Proto-North, 3 North, 3 ${hill}, 2 South, 2 West`

  await test.step('by mouse', async () => {
    await page.keyboard.press('ControlOrMeta+5')
    await hasShape(`1 Proto, 2 North, 2 ${hill}, 2 South, 2 West`)
    await expect(node).toBeHidden()
    await language(page, 'North').click()
    await language(page, 'South').click({ modifiers: ['Shift'] })
    await language(page, hill).click({ modifiers: ['Control'] })
    await page.getByRole('button', { name: 'Group under a new node…' }).click()
    await page.getByLabel('Name of the new proto-language').fill('Proto-North')
    await page.getByRole('button', { name: 'Group', exact: true }).click()
    await language(page, hill).dragTo(language(page, 'Proto-North'))
    await hasShape(`1 Proto, 2 Proto-North, 3 North, 3 ${hill}, 3 South, 2 West`)
    await language(page, 'Proto-North').dragTo(language(page, 'North'))
    await expect(
      page.getByText('Proto-North cannot descend from North, which descends from it.'),
    ).toBeVisible()
    await language(page, 'South').dragTo(page.getByRole('heading', { name: 'Not placed' }))
    await expect(page.getByRole('region', { name: 'Not placed' })).toContainText(
      /counts for every node.*South/,
    )
    await look(page, 'tree')
    await expect(page.getByRole('button', { name: 'Backups' })).toBeInViewport({ ratio: 1 })
    await page.keyboard.press('ControlOrMeta+3')
    await expect(page.getByText('South is not placed, and counts for every node.')).toBeVisible()
  })

  await test.step('by keyboard', async () => {
    await page.keyboard.press('ControlOrMeta+5')
    await expect(page.getByRole('tree', { name: 'Languages that are not placed' })).toBeFocused()
    await page.keyboard.press('m')
    await look(page, 'moving')
    await page.keyboard.type('proto\n')
    await hasShape(grouped)
    // An attested language can be an ancestor.
    await page.keyboard.press('ArrowDown')
    await page.keyboard.type('msou\n')
    await hasShape(`1 Proto, 2 Proto-North, 3 North, 3 ${hill}, 2 South, 3 West`)
    await menu('undo')
    await hasShape(grouped)
    await page.keyboard.press('l')
    await expect(language(page, 'West')).toContainText('left out')
  })

  await test.step('figures', async () => {
    for (const format of ['svg', 'pdf']) {
      await saveAs(file(`tree.${format}`))
      await page.getByRole('button', { name: `Save as ${format}` }).click()
      await expect(page.getByText(`Saved the tree as ${file(`tree.${format}`)}.`)).toBeVisible()
    }
    expect(readFileSync(file('tree.svg'), 'utf8')).toMatch(
      />Hill &amp; &lt;Dale&gt;<\/text>[^]*>West \(left out\)</,
    )
    expect(readFileSync(file('tree.pdf'), 'latin1')).toMatch(/^%PDF[^]*\/Count 1\b[^]*CharisSIL/)
  })

  const candidates = page.getByRole('group', { name: 'Candidates' })
  await test.step('review at the subgroup', async () => {
    await page.keyboard.press('ControlOrMeta+3')
    await page.getByLabel('Search the queue').fill('meaning 2')
    await expect(page.getByRole('heading', { name: '‘meaning 2’' })).toBeVisible()
    await page.keyboard.press('Enter')
    await page.keyboard.type('eleft')
    await node.selectOption({ label: 'Proto-North' })
    await expect(page.getByRole('region', { name: 'For comparison only' })).toContainText(
      /Outgroups\s*South.*Left out\s*West/,
    )
    await expect(candidates.getByRole('rowheader')).toHaveText([/^North/, /^Hill/])
    await expect(page.getByText('Reconstructible to Proto')).toBeVisible()
    await page.keyboard.press('e')
    await expect(page.getByLabel('Protoform', { exact: true })).toHaveValue('')
    await page.keyboard.type('fiso\n')
    await expect(page.getByText('1 with a protoform in Proto-North')).toBeVisible()
    await page.keyboard.press('d')
    await expect(page.getByLabel('Which sets')).toContainText('Deferred (1)')
    await look(page, 'review at a subgroup')
  })

  await test.step('review at the root', async () => {
    await page.getByRole('button', { name: 'Proto', exact: true }).click()
    await expect(page.getByLabel('Which sets')).toContainText(
      /To review \(2\).*Too few cognates \(1\).*Deferred \(0\)/,
    )
    await expect(candidates.getByRole('rowheader')).toHaveText([/^Proto-North\s*\*\s*fiso/, /^South/])
    await page.keyboard.press('u')
    await expect(candidates.getByRole('rowheader')).toHaveText([/^Proto-North/, /^North/, /^Hill/, /^South/])
    await look(page, 'review at the root')
    await page.keyboard.press('e')
    await expect(page.getByLabel('Protoform', { exact: true })).toHaveValue(/left$/)
    await page.getByLabel('Protoform', { exact: true }).fill('pita')
    await page.keyboard.press('Enter')
    await expect(page.getByText('11 with a protoform in Proto ')).toBeVisible()

    await page.getByLabel('Search the queue').fill('')
    await page.getByLabel('Which sets').selectOption('ungrounded')
    await expect(page.getByText('This form has no cognate in any other language')).toBeVisible()
    await expect(page.getByText('Confidence in')).toBeHidden()
  })

  await test.step('laws run through each node', async () => {
    await page.keyboard.press('ControlOrMeta+2')
    await page.getByRole('tab', { name: 'Sound laws' }).click()
    await expect(page.getByRole('listbox', { name: 'Daughters' }).getByRole('option')).toHaveText([
      /^Proto-North/,
      /^North/,
      /^Hill/,
      /^South/,
    ])
    await page.getByLabel('Sound laws of Proto-North').fill('p > f\nt > s\na > o')
    await page.keyboard.press('ControlOrMeta+Enter')
    await page.getByRole('button', { name: 'From Proto-North' }).click()
    await page.getByRole('option', { name: /^Hill/ }).click()
    await page.getByLabel('Sound laws of Hill').fill('o > u')
    await page.keyboard.press('ControlOrMeta+Enter')
    await page.getByRole('button', { name: 'From Proto', exact: true }).click()
    await expect(page.getByLabel('Sound laws of Proto-North')).toHaveValue('p > f\nt > s\na > o')

    await page.keyboard.press('ControlOrMeta+3')
    await page.getByLabel('Which sets').selectOption('decided')
    await candidates.getByRole('rowheader', { name: /^Hill/ }).locator('.segment').first().click()
    await expect(page.getByRole('table', { name: 'Derivation through each node' })).toContainText(
      /\*pita> \*fiso> fisu\s*In the set\s*\*fiso/,
    )
    await look(page, 'derivation')
    await node.selectOption({ label: 'Proto-North' })
    await expect(page.getByText('1 with a protoform in Proto-North')).toBeVisible()
  })
  await app.close()

  await test.step('after a restart', async () => {
    const { app, page, menu } = await launch(options)
    await expect(page.getByRole('columnheader').nth(2)).toContainText('Proto-North')
    await expect(page.getByText('Reconstructible to Proto')).toBeVisible()
    // The cursor stays in the protoforms' column, and what was typed there goes to the node that was in view.
    const cell = page
      .getByRole('row', { name: /meaning 1 / })
      .getByRole('gridcell')
      .nth(2)
    await cell.click()
    await page.keyboard.type('sub')
    await page.getByLabel('Node', { exact: true }).selectOption({ label: 'Proto' })
    await expect(page.getByText('11 with a protoform in Proto ')).toBeVisible()
    await page.keyboard.type('top\n')
    await expect(page.getByRole('row', { name: /meaning 1 / })).toContainText(/\*top\s*\*sub/)

    await page.keyboard.press('ControlOrMeta+5')
    await expect.poll(() => shape(page)).toBe(grouped)
    await language(page, 'Proto-North').dblclick()
    await language(page, 'North').click()
    await language(page, hill).click({ modifiers: ['Control'] })
    await page.keyboard.press('l')
    await expect(page.getByText('Proto-North has no witnesses.')).toBeVisible()

    await language(page, 'Proto-North').click()
    await page.getByRole('button', { name: 'Dissolve the node…' }).click()
    await expect(page.getByRole('dialog')).toContainText('deletes Proto-North with its 2 protoforms')
    await page.getByRole('button', { name: 'Dissolve', exact: true }).click()
    await expect.poll(() => shape(page)).toBe(`1 Proto, 2 North, 2 ${hill}, 2 South, 2 West`)
    await menu('undo')
    await expect.poll(() => shape(page)).toBe(grouped)
    await expect(page.getByText('2 with a protoform in Proto-North')).toBeVisible()
    await app.close()
  })
})
