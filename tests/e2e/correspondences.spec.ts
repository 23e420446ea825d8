import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { toySets, toyTable } from '../support/family.ts'
import { launch, type RunningApp } from './support/launch.ts'
import { look } from './support/look.ts'

let running: RunningApp
test.afterEach(() => running.app.close())

const button = (name: string) => running.page.getByRole('button', { name, exact: true })
const tab = (name: string) => running.page.getByRole('tab', { name, exact: true })
const progress = () => running.page.getByRole('status').filter({ hasText: 'complete draft' })
const setCells = (cells: object[]) =>
  running.page.evaluate((cells) => {
    const { urform } = window as unknown as {
      urform: { request(name: string, edit: object): Promise<unknown> }
    }
    return urform.request('lexicon.edit', { kind: 'setCells', cells })
  }, cells)

test('patterns become drafts from the keyboard, and outlast a restart', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const [userData, source, project] = ['settings', 'sets.tsv', 'sets.urform'].map((name) =>
    join(folder, name),
  )
  const withoutProto = toyTable(40).replace(/^([^\t]*\t[^\t]*)\t[^\t]*/gm, '$1')
  writeFileSync(source!, withoutProto)
  running = await launch({ userData: userData! })
  await running.pickFile(source!)
  await running.saveAs(project!)
  await running.page.evaluate(async () => {
    const { urform } = window as unknown as {
      urform: { request(name: string, argument?: unknown): Promise<unknown> }
    }
    await urform.request('import.choose', 'file')
    await urform.request('import.commit', { options: {} })
  })

  await tab('Correspondences').click()
  await expect(progress()).toContainText('0 of 40 sets')
  await running.page.getByLabel('Name of the proto-language').fill('Proto-Compass')
  await running.page.keyboard.press('Enter')
  await expect(running.page.getByRole('textbox', { name: 'Proto-sound' })).toBeFocused()
  for (let pattern = 0; pattern < 7; pattern++) await running.page.keyboard.press('Enter')
  await expect(progress()).toContainText('40 of 40 sets')

  await running.page.getByRole('row', { name: /^\*k / }).click()
  await running.page.keyboard.type('q')
  await running.page.keyboard.press('Enter')
  await expect(running.page.getByRole('dialog')).toContainText('draft changes')
  await expect(button('Apply')).toBeFocused()
  await running.page.keyboard.press('Enter')
  await expect(running.page.getByRole('row', { name: /^\*q / })).toBeVisible()

  await running.app.close()
  running = await launch({ userData: userData!, args: [project!] })
  await tab('Correspondences').click()
  await expect(running.page.getByRole('row', { name: /^\*q / })).toBeVisible()
  await running.page.getByRole('button', { name: /^Undo/ }).click()
  await expect(running.page.getByRole('row', { name: /^\*k / })).toBeVisible()

  await button('Accept all regular drafts…').click()
  await expect(running.page.getByRole('dialog')).toContainText('40 drafts will be accepted')
  await button('Accept').click()
  await tab('Proto-sounds').click()
  await expect(running.page.getByText('From 40 accepted protoforms')).toBeVisible()
  await expect(running.page.getByRole('complementary')).toContainText('*p > f')
  await tab('Irregular forms').click()
  await expect(running.page.getByText('0 irregular forms')).toBeVisible()

  const cells = toySets(4).map(({ reflexes }, at) => ({
    set: at + 1,
    column: 1,
    text: `${reflexes[0]!.join('')}-ne`,
  }))
  await setCells(cells)
  await expect(running.page.getByText('4 irregular forms')).toBeVisible()
  await running.page
    .getByRole('button', { name: /^Keep only/ })
    .first()
    .click()
  await expect(running.page.getByText('3 irregular forms')).toBeVisible()
  await tab('Roots and affixes').click()
  await running.page.getByRole('button', { name: /^-ne North/ }).click()
  await expect(running.page.getByText('Final -ne is left over in 4 forms')).toBeVisible()
  await look(running.page, 'affixes')
  await button('Accept -ne in 3 forms').click()
  await running.page.getByLabel('Gloss').fill('plural')
  await running.page.keyboard.press('Enter')
  await expect(running.page.getByRole('button', { name: /^-ne ‘plural’ North 4/ })).toBeVisible()
  await button('Remove').click()
  await expect(button('Accept -ne in 4 forms')).toBeVisible()

  const lent = toySets(40)
    .flatMap(({ proto, reflexes }, at) =>
      at > 3 && proto.includes('p') && proto.includes('t')
        ? { set: at + 1, column: 3, text: reflexes[0]!.join('') }
        : [],
    )
    .slice(0, 2)
  await setCells(lent)
  await tab('Loans').click()
  await expect(running.page.getByRole('listbox')).toBeFocused()
  await expect(running.page.getByRole('complementary')).toContainText('answers to West')
  await look(running.page, 'loans')
  await running.page.keyboard.press('n')
  await running.page.keyboard.press('Enter')
  await expect(running.page.getByText('No loans on offer')).toBeVisible()
  await expect(running.page.getByText(/is a loan from North/)).toBeVisible()
  await running.page.getByRole('button', { name: /^Undo/ }).click()
  await expect(running.page.getByText('1 possible loan')).toBeVisible()
  await running.page.getByLabel('Offers to show').selectOption('Refused')
  await expect(running.page.getByText('1 refused offer')).toBeVisible()
})
