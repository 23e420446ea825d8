import { readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { urform } from '../cli/support.ts'
import { scratch } from '../support/scratch.ts'
import { copyOfFormat1, fixture } from './support.ts'

const file = scratch()
const project = copyOfFormat1()
const isAsReleased = () => readFileSync(project).equals(fixture('format-1.urform'))

test.each([
  ['reconstruct', project, '--system', 'correspondence', '--out', file('candidates.tsv')],
  ['export', project, file('lexicon.tsv'), '--format', 'tsv'],
  ['copy', project, file('copy.urform')],
  ['import', file('new.tsv', 'Gloss\tItalian\nmoon\tluna\n'), project, '--dry-run'],
  ['lab', 'status', project],
  ['transcriptions', project],
])('%s only reads, so the last release can still open the project', (...args) => {
  expect(urform(...args).status).toBe(0)
  expect(isAsReleased()).toBe(true)
  expect(readdirSync(dirname(project))).toEqual(['Format 1.urform'])
})

test('an untouched export is not said to lack the drafts that it leaves out', () => {
  const table = file('untouched.tsv')
  expect(urform('export', project, table, '--format', 'tsv').stderr).toContain('left out: 59')
  expect(urform('import', table, project, '--dry-run').stdout).toContain('project: nothing changes.')
})

test('a command that changes the project upgrades it', () => {
  expect(urform('transcriptions', project, '--rename', 'Broad').stdout).toContain('* Broad')
  expect(isAsReleased()).toBe(false)
})
