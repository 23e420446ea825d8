import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { restoreBackup } from '../../src/main/operations/backups/backups.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { draftFor } from '../../src/main/files/drafts.ts'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { contentOf, projectOf, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { filled, glossAt, saved, setGloss, spoil } from './backups-support.ts'

const file = scratch()
const child = join(import.meta.dirname, 'faults-child.ts')
const posix = process.platform !== 'win32'
const run = (command: string, ...parts: string[]) =>
  JSON.parse(execFileSync(command, parts, { encoding: 'utf8' }))
const inChild = (...parts: string[]) => run(process.execPath, child, ...parts)

describe('a full disk', () => {
  test('refuses the change, and work goes on once there is room', async () => {
    const project = await filled(file('full.urform'))
    const before = await contentOf(project)
    await project.read((sql) => sql.value('PRAGMA max_page_count = 1'))
    await expect(projectOf(toyTable(100), project)).rejects.toThrow(
      `${project.path} could not be changed, because the disk is full.`,
    )
    expect(await contentOf(project)).toEqual(before)
    await project.read((sql) => sql.value('PRAGMA max_page_count = 100000'))
    await setGloss(project, 'room')
    await project.close()
    expect(await glossAt(project.path)).toBe('room')
  })

  test.runIf(posix)('in the middle of a commit leaves the file as it was', async () => {
    const path = await saved(file('limited.urform'))
    const before = readFileSync(path)
    const { write, sets } = run(
      'bash',
      '-c',
      'ulimit -f 600 && exec "$@"',
      '-',
      process.execPath,
      child,
      path,
    )
    expect(write).toMatch(/limited\.urform could not be .* as it was before/)
    expect(sets).toBe(100)
    expect(readFileSync(path).equals(before)).toBe(true)
  })
})

describe.runIf(posix)('without the right to write', () => {
  test.each([
    ['file', 0o444, 0o777, 'is read-only. You can read and export it.'],
    ['folder', 0o666, 0o555, 'is in a folder that is read-only. You can read and export it.'],
  ])('to its %s, a project opens for reading and says so', async (name, fileMode, folderMode, message) => {
    const folder = file(name)
    mkdirSync(folder)
    const path = await saved(join(folder, 'kept.urform'))
    // A file that would have to be changed before use, were it writable.
    if (name === 'folder') new Sqlite(path).exec('CREATE VIEW extra AS SELECT 1').close()
    const before = readFileSync(path)
    chmodSync(dirname(folder), 0o755)
    chmodSync(path, fileMode)
    chmodSync(folder, folderMode)
    const report = inChild(path, '--unprivileged')
    chmodSync(folder, 0o755)
    const said = expect.stringContaining(`${path} ${message}`)
    expect(report).toEqual({ readOnly: said, write: said, sets: 100 })
    expect(readFileSync(path).equals(before)).toBe(true)
  })
})

describe('a damaged file', () => {
  test.each<[string, (path: string) => void]>([
    ['cut in half', (path) => truncateSync(path, statSync(path).size / 2)],
    ['short of its last bytes', (path) => truncateSync(path, statSync(path).size - 10)],
    ['emptied', (path) => truncateSync(path, 0)],
    ['with garbage in the middle', spoil],
    ['with garbage for a header', (path) => writeFileSync(path, readFileSync(path).fill(7, 0, 100))],
    ['without one of its tables', (path) => new Sqlite(path).exec('DROP TABLE parts').close()],
  ])('%s is refused untouched, and is kept when a backup is restored', async (name, damage) => {
    const project = await filled(file(`${name}.urform`))
    const { path } = project
    await project.backUp('automatic')
    await project.close()
    damage(path)
    const damaged = readFileSync(path)
    expect(() => Project.open(path)).toThrow(`${path} is damaged. Restore it from a backup.`)
    expect(readFileSync(path).equals(damaged)).toBe(true)

    await restoreBackup(path, new Backups(path).list()[0]!.name, quietJob.pool)
    expect(await glossAt(path)).toBe('meaning 1')
    const [kept] = new Backups(path).list()
    expect(kept?.reason).toBe('damaged')
    expect(readFileSync(kept!.path).equals(damaged)).toBe(true)
  })

  test('too large to check at opening is found out by its backup, which replaces no good one', async () => {
    const first = await filled(file('large.urform'))
    await first.write('Notes', (sql) => sql.run('UPDATE sets SET note = ?', 'x'.repeat(100_000)))
    await first.backUp('automatic')
    await first.close()
    const good = new Backups(first.path).list()
    spoil(first.path)

    const second = Project.open(first.path)
    await expect(second.backUp('automatic')).rejects.toThrow('large.urform is damaged.')
    await expect(second.undo()).rejects.toThrow('large.urform is damaged.')
    await second.close()
    expect(new Backups(first.path).list()).toEqual(good)
    await restoreBackup(first.path, good[0]!.name, quietJob.pool)
    expect(await glossAt(first.path)).toBe('meaning 1')
  })
})

describe('a file that is open', () => {
  test.runIf(posix)('and moved takes no more changes, and is whole in its new place', async () => {
    const project = await filled(file('here.urform'))
    await setGloss(project, 'confirmed')
    renameSync(project.path, file('there.urform'))
    await expect(setGloss(project, 'late')).rejects.toThrow('here.urform was moved, replaced or deleted')
    await project.close()
    expect(await glossAt(file('there.urform'))).toBe('confirmed')
  })

  test.runIf(posix).each(['an edit', 'closing'])('and deleted is rescued at %s', async (moment) => {
    const project = await filled(file(`deleted before ${moment}.urform`))
    await setGloss(project, 'confirmed')
    rmSync(project.path)
    if (moment === 'an edit') await expect(setGloss(project, 'late')).rejects.toThrow('in the newest backup')
    await project.close()
    await restoreBackup(project.path, new Backups(project.path).list()[0]!.name, quietJob.pool)
    expect(await glossAt(project.path)).toBe('confirmed')
  })

  test('keeps other processes out, also after a backup and a second try from its own', async () => {
    const project = await filled(file('held.urform'))
    await project.backUp('manual')
    const inUse = 'is in use by another Urform window or command'
    expect(() => Project.open(project.path)).toThrow(inUse)
    await expect(
      restoreBackup(project.path, new Backups(project.path).list()[0]!.name, quietJob.pool),
    ).rejects.toThrow(inUse)
    expect(inChild(project.path).refused).toContain(inUse)
    await setGloss(project, 'mine')
    await project.close()
    expect(inChild(project.path).write).toBe('done')
    expect(await glossAt(project.path)).toBe('mine')
  })
})

test('triggers and views stored in a file never run, and stay in a backup', async () => {
  const path = await saved(file('colleague.urform'))
  new Sqlite(path)
    .exec(`CREATE TRIGGER "od""d" AFTER UPDATE ON sets BEGIN UPDATE sets SET note = 'triggered'; END`)
    .exec(`CREATE VIEW json_each AS SELECT 1 AS value`)
    .close()
  const project = Project.open(path)
  await setGloss(project, 'night')
  expect(await project.read((sql) => sql.column('SELECT DISTINCT note FROM sets'))).toEqual([''])
  await project.close()
  expect(readFileSync(new Backups(path).list()[0]!.path).includes('triggered')).toBe(true)
})

test('the draft of a killed creation is tidied, and one under way is not', async () => {
  const path = file('drafted.urform')
  const ended = run(process.execPath, '--print', 'String(process.pid)')
  const abandoned = `${path}.draft-${ended}-0123abcd.part`
  const drafts = [abandoned, `${abandoned}-journal`, draftFor(path)]
  for (const draft of drafts) writeFileSync(draft, '')
  await saved(path)
  expect(drafts.map(existsSync)).toEqual([false, false, true])
})
