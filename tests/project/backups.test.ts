import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { readPasted } from '../../src/main/formats/read.ts'
import {
  backupTimes,
  keepBackedUp,
  listBackups,
  restoreBackup,
} from '../../src/main/operations/backups/backups.ts'
import { importInto } from '../../src/main/operations/import/importing.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { openFile } from '../../src/main/project/file.ts'
import { formatOf, migrations } from '../../src/main/project/migrations/index.ts'
import { Project } from '../../src/main/project/project.ts'
import { outdated } from '../../src/main/project/rotation.ts'
import type { BackupReason } from '../../src/shared/backups/contract.ts'
import { toyTable } from '../support/family.ts'
import { quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { filled, glossAt, saved, setGloss, spoil } from './backups-support.ts'

const file = scratch()
const backupsOf = (path: string) => new Backups(path).list()
const reasonsOf = (path: string) => backupsOf(path).map(({ reason }) => reason)

test('a backup is left out when nothing has changed, also after a restart', async () => {
  const first = await filled(file('same.urform'))
  await setGloss(first, 'day')
  await first.backUp('automatic')
  await first.backUp('automatic')
  await first.close()
  const second = Project.open(first.path)
  await second.backUp('automatic')
  expect(reasonsOf(first.path)).toEqual(['automatic'])
  await setGloss(second, 'night')
  await second.backUp('automatic')
  await second.backUp('manual')
  await second.close()
  expect(reasonsOf(first.path)).toEqual(['manual', 'automatic', 'automatic'])
})

test('a backup beside slow and failing writes holds only whole changes', async () => {
  const project = await filled(file('busy.urform'))
  await project.write('Notes', (sql) => sql.run('UPDATE sets SET note = ?', 'x'.repeat(50_000)))
  let finished = false
  const backup = project.backUp('manual').finally(() => (finished = true))
  for (let round = 0; !finished; round++) {
    const write = project.write('Slow', async (sql) => {
      sql.run('UPDATE sets SET gloss = ? WHERE id = 1', `round ${round}`)
      await new Promise(setImmediate)
      if (round % 2) throw new Error('Given up')
      sql.run('UPDATE sets SET gloss = ? WHERE id = 100', `round ${round}`)
    })
    await write.catch(() => undefined)
    await new Promise(setImmediate)
  }
  await backup
  await project.close()
  const copy = Project.open(backupsOf(project.path)[0]!.path)
  const glosses = await copy.read((sql) => sql.column('SELECT DISTINCT gloss FROM sets WHERE id IN (1, 100)'))
  expect(glosses).toEqual([expect.stringMatching(/^round \d*[02468]$/)])
  await expect(setGloss(copy, 'changed')).rejects.toThrow('is a backup.')
  await copy.close()
})

test('an import into a project is backed up first, and a new project is not', async () => {
  const path = file('imported.urform')
  const reading = await readPasted(toyTable(5), { proto: 'Proto' })
  await (await importInto(path, 'first.tsv', reading)).close()
  expect(backupsOf(path)).toEqual([])
  await (await importInto(path, 'second.tsv', await readPasted(toyTable(9), { proto: 'Proto' }))).close()
  expect((await listBackups(path)).backups).toMatchObject([
    { reason: 'import', content: { sets: 5, forms: 20, lastChange: 'Import first.tsv' } },
  ])
})

test('a migration goes ahead only after a backup', async () => {
  const path = await saved(file('old.urform'))
  const formats = [...migrations, `UPDATE sets SET gloss = 'migrated'`]
  const { folder } = new Backups(path)
  const before = readFileSync(path)
  writeFileSync(folder, 'a file in the way')
  expect(() => openFile(path, formats)).toThrow(`No backup could be made in ${folder}.`)
  expect(readFileSync(path).equals(before)).toBe(true)

  rmSync(folder)
  const { database } = openFile(path, formats)
  expect(formatOf(database)).toBe(formats.length)
  database.close()
  expect(reasonsOf(path)).toEqual(['upgrade'])
  expect(await glossAt(backupsOf(path)[0]!.path)).toBe('meaning 1')
})

test('even the oldest backup can be restored, and the restore can be taken back', async () => {
  const project = await filled(file('rotated.urform'))
  const { path } = project
  // One day, whenever the test runs.
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2030-06-15T12:00Z'), shouldAdvanceTime: true })
  for (let round = 0; round < 10; round++) {
    vi.setSystemTime(Date.now() + 60_000)
    await setGloss(project, `round ${round}`)
    await project.backUp('automatic')
  }
  vi.setSystemTime(Date.now() + 60_000)
  await setGloss(project, 'latest')
  expect(readdirSync(new Backups(path).folder)).toHaveLength(8)
  await restoreBackup(path, backupsOf(path).at(-1)!.name, quietJob.pool, () => project.close())
  expect(await glossAt(path)).toBe('round 2')
  vi.setSystemTime(Date.now() + 60_000)
  await restoreBackup(path, backupsOf(path)[0]!.name, quietJob.pool)
  expect(await glossAt(path)).toBe('latest')
  vi.useRealTimers()
})

test('a damaged backup, or a file that is not on the list, is not restored', async () => {
  const project = await filled(file('refused.urform'))
  await project.backUp('manual')
  const [{ path, name }] = backupsOf(project.path) as [{ path: string; name: string }]
  spoil(path)
  const release = vi.fn()
  await expect(restoreBackup(project.path, name, quietJob.pool, release)).rejects.toThrow(
    'so nothing was restored',
  )
  await expect(restoreBackup(project.path, '../refused.urform', quietJob.pool, release)).rejects.toThrow(
    'no longer exists',
  )
  expect(release).not.toHaveBeenCalled()
  await project.close()
})

test('a new project does not take over the backups of a deleted one of its name', async () => {
  const first = await filled(file('reused.urform'))
  await first.backUp('manual')
  await first.close()
  rmSync(first.path)
  expect(backupsOf(await saved(first.path))).toEqual([])
  const aside = readdirSync(file('.')).find((name) => name.startsWith('reused.urform until'))
  expect(readdirSync(file(aside!))).toEqual([expect.stringMatching(/^reused .* manual\.urform$/)])
})

test('two years of work keep recent backups, days, months and upgrades', () => {
  let kept: { time: string; reason: BackupReason }[] = []
  for (let hour = 0; hour < 730 * 24; hour++) {
    const time = new Date(Date.UTC(2029, 0, 1, hour)).toISOString()
    kept.unshift({ time, reason: hour === 5 ? 'upgrade' : 'automatic' })
    const old = outdated(kept)
    kept = kept.filter((backup) => !old.includes(backup))
  }
  const hours = kept.map(({ time }) => time.slice(0, 13))
  expect(hours).toHaveLength(8 + 6 + 11 + 1)
  expect([0, 7, 8, 13, 14, 24, 25].map((index) => hours[index])).toEqual([
    ...['2030-12-31T23', '2030-12-31T16', '2030-12-30T23', '2030-12-25T23'],
    ...['2030-11-30T23', '2030-01-31T23', '2029-01-01T05'],
  ])
})

test('backups are tried at intervals, and a lasting failure is reported once', async () => {
  vi.useFakeTimers()
  const backUp = vi.fn().mockRejectedValue(new Error('No room.'))
  const report = vi.fn()
  const stop = keepBackedUp({ backUp }, report)
  await vi.advanceTimersByTimeAsync(2 * backupTimes.between)
  expect([backUp.mock.calls.length, report.mock.calls]).toEqual([3, [['No room.']]])
  backUp.mockResolvedValueOnce(undefined)
  await vi.advanceTimersByTimeAsync(2 * backupTimes.between)
  expect(report).toHaveBeenCalledTimes(2)
  stop()
  expect(vi.getTimerCount()).toBe(0)
  vi.useRealTimers()
})
