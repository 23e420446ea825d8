import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { tableWith } from '../offers/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()

test('revisions writes the offers, best first', () => {
  const [input, out] = [
    file(
      'family.tsv',
      tableWith((word) => word.replaceAll('ki', 'ci')),
    ),
    file('out.tsv'),
  ]
  urform('revisions', input, '--proto', 'Proto', '--out', out)
  expect(readFileSync(out, 'utf8')).toMatch(/^RANK\tKIND\tSOUNDS\tSCORE\t.*\n1\tmerge\tk c\t0\.\d+\t_ i\t/)
})
