import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { readProfileFile } from '../../src/main/formats/profile-file.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { content, roundTrip } from './support.ts'

const middleChinese = 'Middle Chinese (Baxter and Sagart 2014)'
const polynesian = 'lingpy/polynesian-aligned_22112018_corrected.tsv'

describe.skipIf(!hasSharedData)('published data', () => {
  it.each([
    ['wikihan/wikihan-ipa-reconstruction.tsv', { proto: middleChinese }, [9, 37_494, 5165, 5165]],
    ['wikihan/wikihan-ipa.tsv', { proto: middleChinese }, [9, 80_284, 21_227, 13_472]],
    [polynesian, { proto: 'Polynesian_658' }, [31, 7518, 1456, 202]],
    [polynesian, { proto: 'Polynesian_658', cognates: 'COGIDS' }, [31, 7518, 2013, 258]],
    ['lingpy/burmish.tsv', { proto: 'ProtoBurmish' }, [9, 5408, 3739, 935]],
    ['lingpy/east-polynesian.tsv', {}, [10, 1597, 493, 0]],
    ['cldf/chacontukanoan', { proto: 'Prototucanoan' }, [16, 1542, 149, 141]],
    ['cldf/carvalhopurus/cldf-metadata.json', { proto: 'Proto-Purus' }, [4, 731, 206, 206]],
  ])('%s has its languages, forms, sets and protoforms with %o', async (file, options, counts) => {
    const { languages, forms, sets, target } = (await readSource(sharedData(`formats/${file}`), options))
      .dataset
    const reconstructed = sets.filter((set) =>
      set.members.some(({ form }) => forms[form]!.language === target),
    )
    expect([languages.length, forms.length, sets.length, reconstructed.length]).toEqual(counts)
  })

  it.each(['wikihan', 'wikihan-aug', 'hou', 'romance-phon', 'romance-orth', 'burmish', 'lalo', 'purus'])(
    'the %s benchmark comes through token for token',
    async (name) => {
      const path = sharedData(`benchmarks/${name}.tsv`)
      const { languages, forms, sets } = (await readSource(path, {})).dataset
      const rows = sets.map(({ code, part, gloss, members }) => {
        const cells = languages.map(() => '')
        for (const { form } of members) cells[forms[form]!.language] += forms[form]!.segments.join(' ')
        return [code, part, gloss, ...cells].join('\t')
      })
      expect(rows).toEqual(readFileSync(path, 'utf8').split('\n').slice(1, -1))
    },
  )

  it.each([
    ['wikihan/wikihan-ipa-reconstruction.tsv', 'csv'],
    ['lingpy/east-polynesian.tsv', 'lingpy'],
    ['lingpy/burmish.tsv', 'cldf'],
    ['cldf/chacontukanoan', 'lingpy'],
    ['cldf/carvalhopurus', 'cldf'],
  ] as const)('%s comes back from %s', async (file, format) => {
    const { dataset } = await readSource(sharedData(`formats/${file}`), {})
    expect(content((await roundTrip(dataset, format)).dataset)).toEqual(content(dataset))
  })

  it('the Tukanoan profile has its rules', () => {
    const { rules, warnings } = readProfileFile(
      sharedData('formats/orthography/chacontukanoan-orthography.tsv'),
    )
    expect([rules.length, rules.filter((rule) => rule.output === 'NULL').length, warnings]).toEqual([
      98,
      8,
      [],
    ])
  })
})
