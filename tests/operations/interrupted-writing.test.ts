import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { Cancelled } from '../../src/core/errors.ts'
import { writeContent } from '../../src/main/files/output.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { folderWith } from '../formats/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'

afterEach(() => vi.unstubAllEnvs())

const output = pathToFileURL(join(import.meta.dirname, '../../src/main/files/output.ts')).href

/** Writes in a process of its own, in which `beforeRename` runs before each rename. */
function writeApart(path: string, content: string, beforeRename: string) {
  const script = `import fs from 'node:fs'
    const rename = fs.renameSync
    let renames = 0
    fs.renameSync = (...paths) => { renames++; ${beforeRename}; rename(...paths) }
    const { writeContent } = await import('${output}')
    writeContent(process.argv[1], ${content})`
  return spawnSync(process.execPath, ['--input-type=module', '-e', script, path], { env: process.env })
}

describe.skipIf(process.platform !== 'linux').each([
  ['a file', "'new'"],
  ['a folder', "new Map([['forms.csv', 'new']])"],
])('%s', (_, content) => {
  test('whose writer is killed leaves nothing beside the user’s files, and the next run tidies up', () => {
    const [folder, temporary] = [folderWith(), folderWith()]
    vi.stubEnv('TMPDIR', temporary)
    expect(writeApart(join(folder, 'out'), content, "process.kill(process.pid, 'SIGKILL')").signal).toBe(
      'SIGKILL',
    )
    expect([fs.readdirSync(folder).length, fs.readdirSync(temporary).length]).toEqual([0, 1])
    writeContent(join(folder, 'other'), 'text')
    expect(fs.readdirSync(temporary)).toEqual([])
  })

  test('that must be drafted in its place is finished on Ctrl+C, and its litter tidied after a kill', () => {
    const folder = folderWith()
    vi.stubEnv('TMPDIR', join(folder, 'absent'))
    writeApart(join(folder, 'out'), content, "process.kill(process.pid, 'SIGKILL')")
    expect(fs.readdirSync(folder)).toEqual([expect.stringMatching(/^\.urform\.draft/)])
    expect(writeApart(join(folder, 'out'), content, "process.kill(process.pid, 'SIGINT')").signal).toBe(
      'SIGINT',
    )
    expect(fs.readdirSync(folder)).toEqual(['out'])
  })

  test('is renamed again if that is refused for a moment', () => {
    const folder = folderWith()
    const refuse = "if (renames < 4) throw Object.assign(new Error(), { code: 'EPERM', syscall: 'rename' })"
    expect([writeApart(join(folder, 'out'), content, refuse).status, fs.readdirSync(folder)]).toEqual([
      0,
      ['out'],
    ])
  })
})

test.skipIf(process.platform === 'win32')('a file keeps its permissions, and a link to it stays one', () => {
  const folder = folderWith({ 'real.tsv': 'old' })
  const [real, link] = [join(folder, 'real.tsv'), join(folder, 'link.tsv')]
  fs.chmodSync(real, 0o640)
  fs.symlinkSync(real, link)
  writeContent(link, 'new')
  expect([fs.readFileSync(real, 'utf8'), fs.statSync(real).mode & 0o777]).toEqual(['new', 0o640])
})

test('an export tells its steps, and writes nothing if it is cancelled in any of them', async () => {
  const { project } = await lexiconOf(['night | | notte |'])
  const folder = folderWith()
  for (const last of ['Reading the project', 'Formatting', 'Writing']) {
    const abort = new AbortController()
    const job = { signal: abort.signal, progress: (step: string) => step === last && abort.abort() }
    const writing = exportProject(
      project,
      project.node,
      { path: join(folder, 'out') },
      { format: 'cldf' },
      job,
    )
    await expect(writing).rejects.toBeInstanceOf(Cancelled)
  }
  expect(fs.readdirSync(folder)).toEqual([])
})
