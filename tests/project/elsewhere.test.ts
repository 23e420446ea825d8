import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { hostname } from 'node:os'
import { describe, expect, test } from 'vitest'
import { restoreBackup } from '../../src/main/operations/backups/backups.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { Project } from '../../src/main/project/project.ts'
import { markerOf, markOpen } from '../support/marker.ts'
import { contentOf, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { filled, glossAt, saved, setGloss } from './backups-support.ts'

const file = scratch()
const newestBackup = (path: string) => new Backups(path).list()[0]!

test('a project is marked while it is open, also if it is renamed meanwhile', async () => {
  const project = await filled(file('marked.urform'))
  expect(JSON.parse(readFileSync(markerOf(project.path), 'utf8')).host).toBe(hostname())
  if (process.platform !== 'win32') renameSync(project.path, file('renamed.urform'))
  await project.close()
  expect([project.path, file('renamed.urform')].map(markerOf).filter(existsSync)).toEqual([])
})

describe('a project that is open on another computer', () => {
  test('says where and since when, can be read, and is left untouched', async () => {
    const path = await saved(file('theirs.urform'))
    const marker = markOpen(path)
    const before = readFileSync(path)
    const project = Project.open(path)
    expect((await contentOf(project)).sets).toHaveLength(100)
    await expect(setGloss(project, 'mine')).rejects.toThrow(
      /theirs.urform is open on office-pc, since 1\d May 2031/,
    )
    await project.backUp('manual')
    await project.close()
    await expect(restoreBackup(path, newestBackup(path).name, quietJob.pool)).rejects.toThrow(
      'is open on office-pc',
    )
    expect([readFileSync(path).equals(before), readFileSync(markerOf(path), 'utf8')]).toEqual([true, marker])
  })

  test('can be opened anyway', async () => {
    const path = await saved(file('taken.urform'))
    markOpen(path)
    const project = Project.open(path, { anyway: true })
    await setGloss(project, 'mine')
    await project.close()
    expect([existsSync(markerOf(path)), await glossAt(path)]).toEqual([false, 'mine'])
  })

  test('may be so if its marker is damaged', async () => {
    const path = await saved(file('garbled.urform'))
    writeFileSync(markerOf(path), '{"host": "off')
    const project = Project.open(path)
    expect(project.readOnly).toContain('may be open on another computer, since')
    await project.close()
  })
})

test.each<[string, (path: string) => unknown]>([
  ['left by a crash here', (path) => markOpen(path, hostname())],
  ['that is empty', (path) => writeFileSync(markerOf(path), '')],
  ['that is a folder', (path) => mkdirSync(markerOf(path))],
  ['that is a link', (path) => process.platform === 'win32' || symlinkSync(file('thesis'), markerOf(path))],
])('a marker %s is not in the way', async (name, leave) => {
  const thesis = file('thesis', 'years of work')
  const path = await saved(file(`${name}.urform`))
  leave(path)
  const project = Project.open(path)
  await setGloss(project, 'mine')
  await project.close()
  expect([await glossAt(path), readFileSync(thesis, 'utf8')]).toEqual(['mine', 'years of work'])
})

test('a new project does not inherit the marker of a deleted one', async () => {
  markOpen(file('anew.urform'))
  expect(await glossAt(await saved(file('anew.urform')))).toBe('meaning 1')
})

describe('while a project is open here', () => {
  test('a lost marker and a touched file change nothing', async () => {
    const project = await filled(file('touched.urform'))
    await setGloss(project, 'first')
    await project.undo()
    rmSync(markerOf(project.path))
    utimesSync(project.path, 1e9, 1e9)
    await setGloss(project, 'mine')
    expect(existsSync(markerOf(project.path))).toBe(true)
    await project.close()
  })

  test('another computer takes over: changes stop, and ours are backed up', async () => {
    const project = await filled(file('lost.urform'))
    await setGloss(project, 'mine')
    const marker = markOpen(project.path)
    await expect(setGloss(project, 'late')).rejects.toThrow(/is now open on office-pc.* kept under Backups/)
    await project.close()
    expect(await glossAt(newestBackup(project.path).path)).toBe('mine')
    expect(readFileSync(markerOf(project.path), 'utf8')).toBe(marker)
  })

  test.runIf(process.platform !== 'win32').each([
    ['by a rename', 'an edit', renameSync],
    ['by a rename', 'closing', renameSync],
    ['in place', 'an edit', copyFileSync],
    ['in place', 'closing', copyFileSync],
  ])('another version arrives %s: at %s, both versions are whole', async (way, moment, arrive) => {
    const path = await saved(file(`${way} ${moment}.urform`))
    copyFileSync(path, file('sent.urform'))
    const theirs = Project.open(file('sent.urform'))
    await setGloss(theirs, 'theirs')
    await theirs.close()
    const project = Project.open(path)
    await setGloss(project, 'mine')
    utimesSync(path, 1e9, 1e9)
    await project.checkTenure()
    arrive(theirs.path, path)
    if (moment === 'an edit')
      await expect(setGloss(project, 'late')).rejects.toThrow(
        /replaced by another version.* kept under Backups/,
      )
    await project.close()
    expect([await glossAt(path), await glossAt(newestBackup(path).path)]).toEqual(['theirs', 'mine'])
  })
})
