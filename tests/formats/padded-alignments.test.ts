import { expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { formatLingpy } from '../../src/main/formats/long/write.ts'
import { read, tsv } from './support.ts'

const alignments = ({ sets }: Dataset) =>
  sets.map(({ members }) => members.map(({ alignment }) => alignment?.join(' ')))

test('a compound’s unaligned morphemes come back unaligned, unless they were aligned elsewhere', async () => {
  const { dataset } = await read(
    tsv('DOCULECT|TOKENS|COGIDS|ALIGNMENT', 'A|k a + m i|1 2|k a - + m i', 'B|k a n + m u|1 2|k a n + m u'),
  )
  for (const member of dataset.sets[1]!.members) delete member.alignment
  const text = formatLingpy(dataset).content as string
  expect(alignments((await read(text)).dataset)).toEqual([
    ['k a -', 'k a n'],
    [undefined, undefined],
  ])
  const edited = text
    .replace('k a - + m i', 'k a - + m i -')
    .replace('\t1 2\tk a n + m u', '\t1 2\tk a n + m - u')
  expect(alignments((await read(edited)).dataset)[1]).toEqual(['m i -', 'm - u'])
})
