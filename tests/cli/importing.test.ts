import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toyTable } from '../support/family.ts'
import { markerOf, markOpen } from '../support/marker.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const header = 'Gloss,Proto,Aa,Bb,Notes\n'

test('an import says what the file lacks or leaves blank, and the flags that it names act on that', () => {
  const project = file('words.urform')
  urform(
    'import',
    file('words.csv', `${header}hand,*lima,lima,rima,private\neye,*mata,mata,maka,\n`),
    project,
  )
  const shorter = file('words.csv', `${header}hand,*lima,lima,rima,\n`)
  const { stdout } = urform('import', shorter, project)
  expect(stdout).toMatch(/with --update\.\n.*1 note\..*with --clear\.\n.* 2 sets/)
  expect(urform('import', shorter, project, '--clear').stdout).toMatch(
    /1 value cleared.*\n {2}cleared: .*private\n {2}kept: .*a set of 3 forms\n[^]* 2 sets/,
  )
  expect(urform('import', shorter, project, '--update').stdout).toContain('1 set and 3 forms removed')
})

test('a project that is open on another computer is read, and changed only with --open-anyway', () => {
  const [table, project] = [file('toy.tsv', toyTable(40)), file('toy.urform')]
  urform('import', table, project, '--proto', 'Proto')
  markOpen(project)
  for (const command of [
    ['import', table, project],
    ['train', project],
  ]) {
    const { status, stderr } = urform(...command)
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^\S.* is open on office-pc, since .*\n.*--open-anyway/),
    ])
  }
  expect(urform('export', project, file('out.tsv'), '--format', 'tsv').status).toBe(0)
  expect(urform('lab', 'status', project).status).toBe(0)
  expect(urform('lab', 'split', project, '--open-anyway').status).toBe(0)
  expect(existsSync(markerOf(project))).toBe(false)
})

test.runIf(process.platform !== 'win32')('Ctrl+C leaves no marker', async () => {
  const project = file('stopped.urform')
  urform('import', file('large.tsv', toyTable(300)), project, '--proto', 'Proto')
  const child = spawn(process.execPath, [
    join(import.meta.dirname, '../../out/main/cli.js'),
    'train',
    project,
  ])
  await once(child.stderr, 'data')
  expect(existsSync(markerOf(project))).toBe(true)
  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
  expect(existsSync(markerOf(project))).toBe(false)
})
