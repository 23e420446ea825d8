// From an empty window to a dictionary, three times. With URFORM_JOURNEYS=published they use the published data sets.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, type Page, test } from '@playwright/test'
import { strFromU8, unzipSync } from 'fflate'
import { readSource } from '../../src/main/formats/read.ts'
import { cldfFamily, type Family, tonalFamily, wideFamily } from './support/families.ts'
import { launch, type RunningApp } from './support/launch.ts'
import { look } from './support/look.ts'
import { withSlow } from '../support/slow.ts'

const isPublished = process.env.URFORM_JOURNEYS === 'published'
const published = (path: string, proto: string): Family => ({
  source: join(import.meta.dirname, '../../../shared/data/formats', path),
  proto,
})
const longWait = { timeout: 280_000 }

let running: RunningApp
let page: Page
const file = (name: string) => test.info().outputPath(name)
const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
const inDialog = (name: string | RegExp) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true })
const tab = (name: string) => page.getByRole('tab', { name, exact: true })
const withProtoform = async () =>
  Number(
    /([\d,]+) with a protoform/.exec(await page.getByRole('contentinfo').innerText())?.[1].replace(',', ''),
  )

test.beforeEach(async () => {
  mkdirSync(file(''), { recursive: true })
  running = await launch({ userData: file('settings') })
  page = running.page
  await running.resize(
    ...((process.env.URFORM_SCREENSHOTS === 'large' ? [2200, 1300] : [1280, 720]) as [number, number]),
  )
})
test.afterEach(() => running.app.close())

async function importDropped({ source, proto }: Family, name: string) {
  await running.drop(source)
  await page.getByLabel('Proto-language').selectOption(proto)
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('with a protoform')
  await look(page, `${name} import`)
  await running.saveAs(file(`${name}.urform`))
  await inDialog('Import').click()
  await expect(page.getByRole('grid')).toBeVisible()
}

async function trainQuickly(name: string) {
  await tab('Models').click()
  await page.getByRole('radio', { name: /Quick/ }).check()
  await button('Train').click()
  await expect(page.getByRole('region', { name: 'Training in progress' })).toContainText('Training on')
  await look(page, `${name} training`)
  await expect(page.getByText('Model 1').first()).toBeVisible(longWait)
  await expect(page.getByRole('region', { name: 'Training in progress' })).toBeHidden()
}

async function exportAs(format: RegExp, name: string) {
  await button('Export').click()
  await page.getByRole('radio', { name: format }).check()
  await running.saveAs(file(name))
  await button('Export…').click()
  await expect(page.getByText('Exported to')).toBeVisible(longWait)
}

async function publishAs(format: string, name: string, { notes = false } = {}) {
  await page.getByRole('tab', { name: 'Publish' }).click()
  if (notes) {
    await page.getByText('In each entry').click()
    await page.getByLabel('Working notes').check()
  }
  await running.saveAs(file(name))
  await button(format).click()
  await expect(page.getByText('Saved the book')).toBeVisible(longWait)
}

/** Presses a key in Review once the set is shown, and waits for the queue to move on. */
async function decide(key: string) {
  const chosen = page.getByRole('listbox', { name: 'Queue' })
  await page.locator('[aria-label="Set under review"][aria-busy=false]').waitFor()
  const before = await chosen.getAttribute('aria-activedescendant')
  await page.keyboard.press(key)
  await page.waitForFunction((id) => !document.querySelector(`[aria-activedescendant="${id}"]`), before)
}

test('CLDF without protoforms: patterns, proto-sounds, sound laws, review and DOCX', async () => {
  const family = isPublished
    ? published('cldf/chacontukanoan', 'Proto-Tucanoan')
    : await cldfFamily(file('source'))
  await importDropped(family, 'patterns')
  await button('Languages').click()
  await inDialog(`Remove ${family.proto}`).click()
  await look(page, 'languages')
  await inDialog('Remove').click()
  await inDialog('Done').click()

  await tab('Correspondences').click()
  await page.getByLabel('Name of the proto-language').fill('Proto-Family')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('textbox', { name: 'Proto-sound' })).toBeFocused()
  await look(page, 'patterns')
  await button('Use suggestions…').click()
  await page.getByLabel('Fewest sets').fill('1')
  await expect(page.getByRole('dialog')).toContainText(/(\d+) of \1 sets have a complete draft/)
  await inDialog('Apply').click()
  await button('Accept all regular drafts…').click()
  await page.getByLabel('Least regularity').selectOption('0.9')
  await expect(page.getByRole('dialog')).toContainText('will be accepted')
  await expect(inDialog('Accept')).toHaveAttribute('aria-busy', 'false')
  await look(page, 'accepting drafts')
  await inDialog('Accept').click()
  await tab('Proto-sounds').click()
  await expect(page.getByText(/From \d+ accepted protoforms/)).toBeVisible()
  await look(page, 'proto-sounds')
  await tab('Irregular forms').click()
  await expect(page.getByText(/\d+ irregular forms/)).toBeVisible()
  await look(page, 'irregular forms')

  await tab('Sound laws').click()
  await button('Draft all…').click()
  await expect(inDialog(/^Apply \d+ drafts/)).toBeEnabled(longWait)
  await look(page, 'drafting laws')
  await inDialog(/^Apply \d+ drafts/).click()
  await expect(page.getByRole('option', { name: /derives \d+ of/ }).first()).toBeVisible()
  await look(page, 'sound laws')

  if (withSlow || isPublished) await trainQuickly('patterns')
  await tab('Review').click()
  await page.getByLabel('Which sets').selectOption('all')
  await expect(page.getByRole('columnheader').nth(1)).toContainText('derives')
  await look(page, 'review with laws')
  await page.getByRole('listbox', { name: 'Queue' }).focus()
  await page.keyboard.press('n')
  await page.keyboard.type('Checked against the laws.\n')

  await publishAs('Word…', 'dictionary.docx', { notes: true })
  const text = strFromU8(unzipSync(readFileSync(file('dictionary.docx')))['word/document.xml'])
  for (const part of ['Proto-Family', 'Checked against the laws.', 'Sound laws']) expect(text).toContain(part)
})

test('LingPy with partial cognates and tones: cleaning, training, the audit and CLDF', async () => {
  test.skip(!withSlow && !isPublished)
  const family = isPublished ? published('lingpy/burmish.tsv', 'ProtoBurmish') : tonalFamily(file('source'))
  await importDropped(family, 'tones')
  await tab('Problems').click()
  await expect(page.getByText('Checking the lexicon')).toBeHidden()
  await look(page, 'problems')
  await button('Replace').click()
  await page.getByLabel('Find', { exact: true }).fill(isPublished ? 'ç' : '⁵⁵⁵')
  await page.getByLabel('Replace with').fill(isPublished ? 'ɕ' : '⁵⁵')
  await expect(inDialog(/^Replace in/)).toBeEnabled()
  await look(page, 'replacing')
  await inDialog(/^Replace in/).click()

  await trainQuickly('tones')
  await look(page, 'model')
  await tab('Review').click()
  await button('Audit the protoforms…').click()
  await button('Start the audit').click()
  await expect(page.getByText('Judged by a model that did not see this set')).toBeVisible(longWait)
  if (!isPublished) await expect(page.getByRole('heading', { name: '‘meaning 21’' })).toBeVisible()
  await look(page, 'audit')

  await exportAs(/CLDF/, 'cldf')
  const [before, after] = await Promise.all(
    [family.source, file('cldf')].map(
      async (path) => (await readSource(path, { proto: family.proto })).dataset,
    ),
  )
  const partial = ({ sets }: typeof before) =>
    sets.flatMap(({ members }) => members).filter(({ morpheme }) => morpheme === 1).length
  expect([after.forms.length, after.sets.length, partial(after)]).toEqual([
    before.forms.length,
    before.sets.length,
    partial(before),
  ])
  expect(partial(after)).toBeGreaterThan(0)
  expect(after.forms.flatMap(({ segments }) => segments)).not.toContain('⁵⁵⁵')
})

test('EDICTOR, 31 languages wide: review by keyboard, a corrected source and LaTeX', async () => {
  const family = isPublished
    ? published('lingpy/polynesian-aligned_22112018_corrected.tsv', 'Polynesian_658')
    : wideFamily(file('source'))
  const source = file('islands.tsv')
  copyFileSync(family.source, source)
  await importDropped({ ...family, source }, 'wide')
  await expect(page.getByRole('contentinfo')).toContainText('31 languages')
  await look(page, 'wide lexicon')
  const imported = await withProtoform()

  await page.keyboard.press('ControlOrMeta+3')
  await expect(page.getByRole('columnheader').nth(1)).toContainText('derives', longWait)
  await look(page, 'wide review')
  const count = isPublished ? 50 : 10
  const accepted = count - count / 10
  for (let set = 0; set < count; set++) await decide(set % 10 === 4 ? 'd' : 'a')
  await expect.poll(withProtoform).toBe(imported + accepted)

  const lines = readFileSync(source, 'utf8').split('\n')
  const [header, cells] = lines.slice(0, 2).map((line) => line.split('\t'))
  const corrected = { FORM: 'ʔoʔo', VALUE: 'ʔoʔo', SEGMENTS: 'ʔ o ʔ o', ALIGNMENT: 'ʔ o ʔ o' } as Record<
    string,
    string
  >
  writeFileSync(
    source,
    lines.with(1, cells.map((cell, column) => corrected[header[column]] ?? cell).join('\t')).join('\n'),
  )
  await running.drop(source)
  await expect(page.getByRole('dialog')).toContainText('1 form changed')
  await look(page, 'corrected source')
  await inDialog('Import').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  expect(await withProtoform()).toBe(imported + accepted)

  await publishAs('LaTeX…', 'dictionary.tex')
  expect(readFileSync(file('dictionary.tex'), 'utf8')).toMatch(
    /\\begin\{document\}.*ʔoʔo.*\\end\{document\}/s,
  )
})
