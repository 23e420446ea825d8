import { execFileSync } from 'node:child_process'
import { copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { copyOfFormat1 } from '../released/support.ts'
import { toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const table = file('toy.tsv', toyTable(30, { blank: (index) => index === 0 }))
const [project, withLab] = [file('toy.urform'), copyOfFormat1()]
const counting = ['--proto', 'Proto', '--system', 'correspondence']
const commands: Record<string, (out: string) => string[]> = {
  export: (out) => ['export', project, out, '--format', 'tsv'],
  reconstruct: (out) => ['reconstruct', table, ...counting, '--out', out],
  'lab compare': (out) => ['lab', 'compare', withLab, '--out', out],
}

beforeAll(() => expect(urform('import', table, project, '--proto', 'Proto').status).toBe(0))

test.each(Object.entries(commands))('%s replaces only what it may', (name, command) => {
  const [theirs, other] = [file(`${name}.tsv`, 'years of work'), file(`${name} project`)]
  copyFileSync(project, other)
  // The refusal is all that is said, so no work came before it.
  expect(urform(...command(theirs))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot write .*--force to replace it\.\n$/),
  })
  expect(readFileSync(theirs, 'utf8')).toBe('years of work')
  expect(urform(...command(other), '--force').stderr).toContain('never replaces a project')
  expect(readFileSync(other)).toEqual(readFileSync(project))
  expect(urform(...command(file('x.xlsx'))).stderr).toContain('disagree')

  expect(urform(...command(theirs), '--force').status).toBe(0)
  expect(urform(...command(theirs)).status).toBe(0)
  expect(readFileSync(theirs, 'utf8')).toMatch(/^(ID|Task)\t/)
})

test('the input and the source of a project are never replaced', () => {
  const before = readFileSync(table)
  expect(urform(...commands.reconstruct!(table), '--force').stderr).toContain('it is the file being read')
  expect(urform(...commands.export!(table), '--force').stderr).toContain('imported from it')
  expect(urform('reconstruct', project, '--out', table, '--force').stderr).toContain('imported from it')
  expect(readFileSync(table)).toEqual(before)
})

test.skipIf(process.platform === 'win32')('an output can go to standard output, or nowhere', () => {
  expect(urform(...commands.reconstruct!('/dev/stdout')).stdout).toMatch(/^ID\tRANK\t/)
  expect(urform(...commands.export!('/dev/null'))).toMatchObject({ status: 0, stdout: '' })
  const log = file('log', 'earlier\n')
  const cli = [process.execPath, join(import.meta.dirname, '../../out/main/cli.js')]
  execFileSync('sh', ['-c', '"$@" >> "$0"', log, ...cli, ...commands.export!('/dev/stdout')])
  expect(readFileSync(log, 'utf8')).toMatch(/^earlier\nID\t/)
})
