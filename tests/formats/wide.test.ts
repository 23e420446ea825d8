import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { limits } from '../../src/core/limits.ts'
import { readPasted, readSource } from '../../src/main/formats/read.ts'
import { fileWith, folderWith, outline, read, refusal, tsv } from './support.ts'

const clean = tsv('Gloss|Latin|Spanish', 'night|nokte|not͡ʃe', 'eight||ot͡ʃo')

describe('a wide table', () => {
  it.each(['Notas', 'OBSERVACIONES', 'Remarques', 'Anmerkungen', 'Примечания', 'Catatan', 'TODO'])(
    'reads %s as notes, which would be printed if it were a language',
    async (header) => {
      const { dataset } = await read(tsv(`Gloss|Latin|Notre|${header}`, 'night|nokte|nota|ask again'))
      expect(dataset.languages).toEqual([{ name: 'Latin' }, { name: 'Notre' }])
      expect(dataset.sets[0].note).toBe('ask again')
    },
  )

  it('tells languages from other columns', async () => {
    const { dataset, likelyProto } = await read(
      tsv('ID|SPLIT|Concept|Proto-X|Hong Kong|Notes|Page|Count', 'a7|Validation|dog||ku|odd|p. 3|12'),
    )
    expect(dataset.languages).toEqual([{ name: 'Proto-X', reconstructed: true }, { name: 'Hong Kong' }])
    expect(dataset.sets).toEqual([
      {
        code: 'a7',
        part: 'dev',
        gloss: 'dog',
        note: 'odd',
        extra: { Page: 'p. 3', Count: '12' },
        members: [{ form: 0 }],
      },
    ])
    expect([dataset.target, likelyProto]).toEqual([null, 'Proto-X'])
  })

  it('takes the proto-language and the roles from the user', async () => {
    const { dataset } = await read(tsv('English|Latin|Spanish', 'night|nokte|notʃe'), {
      proto: 'SPANISH',
      roles: { 0: 'gloss', 1: 'ignore' },
    })
    expect(dataset).toMatchObject({ languages: [{ name: 'Spanish' }], target: 0, sets: [{ gloss: 'night' }] })
  })

  it.each<[string, string | Uint8Array]>([
    ['commas', clean.replaceAll('\t', ',')],
    ['semicolons', clean.replaceAll('\t', ';')],
    ['sep=;', `sep=;\r\n${clean.replaceAll('\t', ';')}`],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['a byte order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['titles', `Romance, a list\t\t\nCompiled\t2020\t\n\n${clean}`],
    ['empty rows', clean.replaceAll('\n', '\n\n\t\t\n')],
    ['trailing tabs', clean.replaceAll('\n', '\t\t\n')],
    ['quotes', clean.replace(/[^\t\n]+/g, '"$&"')],
    ['sets as columns', tsv('Language|night|eight', 'Latin|nokte|', 'Spanish|not͡ʃe|ot͡ʃo')],
    ['sets as columns, with an empty corner', tsv('|night|eight', 'Latin|nokte|', 'Spanish|not͡ʃe|ot͡ʃo')],
  ])('reads the same with %s', async (_, variant) => {
    expect((await read(variant)).dataset).toEqual((await read(clean)).dataset)
  })

  it('reads IDs and keywords as other programs and keyboards write them', async () => {
    const { dataset } = await read(tsv('ID|Split|P|Status （P）', '12.0|ｔｅｓｔ|ka|Draft.'))
    expect(dataset.sets).toEqual([{ code: '12', part: 'test', members: [{ form: 0, status: 'draft' }] }])
    expect(dataset.target).toBe(0)
  })

  it('finds the languages of a transposed table in any column, and keeps what describes them', async () => {
    const { dataset } = await read(tsv('Glottocode|dog|Language', 'abcd1234|ka|A', '|ko|B'))
    expect(dataset.languages).toEqual([{ name: 'A', extra: { Glottocode: 'abcd1234' } }, { name: 'B' }])
    expect(outline(dataset)).toEqual({ 1: ['A: k a', 'B: k o'] })
  })

  it('warns of a form that is not written like the rest of its column', async () => {
    const { notices } = await read(tsv('A|B', 'k a|ka', 't a|ta', 'pata|p a t a'))
    expect(notices.map(({ row, message }) => [row, message.slice(0, 8)])).toEqual([
      [4, 'A “pata”'],
      [4, 'B “p a t'],
    ])
  })

  it('reads pasted cells', async () => {
    expect(outline((await readPasted(clean, {})).dataset)).toEqual({
      1: ['Latin: n o k t e', 'Spanish: n o t͡ʃ e'],
      2: ['Spanish: o t͡ʃ o'],
    })
  })

  it('takes a lone quotation mark in a tab-separated file as text', async () => {
    const { dataset } = await read(tsv('Gloss|A|B|Notes', 'one|ka|ko|"', 'two|ta|to|"'))
    expect(dataset.sets.map((set) => set.note)).toEqual(['"', '"'])
  })

  it('keeps and reports two rows with one ID', async () => {
    const { dataset, notices } = await read(tsv('ID|A', '7|ka', '7|ta'))
    expect(dataset.sets.map((set) => set.code)).toEqual(['7', '7'])
    expect(notices).toEqual([
      { kind: 'warning', row: 3, message: 'The ID 7 is used twice. Both sets were kept.' },
    ])
  })

  it('honours a status that it knows and keeps one that it does not', async () => {
    const { dataset } = await read(tsv('P|A|Status', 'ka|ka|Rejected', 'ta|ta|to check'), { proto: 'P' })
    expect(dataset.sets[0]!.members).toEqual([{ form: 0, status: 'rejected' }, { form: 1 }])
    expect(dataset.sets[1]!.extra).toEqual({ Status: 'to check' })
  })
})

describe('bad input', () => {
  it.each<[string | Uint8Array, RegExp]>([
    ['', /data\.tsv is empty/],
    [tsv('A|B'), /no rows below it/],
    [tsv('A|B', '-|-'), /holds no forms/],
    ['Just some words\nand more\n', /row 1: no table was found/],
    [Uint8Array.of(137, 80, 78, 71, 0, 0), /data\.tsv is a binary file/],
    [Buffer.from('A,B\nnée,a\n', 'latin1'), /row 2: this is not UTF-8/],
    [tsv('A|B|C', 'a|b|c', 'a|b'), /data\.tsv, row 3: this row has 2 cells, but the header has 3/],
    [tsv('A|B|C', 'a|b|c|d|e|f|g'), /row 2: this row has 7 cells, but the header has 3/],
    ['A,B\na,b\n"a,b\n', /row 3: a quotation mark/],
    [tsv('Split|A', 'tset|ka'), /row 2: the split is "tset"/],
    [tsv('A|B', `${'a'.repeat(limits.formLength + 1)}|b`), /row 2, A: .* limit of 500 characters/],
    ['a,b\n'.repeat(limits.rows + 1), /limit of 500,000 rows/],
    [
      tsv(Array.from({ length: 5001 }, (_, at) => `L${at}`).join('|'), 'a|'.repeat(5001)),
      /limit of 5,000 languages/,
    ],
  ])('case %# gets one message with its cause', async (content, message) => {
    expect(await refusal(read(content))).toMatch(message)
  })

  it('lists the languages when the proto-language is unknown', async () => {
    expect(await refusal(read(clean, { proto: 'Greek' }))).toMatch(/"Greek".*Latin, Spanish/)
  })

  it('refuses a missing file, a folder and a file past the size limit', async () => {
    expect(await refusal(readSource(join(folderWith(), 'gone.tsv'), {}))).toMatch(
      /gone\.tsv: there is no such/,
    )
    expect(await refusal(readSource(folderWith(), {}))).toMatch(/is a folder/)
    const huge = fileWith('')
    truncateSync(huge, limits.fileBytes + 1)
    expect(await refusal(readSource(huge, {}))).toMatch(/limit of 100 MB/)
  })
})
