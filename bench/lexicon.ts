// Times the lexicon in the real window, on a wide table and on one ten times as long:
//
//   node bench/lexicon.ts TABLE.tsv PROTO-LANGUAGE [--scales 1,10] [--build FOLDER]
//
// It builds the app first, unless --build names a build. Without a display, put `xvfb-run -a` in front.
// A time runs from the request until the window has drawn the result.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { launch, type RunningApp } from '../tests/e2e/support/launch.ts'
import {
  frameTimes,
  timeEdit,
  timeRequest,
  timeSearch,
  timeUndoOfImport,
  untilFilled,
} from './lexicon-probes.ts'

type Figures = Record<string, number>

const repeats = 7

/** The rows `scale` times over. Each further copy ends its cells in a syllable of its own, so that forms differ. */
function enlarged(table: string, scale: number): string {
  const [header, ...rows] = table.split(/\r?\n/).filter((line) => line !== '')
  const copies = Array.from({ length: scale }, (_, copy) => {
    const ending = copy === 0 ? '' : `${'ptkmnslrwj'[copy % 10]}${'aiueo'[Math.floor(copy / 10) % 5]}`
    return rows.map((row) => row.replace(/[^\t]*\p{L}[^\t]*/gu, (cell) => cell + ending)).join('\n')
  })
  return `${header}\n${copies.join('\n')}\n`
}

function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((first, second) => first - second)[Math.round((values.length - 1) * fraction)] ?? NaN
}

/** Runs `work` in a fresh window, and adds the main process's use of memory and processor. */
async function inWindow(
  name: string,
  options: Parameters<typeof launch>[0],
  work: (running: RunningApp) => Promise<Figures>,
): Promise<Figures> {
  const running = await launch(options)
  try {
    await running.page.getByRole('heading', { name: 'Start' }).waitFor()
    const figures = await work(running)
    const { usage, metrics } = await running.app.evaluate(({ app }) => ({
      usage: process.resourceUsage(),
      metrics: app.getAppMetrics(),
    }))
    const page = metrics.find(({ type }) => type === 'Tab')
    return {
      ...figures,
      [`${name}: processor time of main process, ms`]: (usage.userCPUTime + usage.systemCPUTime) / 1000,
      [`${name}: peak memory of main process, MB`]: usage.maxRSS / 1024,
      [`${name}: peak memory of page, MB`]: (page?.memory.peakWorkingSetSize || NaN) / 1024,
    }
  } finally {
    await running.app.close()
  }
}

async function curate({ page, pickFile }: RunningApp, project: string): Promise<Figures> {
  await pickFile(project)
  const open = await untilFilled(page, 'project.open')
  // The backup that follows every opening would otherwise run during some of the timings only.
  const backup = await timeRequest(page, 'backups.make')
  await setTimeout(500)
  const edits: number[] = []
  const searches: number[] = []
  for (let round = 1; round <= repeats; round++) edits.push(await timeEdit(page, `${'ta'.repeat(round)}m`))
  for (const text of ['an', 'ka', 'i', 'mu', 'tata', 'sa', 'on']) {
    searches.push(await timeSearch(page, text))
    await timeSearch(page, '')
  }
  const frames = await frameTimes(page, 240)
  return {
    'open, ms': open,
    'backup, ms': backup,
    'edit, median ms': quantile(edits, 0.5),
    'edit, longest ms': quantile(edits, 1),
    'search, median ms': quantile(searches, 0.5),
    'search, longest ms': quantile(searches, 1),
    'frame while scrolling, median ms': quantile(frames, 0.5),
    'frame while scrolling, 95th percentile ms': quantile(frames, 0.95),
    'undo of the import, ms': await timeUndoOfImport(page),
  }
}

async function measure(table: string, proto: string, root: string): Promise<Figures> {
  const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))
  const [source, project] = [join(folder, 'table.tsv'), join(folder, 'table.urform')]
  const options = { userData: join(folder, 'settings'), root }
  try {
    writeFileSync(source, table)
    const imported = await inWindow('importing', options, async ({ page, pickFile, saveAs }) => {
      await pickFile(source)
      await saveAs(project)
      await timeRequest(page, 'import.choose', 'file')
      const time = await untilFilled(page, 'import.commit', { options: { proto } })
      const rows = Number(await page.getByRole('grid').getAttribute('aria-rowcount'))
      return { sets: rows - 1, 'project file, MB': statSync(project).size / 2 ** 20, 'import, ms': time }
    })
    return { ...imported, ...(await inWindow('curating', options, (running) => curate(running, project))) }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

function build(): string {
  const checkout = join(import.meta.dirname, '..')
  const builder = join(checkout, 'node_modules/electron-vite/bin/electron-vite.js')
  execFileSync(process.execPath, [builder, 'build', '--outDir', 'out-bench'], { cwd: checkout })
  return 'out-bench'
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { scales: { type: 'string', default: '1,10' }, build: { type: 'string' } },
})
const [path, proto] = positionals
if (path === undefined || proto === undefined) {
  console.error('Usage: node bench/lexicon.ts TABLE.tsv PROTO-LANGUAGE [--scales 1,10] [--build FOLDER]')
  process.exit(2)
}
const root = values.build ?? build()
console.log(`${availableParallelism()} cores, load average ${loadavg()[0]?.toFixed(1)}`)
for (const scale of values.scales.split(',').map(Number)) {
  const figures = await measure(enlarged(readFileSync(path, 'utf8'), scale), proto, root)
  console.log(`\n${scale} × the table`)
  for (const [name, value] of Object.entries(figures)) console.log(`${value.toFixed(0).padStart(9)}  ${name}`)
}
