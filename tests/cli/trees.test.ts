import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, tsv } from '../formats/support.ts'
import { urform } from './support.ts'

const rows = ['1|1|2|2', '3|3|4|4', '5|5|5|6'].flatMap((codes, concept) =>
  codes.split('|').map((code, at) => `${['A', 'Old B', 'C', 'D'][at]}|c${concept}|ka|${code}`),
)
function files() {
  const folder = folderWith({
    'w.tsv': tsv('DOCULECT|CONCEPT|IPA|COGID', ...rows),
    'extra.nwk': '((A,Old_B)West,C,D,Zulu)Top;',
  })
  return (name: string) => join(folder, name)
}

test('an inferred tree can be given to an import, and exported again', () => {
  const file = files()
  expect(urform('tree', file('w.tsv'), '--out', file('t.nwk'), '--outgroup', 'd').status).toBe(0)
  expect(urform('import', file('w.tsv'), file('p.urform'), '--tree', file('t.nwk')).status).toBe(0)
  expect(urform('export', file('p.urform'), file('t.nwk'), '--format', 'newick').status).toBe(0)
  expect(readFileSync(file('t.nwk'), 'utf8')).toMatch(/^\(D,\(C,\(A,'Old B'\)'Proto-/)
})

test('a tree that does not fit makes no project, also in a dry run, and is never replaced', () => {
  const file = files()
  const tree = ['--tree', file('extra.nwk'), '--proto', 'West']
  for (const more of [[], ['--dry-run']]) {
    const { status, stderr } = urform('import', file('w.tsv'), file('p.urform'), ...tree, ...more)
    expect([status, stderr, existsSync(file('p.urform'))]).toEqual([
      1,
      expect.stringContaining('column 20: there is no language named “Zulu”'),
      false,
    ])
  }
  expect(
    JSON.parse(urform('import', file('w.tsv'), file('p.urform'), ...tree, '--prune', '--json').stdout)
      .languages,
  ).toBe(6)
  expect(urform('tree', file('w.tsv'), ...tree, '--out', file('extra.nwk'), '--force').stderr).toContain(
    'the file being read',
  )
})
