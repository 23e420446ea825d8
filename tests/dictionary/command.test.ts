import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { afterEach, beforeAll, expect, test, vi } from 'vitest'
import { isOnPath } from '../../scripts/setup/paths.js'
import { urform } from '../cli/support.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const project = file('Toy.urform')
const write = (name: string, ...flags: string[]) => urform('export', project, file(name), ...flags)

beforeAll(() => {
  const table = file('toy.tsv', 'Gloss\tProto\tNorth\tSouth\nwater\tʃui\tɕy\tʃwi\nstar\t\tter\ttar\n')
  expect(urform('import', table, project, '--proto', 'Proto').status).toBe(0)
})
afterEach(() => vi.unstubAllEnvs())

test('--include chooses the entries, and the rest are counted', () => {
  const { status, stderr } = write('some.html', '--format', 'html', '--include', 'accepted,draft')
  expect({ status, stderr }).toEqual({ status: 0, stderr: 'Sets left out for their status: 1.\n' })
  const html = readFileSync(file('some.html'), 'utf8')
  expect(html).toContain('<b>*ʃui</b> ‘water’')
  expect(html).not.toContain('‘star’')
})

test.each([
  ['missing/out.pdf', ['--format', 'pdf'], 'there is no folder'],
  ['empty.docx', ['--format', 'docx', '--include', 'draft'], 'no set has a status that you chose'],
  ['slip.tex', ['--format', 'latex', '--include', 'acepted'], 'Choose among accepted'],
  ['data.csv', ['--format', 'csv', '--include', 'draft'], '--include is for a dictionary'],
  ['node.csv', ['--format', 'csv', '--proto', 'Proto'], '--proto is for a dictionary'],
  ['leaf.html', ['--format', 'html', '--proto', 'North'], 'no node named "North". Its nodes are: Proto.'],
])('%s is refused', (name, flags, cause) => {
  const { status, stderr } = write(name, ...flags)
  expect(status).toBe(1)
  expect(stderr).toContain(cause)
  expect(existsSync(file(name))).toBe(false)
})

test('a PDF is printed without a display', ({ skip }) => {
  vi.stubEnv('DISPLAY', undefined)
  vi.stubEnv('WAYLAND_DISPLAY', undefined)
  expect(write('toy.pdf', '--format', 'pdf')).toMatchObject({ status: 0, stdout: '' })
  expect(readFileSync(file('toy.pdf'), 'latin1')).toMatch(/^%PDF-/)
  skip(!isOnPath('pdftotext'), 'pdftotext is needed to read the pages')
  expect(execFileSync('pdffonts', [file('toy.pdf')], { encoding: 'utf8' })).toMatch(
    /CharisSIL-Bold .* yes yes yes/,
  )
  expect(execFileSync('pdftotext', [file('toy.pdf'), '-'], { encoding: 'utf8' })).toContain('*ʃui ‘water’')
})
