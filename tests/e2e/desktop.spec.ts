import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { Random } from '../../src/core/math/random.ts'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { contentOf, projectOf } from '../support/projects.ts'
import { commandLine, launch, type RunningApp } from './support/launch.ts'
import { look } from './support/look.ts'

let running: RunningApp
const file = (name: string) => test.info().outputPath(name)
const makeProject = async (name: string, sets = 30) => {
  await (await Project.create(file(name), (made) => projectOf(toyTable(sets), made))).close()
  return file(name)
}

test.beforeEach(() => void mkdirSync(file(''), { recursive: true }))
test.afterEach(() => running.app.close())

test('the window, its zoom and its theme are remembered; files come by drop, menu and a second start', async () => {
  const [first, second] = [await makeProject('First.urform'), await makeProject('Second.urform')]
  const options = { userData: file('settings') }
  running = await launch(options)
  await running.drop(first)
  await expect(running.page).toHaveTitle('First – Urform')
  const [program, args] = commandLine({ ...options, args: [second] })
  expect(spawnSync(program, args).status).toBe(0)
  await expect(running.page).toHaveTitle('Second – Urform')
  await running.resize(1000, 600)
  for (const item of ['dark', 'zoomIn', 'zoomIn']) await running.menu(item)
  await running.page.getByRole('gridcell', { name: 'meaning 2', exact: true }).click()
  await running.page.keyboard.type('left unfinished')
  await running.app.close()
  const closed = Project.open(second)
  expect((await contentOf(closed).finally(() => closed.close())).sets[1].gloss).toBe('left unfinished')

  running = await launch(options)
  await expect(running.page.getByRole('heading', { name: 'Recent projects' })).toBeVisible()
  const kept = await running.app.evaluate(({ BrowserWindow, nativeTheme, Menu }) => {
    const [window] = BrowserWindow.getAllWindows()
    const menu = Menu.getApplicationMenu()!
    const canExport = menu.getMenuItemById('export')!.enabled
    menu.getMenuItemById('recent')!.submenu!.items[1].click()
    return [window.getContentSize()[0], window.webContents.getZoomLevel(), nativeTheme.themeSource, canExport]
  })
  expect(kept).toEqual([1000, 1, 'dark', false])
  await expect(running.page).toHaveTitle('First – Urform')
})

test('an empty window and an empty project lead on, and Help works offline', async () => {
  running = await launch({ userData: file('settings') })
  const { app, page } = running
  await running.resize(1280, 720)
  await expect(page.getByRole('heading', { name: 'Start' })).toBeVisible()
  await look(page, 'welcome')
  await running.menu('about')
  await page.getByRole('button', { name: 'Copy the citations' }).click()
  await expect(page.getByText('Copied.')).toBeVisible()
  expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toMatch(/Version \d.*Mortensen.*Dinu/s)
  await look(page, 'about')
  await page.keyboard.press('Escape')

  writeFileSync(file('broken.urform'), 'not a project')
  await running.drop(file('broken.urform'))
  await expect(page.getByRole('alert')).toContainText('broken.urform is not an Urform project')
  await look(page, 'failed to open')
  expect(readFileSync(file('settings/logs/urform.log'), 'utf8')).toMatch(
    /Electron \d+.*broken\.urform is not/s,
  )

  await running.saveAs(file('Empty.urform'))
  await running.menu('new')
  await expect(page).toHaveTitle('Empty – Urform')
  for (const screen of ['Lexicon', 'Correspondences', 'Review', 'Models']) {
    await running.menu(screen.toLowerCase())
    await expect(page.getByRole('tabpanel', { name: screen }).getByRole('heading').first()).toBeVisible()
    await look(page, `empty ${screen}`)
  }
  await page.getByRole('tab', { name: 'Lab' }).click()
  await look(page, 'empty lab')

  const [manual] = await Promise.all([app.waitForEvent('window'), running.menu('manual')])
  await expect(manual).toHaveURL('urform://manual/lab.md')
  await manual.getByRole('navigation').locator('[href="tutorial.md"]').click()
  await expect(manual.getByRole('img').first()).toHaveJSProperty('naturalWidth', 1280)
  await look(manual, 'manual')
  await manual.getByRole('navigation').getByRole('link', { name: 'Sound laws' }).click()
  await expect(manual).toHaveTitle(/^Sound laws/)
  expect(await manual.evaluate(() => 'urform' in window)).toBe(false)
})

test('the page cannot leave, open a window, read a file or name one', async () => {
  const project = await makeProject('Private.urform')
  running = await launch({ userData: file('settings') })
  const { app, page } = running
  await expect(page.getByRole('heading', { name: 'Start' })).toBeVisible()
  const outcomes = await page.evaluate(async (path) => {
    const { urform } = window as unknown as {
      urform: { request(name: string, argument?: unknown): Promise<{ ok: boolean }> }
    }
    const asked = [
      ['project.openRecent', path],
      ['project.open', path],
      ['project.openOffered'],
      ['import.takeOffered'],
    ]
    const outcomes = [
      ...(await Promise.all(
        asked.map(async ([name, argument]) => (await urform.request(name, argument)).ok),
      )),
      await fetch(`file://${path}`).then(
        () => true,
        () => false,
      ),
      open('urform://app/index.html') !== null,
      (await Notification.requestPermission()) === 'granted',
    ]
    location.href = 'urform://manual/tutorial.md'
    return outcomes
  }, project)
  expect(outcomes).toEqual(Array(7).fill(false))
  const state = await app.evaluate(async ({ BrowserWindow, net }) => {
    const paths = ['app/index.html', 'app/..%2F..%2Fpackage.json', 'manual/../package.json']
    const found = await Promise.all(paths.map(async (path) => (await net.fetch(`urform://${path}`)).ok))
    return { found, pages: BrowserWindow.getAllWindows().map(({ webContents }) => webContents.getURL()) }
  })
  expect(state).toEqual({ found: [true, false, false], pages: ['urform://app/index.html'] })

  const answer = await app.evaluate(async ({ app, BrowserWindow }) => {
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${app.getAppPath()}/out/preload/index.cjs` },
    })
    await other.loadURL('urform://app/index.html')
    return other.webContents.executeJavaScript(`urform.request('help.version').catch(String)`)
  })
  expect(answer).toContain('Only the main window may ask')
})

test('jobs killed at random moments leave the project whole, and the window says so', async () => {
  const path = await makeProject('Toy.urform', 60)
  const content = async () => {
    const project = Project.open(path)
    return contentOf(project).finally(() => project.close())
  }
  const before = await content()
  running = await launch({ userData: file('settings'), args: [path] })
  const { app, page } = running
  const workers = () =>
    app.evaluate(({ app }) =>
      app
        .getAppMetrics()
        .filter(({ name }) => name === 'Urform models')
        .map(({ pid }) => pid),
    )
  const random = new Random(1)
  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByRole('radio', { name: /Thorough/ }).check()
  for (let kill = 0; kill < 3; kill++) {
    await page.getByRole('button', { name: 'Train', exact: true }).click()
    await expect.poll(workers).not.toEqual([])
    await page.waitForTimeout(random.next() * 1500 * kill)
    process.kill(random.shuffled(await workers())[0], 'SIGKILL')
    await expect(page.getByRole('alert')).toContainText(/No model was trained.*stopped unexpectedly/)
    await expect.poll(workers).toEqual([])
  }
  await look(page, 'failed training')

  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Training in progress' })).toBeVisible()
  const asked = await app.evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((resolve) => {
        Object.assign(dialog, {
          showMessageBox: async (_: unknown, { message }: { message: string }) => (
            resolve(message),
            { response: 0 }
          ),
        })
        BrowserWindow.getAllWindows()[0].close()
      }),
  )
  expect(asked).toContain('still working')
  await page.getByRole('button', { name: 'Cancel training' }).click()

  const shown = () =>
    app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      return webContents.isLoading() || webContents.isCrashed()
        ? ''
        : webContents.executeJavaScript('document.body.innerText')
    })
  process.kill(
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId()),
    'SIGKILL',
  )
  await page.waitForEvent('crash')
  await expect.poll(shown).toMatch(/meaning 1.*stopped unexpectedly and was opened again/s)
  await app.close()
  expect(await content()).toEqual(before)
})
