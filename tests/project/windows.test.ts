// What Windows does otherwise. `npm run wine` runs the tests that need it.
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { checkName, forSqlite, inFileName } from '../../src/main/files/names.ts'
import { restoreBackup } from '../../src/main/operations/backups/backups.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { Project } from '../../src/main/project/project.ts'
import { urform } from '../cli/support.ts'
import { fixture } from '../released/support.ts'
import { toyTable } from '../support/family.ts'
import { quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { filled, glossAt, setGloss } from './backups-support.ts'

const file = scratch()

test.each([
  ['C:\\work\\draft: 2.tsv', 'no : in a name'],
  ['*Proto.urform', 'no * in a name'],
  ['words.', 'ends in a full stop'],
  ['aux.urform', 'AUX for a device'],
  ['work/Com1', 'COM1 for a device'],
])('Windows alone refuses the name %s', (path, cause) => {
  expect(() => checkName(path, 'win32')).toThrow(cause)
  expect(() => checkName(path, 'linux')).not.toThrow()
})

test.each(['C:\\aux verbs.tsv', 'D:Konjo.urform', 'work\\ǃXóõ.urform', 'cldf\\', '.', 'C:\\'])(
  'Windows takes the name %s',
  (path) => expect(() => checkName(path, 'win32')).not.toThrow(),
)

test('a suggested name suits every system', () => {
  expect(inFileName('*Proto-Ju|ʼhoan/ǂKhomani? ')).toBe('Proto-JuʼhoanǂKhomani')
})

test('only a long path is marked for SQLite', () => {
  const long = `${'folder\\'.repeat(40)}a.urform`
  expect(
    ['C:\\a.urform', `C:\\${long}`, `\\\\server\\share\\${long}`].map((path) => forSqlite(path, 'win32')),
  ).toEqual(['C:\\a.urform', `\\\\?\\C:\\${long}`, `\\\\?\\UNC\\server\\share\\${long}`])
})

test('a project at a long path with any letters is made, backed up, restored and upgraded', async () => {
  const folder = `${'Université de Ŋgaoundéré 語言學 #1 100%/'.repeat(6)}`
  mkdirSync(file(folder), { recursive: true })
  const project = await filled(file(`${folder}ǃXóõ.urform`))
  await project.backUp('manual')
  await setGloss(project, 'later')
  await project.close()
  await restoreBackup(project.path, new Backups(project.path).list()[0].name, quietJob.pool)
  expect(await glossAt(project.path)).toBe('meaning 1')

  const old = file(`${folder}old.urform`, fixture('format-1.urform'))
  await Project.open(old).close()
  expect(new Backups(old).list()).toMatchObject([{ reason: 'upgrade' }])
})

const table = file('Words.tsv', toyTable(8))
const exported = (project: string, out: string) =>
  urform('export', project, out, '--format', 'tsv', '--force')

test.runIf(existsSync(file('words.tsv')))(
  'a source that was saved anew is not replaced under its name in another case',
  () => {
    urform('import', table, file('cased.urform'), '--proto', 'Proto')
    renameSync(file('saved', toyTable(9)), table)
    expect(exported(file('cased.urform'), file('WORDS.tsv')).stderr).toContain('imported from it')
    expect(readFileSync(table, 'utf8')).toBe(toyTable(9))
  },
)

describe.runIf(process.platform === 'win32')('on Windows', () => {
  test('a name that it forbids is refused, for a project and an export', () => {
    expect(urform('import', table, file('con.urform')).stderr).toContain('CON for a device')
    expect(urform('reconstruct', table, '--proto', 'Proto', '--out', file('a:b.tsv')).stderr).toContain(
      'no : in',
    )
  })

  test('an output that another program holds is refused before any work', () => {
    const out = file('held.tsv', 'open in a spreadsheet')
    /** libuv's UV_FS_O_EXLOCK. */
    const held = openSync(out, 0x1000_0000)
    const { stderr } = urform('reconstruct', table, '--proto', 'Proto', '--out', out, '--force')
    closeSync(held)
    expect(stderr).toMatch(/^Cannot write .*another program has it open.*\n$/)
  })
})
