import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { sourceStamp } from '../../scripts/checkout/build.js'
import { matchesLockFile } from '../../scripts/checkout/dependencies.js'
import { ensure } from '../../scripts/setup/lock.js'
import { root } from '../../scripts/setup/paths.js'
import { runStep } from '../../scripts/setup/processes.js'

function folderWith(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'urform-setup-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

describe('matchesLockFile', () => {
  const packages = {
    '': {},
    'node_modules/vue': { version: '3.0.0' },
    'node_modules/fsevents': { version: '2.0.0', optional: true },
  }
  const finished = { 'node_modules/.package-lock.json': '{}' }
  const installed = (name: string, version: string) => ({
    [`node_modules/${name}/package.json`]: JSON.stringify({ version }),
  })
  const vue = installed('vue', '3.0.0')

  test.each([
    ['all but an optional package', { ...finished, ...vue }, true],
    ['a package missing', finished, false],
    ['another version', { ...finished, ...installed('vue', '2.0.0') }, false],
    ['another optional version', { ...finished, ...vue, ...installed('fsevents', '1.0.0') }, false],
    ['an install cut short', vue, false],
    ['a fresh clone', {}, false],
  ])('with %s', (_name, files, expected) => {
    const folder = folderWith({ 'package-lock.json': JSON.stringify({ packages }), ...files })
    expect(matchesLockFile(folder)).toBe(expected)
  })
})

describe('sourceStamp', () => {
  test.each([
    ['an edit', (folder: string) => writeFileSync(join(folder, 'src/core/old.ts'), 'longer')],
    ['an edit of equal length', (folder: string) => utimesSync(join(folder, 'src/core/old.ts'), 1, 1)],
    ['a new file', (folder: string) => writeFileSync(join(folder, 'src/new.ts'), '')],
    ['a removal', (folder: string) => rmSync(join(folder, 'src/core/old.ts'))],
  ])('changes with %s', (_name, change) => {
    const folder = folderWith({ 'src/core/old.ts': 'text' })
    const before = sourceStamp(folder)
    change(folder)
    expect(sourceStamp(folder)).not.toBe(before)
  })

  test('ignores files that are not built', () => {
    const folder = folderWith({ 'src/core/old.ts': 'text' })
    const before = sourceStamp(folder)
    writeFileSync(join(folder, 'README.md'), 'text')
    expect(sourceStamp(folder)).toBe(before)
  })
})

describe('ensure', () => {
  function countedWork(lock: string) {
    const count = { started: 0, finished: 0 }
    const work = async () => {
      count.started++
      await sleep(20)
      count.finished++
    }
    return { count, run: () => ensure(() => count.finished > 0, work, { path: lock }) }
  }

  test('does the work once when asked twice at the same time', async () => {
    const { count, run } = countedWork(join(folderWith(), 'lock'))
    await Promise.all([run(), run()])
    expect(count).toEqual({ started: 1, finished: 1 })
  })

  test('takes over the lock of a killed process', async () => {
    const lock = join(folderWith(), 'lock')
    mkdirSync(lock)
    utimesSync(lock, 1, 1)
    const { count, run } = countedWork(lock)
    await run()
    expect(count.finished).toBe(1)
  })

  test('frees the lock when the work fails', async () => {
    const lock = join(folderWith(), 'lock')
    const fail = () => Promise.reject(new Error('no space'))
    await expect(ensure(() => false, fail, { path: lock })).rejects.toThrow('no space')
    expect(existsSync(lock)).toBe(false)
  })
})

describe('processes', () => {
  /** Runs `script` in the foreground of a second process, as the commands run Urform. */
  function supervised(script: string) {
    const module = new URL('../../scripts/setup/processes.js', import.meta.url)
    const supervisor = `import { endLike, runInForeground } from ${JSON.stringify(module)}
      endLike(await runInForeground(process.execPath, ['-e', ${JSON.stringify(script)}]))`
    return spawnSync(process.execPath, ['--input-type=module', '-e', supervisor], { encoding: 'utf8' })
  }

  test('the output and exit code pass through', () => {
    expect(supervised('console.log("nocte"); process.exitCode = 7')).toMatchObject({
      status: 7,
      stdout: 'nocte\n',
    })
  })

  test.skipIf(process.platform === 'win32')('a signal reaches the program and ends both', () => {
    const { signal, stdout } = supervised(
      'process.kill(process.ppid, "SIGINT"); setTimeout(() => console.log("survived"), 30000)',
    )
    expect({ signal, stdout }).toEqual({ signal: 'SIGINT', stdout: '' })
  })

  test('a failed step reports what it printed', async () => {
    const step = runStep(process.execPath, ['-e', 'console.error(6 * 7); process.exitCode = 1'])
    await expect(step).rejects.toThrow(/^42\s+This failed/)
  })

  test('an unknown command lists the known ones on standard error', () => {
    const result = spawnSync(process.execPath, [join(root, 'scripts/bootstrap.js'), 'frob'], {
      encoding: 'utf8',
    })
    expect(result).toMatchObject({ status: 1, stdout: '' })
    expect(result.stderr).toContain('start, test, urform')
  })
})
