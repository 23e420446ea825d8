import { expect, test } from 'vitest'
import type { Dataset, ProtoformStatus } from '../../src/core/lexicon/dataset.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { dictionary, linesOf } from '../dictionary/support.ts'
import { roundTrip } from './support.ts'

const form = (language: number, text: string) => ({ language, text, segments: [...text] })

function revised(status: ProtoformStatus = 'accepted'): Dataset {
  return {
    languages: [{ name: 'Proto' }, { name: 'West' }],
    target: 0,
    forms: [
      { ...form(0, 'oktu'), origin: 'typed' },
      { ...form(0, 'okto'), source: 'Field2001[12]', note: 'short o' },
      form(1, 'otto'),
    ],
    sets: [
      {
        code: '1',
        gloss: 'eight',
        members: [{ form: 0, status }, { form: 1, status: 'superseded' }, { form: 2 }],
      },
    ],
  }
}

const protoformsOf = ({ forms, sets, target }: Dataset) =>
  sets[0]!.members
    .filter(({ form }) => forms[form]!.language === target)
    .map(
      ({ form, status = 'accepted' }) =>
        `${forms[form]!.text} ${forms[form]!.origin ?? 'imported'} ${status}`,
    )

test.each(exportFormats)('a superseded protoform comes back from %s', async (format) => {
  const { dataset } = await roundTrip(revised(), format)
  expect(protoformsOf(dataset)).toEqual(['oktu typed accepted', 'okto imported superseded'])
  const isLong = format === 'lingpy' || format === 'cldf'
  expect(dataset.forms.find(({ text }) => text === 'okto')).toMatchObject({
    note: 'short o',
    ...(isLong && { source: 'Field2001[12]' }),
  })
})

test.each(['superseded', 'rejected'])(
  'a protoform typed into an export beside a %s one is accepted',
  async (status) => {
    const table = `ID,Gloss,Proto,West,Status (Proto),Origin,${status} protoforms\n1,eight,oktu,otto,${status},pattern,okto`
    const { dataset } = await readPasted(table, {})
    expect(protoformsOf(dataset)).toEqual(['oktu imported accepted', `okto pattern ${status}`])
  },
)

test('the dictionary names a superseded protoform with its source, and never as a headword', () => {
  expect(linesOf(dictionary({}, revised()).document, 'Reconstructions')).toEqual([
    '1. *oktu ‘eight’',
    'West otto',
    'Supersedes *okto (Field2001: 12)',
  ])
  expect(linesOf(dictionary({ include: ['accepted'] }, revised()).document, 'Reconstructions')).toHaveLength(
    2,
  )
  expect(dictionary({}, revised('rejected')).entries).toMatchObject([{ headword: null }])
})
