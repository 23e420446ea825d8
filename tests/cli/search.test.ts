import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { reflexOf, roots } from '../finds/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()

test('search ranks the sets for each form in none, from a file as from its project', () => {
  const rows = roots.flatMap((root, at) =>
    ['North', 'South', 'West'].map((language) => {
      const isLoose = language === 'West' && at < 2
      return [
        `${language}${at}`,
        language,
        isLoose ? '' : `meaning ${at}`,
        reflexOf(root, language).join(' '),
        isLoose ? '' : 100 + at,
      ]
    }),
  )
  const input = file(
    'words.tsv',
    [['ID', 'DOCULECT', 'CONCEPT', 'TOKENS', 'COGID'], ...rows].map((row) => row.join('\t')).join('\n'),
  )
  expect(urform('import', input, file('words.urform')).status).toBe(0)
  const [fromFile, fromProject] = [input, file('words.urform')].map((path) => {
    expect(urform('search', path, '--out', file('finds.tsv'), '--top', '2').status).toBe(0)
    return readFileSync(file('finds.tsv'), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'))
  })
  expect(fromFile!.map((row) => row.slice(0, row[1] === '2' ? 2 : 3))).toEqual([
    ['ID', 'RANK', 'SET'],
    ['West0', '1', '100'],
    ['West0', '2'],
    ['West1', '1', '101'],
    ['West1', '2'],
  ])
  expect(fromProject).toEqual(fromFile)
})
