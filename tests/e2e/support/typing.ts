import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, type Page, test } from '@playwright/test'
import { Project } from '../../../src/main/project/project.ts'
import { bareSets } from '../../../src/main/project/queries/sets.ts'
import { urform } from '../../cli/support.ts'
import { toyTable } from '../../support/family.ts'
import { launch, type RunningApp } from './launch.ts'

export const columns = ['code', 'gloss', 'Proto', 'North', 'South', 'West', 'note']

/** Makes a project of the toy family, whose first `open` sets lack a protoform. Answers with its path. */
export function toyProject(
  count: number,
  open: number,
  table = toyTable(count, { blank: (index) => index < open }),
) {
  const file = (name: string) => test.info().outputPath(name)
  mkdirSync(file(''), { recursive: true })
  writeFileSync(file('family.tsv'), table)
  expect(urform('import', file('family.tsv'), file('family.urform'), '--proto', 'Proto').status).toBe(0)
  return file('family.urform')
}

/** Starts the app with a main process that answers late, as on a large project, so that keys outrun its answers. */
export async function launchSlow(project: string): Promise<RunningApp> {
  const running = await launch({ userData: test.info().outputPath('settings'), args: [project] })
  running.page.setDefaultTimeout(60_000)
  await running.resize(1400, 900)
  await running.app.evaluate(({ ipcMain }) => {
    const handlers = ipcMain['_invokeHandlers']
    const handle = handlers.get('request')
    let queue = Promise.resolve()
    const requests = { started: 0, answered: 0 }
    Object.assign(globalThis, { requests })
    handlers.set('request', async (...request) => {
      const isSlow = ['lexicon.edit', 'lexicon.page', 'review.open'].includes(request[1])
      requests.started++
      await (queue = queue.then(() => new Promise((resolve) => setTimeout(resolve, isSlow ? 120 : 0))))
      return Promise.resolve(handle(...request)).finally(() => requests.answered++)
    })
  })
  await cell(running.page, 0, 'gloss').waitFor()
  return running
}

/** Waits until an app from `launchSlow` has answered all requests, and the window has made no more on that. */
export async function untilIdle({ app, page }: RunningApp): Promise<void> {
  const count = () => app.evaluate((): { started: number; answered: number } => globalThis['requests'])
  await expect(async () => {
    const { answered } = await count()
    // The first round trip ends after those answers have arrived, and the second follows whatever they led to.
    await page.evaluate(`urform.request('help.version')`)
    await page.evaluate(`urform.request('help.version')`)
    expect((await count()).started).toBe(answered + 2)
  }).toPass()
}

export const cell = (page: Page, row: number, column: string) =>
  page.locator(
    `[aria-rowindex="${row + 2}"] > [role=gridcell][aria-colindex="${columns.indexOf(column) + 1}"]`,
  )

/** Types text, and presses the keys that it names in braces, as in `water{Tab}`. It waits for nothing. */
export async function keys(page: Page, script: string): Promise<void> {
  for (const [, key, text] of script.matchAll(/\{(.+?)\}|([^{]+)/g))
    await (key ? page.keyboard.press(key.replace('Control+', 'ControlOrMeta+')) : page.keyboard.type(text))
}

/** Goes to Review with every set in the order of the lexicon, and waits for the first set's candidates. */
export async function reviewAll(page: Page): Promise<void> {
  await page.getByRole('tab', { name: 'Review' }).click()
  await page.getByLabel('Which sets').selectOption('all')
  if (!(await page.getByLabel('Order').isVisible()))
    await page.getByRole('button', { name: 'Filter' }).click()
  await page.getByLabel('Order').selectOption('lexicon')
  await expect(page.getByRole('heading', { level: 1, name: '‘meaning 1’' })).toBeVisible()
  await expect(page.getByRole('button', { name: /^Accept \*/ })).toBeEnabled()
  await page.getByRole('listbox', { name: 'Queue' }).focus()
}

export async function quit({ app, menu }: RunningApp): Promise<void> {
  const closed = app.waitForEvent('close')
  await menu('quit').catch(() => undefined)
  await closed
}

/** The sets of a closed project. A protoform that is not accepted has its status in brackets. */
export async function storedSets(path: string) {
  const project = Project.open(path)
  const sets = await project.read((sql) =>
    bareSets(sql, project.node, sql.column('SELECT id FROM sets ORDER BY id')),
  )
  await project.close()
  return sets.map(({ gloss, note, deferred, members }) => {
    const [Proto, North, South, West] = [1, 2, 3, 4].map((language) =>
      members
        .filter(({ form }) => form.language === language)
        .map(({ form, status }) => (status === 'accepted' ? form.text : `${form.text} [${status}]`))
        .join('; '),
    )
    return { gloss, Proto, North, South, West, note, deferred }
  })
}
