import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { generator } from '../../src/main/formats/cldf/tables.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { writeDataset } from '../support/writing.ts'
import { folderWith, outline, read, refusal, tsv } from './support.ts'

const term = (name: string) => `http://cldf.clld.org/v1.0/terms.rdf#${name}`
const column = (name: string, property: string, more = {}) => ({ name, propertyUrl: term(property), ...more })

/** A dataset whose files and columns have none of the usual names. */
function unusual(judgements: string, url = 'words.txt') {
  const words = [
    column('Key', 'id'),
    column('Lect', 'languageReference', { titles: 'Variety', default: 'A' }),
    column('Shape', 'form'),
    column('Sounds', 'segments', { separator: ' ', null: ['NA'] }),
    column('Sense', 'parameterReference', { virtual: true, default: 'dog' }),
  ]
  const links = [
    column('Word', 'formReference'),
    column('Group', 'cognatesetReference'),
    column('Part', 'segmentSlice'),
    { name: 'Doubt' },
  ]
  const tables = [
    { url, 'dc:conformsTo': term('FormTable'), dialect: { delimiter: ';' }, tableSchema: { columns: words } },
    { url: 'links.csv', 'dc:conformsTo': term('CognateTable'), tableSchema: { columns: links } },
  ]
  return folderWith({
    'about.json': JSON.stringify({ tables }),
    'words.txt.zip': zipSync({
      'words.txt': Buffer.from('Shape;Key;Variety;Sounds\n# a comment\nkata;w1;;k a + t a\nko;w2;B;NA\n'),
    }),
    'links.csv': `Word,Group,Part,Doubt\n${judgements}`,
  })
}

describe('reading CLDF', () => {
  it.each([
    ['segments', 'w1,s,1:2,false\nw1,t,4 5,true\nw2,s,,\n'],
    ['morphemes', 'w1,s,1,false\nw1,t,2,true\nw2,s,,\n'],
  ])('finds columns by their terms, and slices that count %s', async (unit, judgements) => {
    const { dataset, notices } = await readSource(unusual(judgements), {})
    expect(outline(dataset)).toEqual({ s: ['A: k a + t a #0', 'B: k o'], t: ['A: k a + t a #1 ?'] })
    expect(dataset.sets[0]!.gloss).toBe('dog')
    expect(notices).toEqual([{ kind: 'changed', message: `Segment_Slice was read as counting ${unit}.` }])
  })

  it.each([
    ['_Cf._ [Samoan](LanguageTable?is_proto#cldf:samoan) _&ast;lili_.', 'Cf. Samoan *lili.'],
    ['See [](Source#cldf:lee1999), [_this_](FormTable#cldf:1).', 'See lee1999, this.'],
    ['*afe, -fe* and **ape**; a_b_c <ŋ> [sic] (1)', '*afe, -fe* and **ape**; a_b_c <ŋ> [sic] (1)'],
    [
      '[ACD](https://example.org/é), <https://example.org>',
      'ACD (https://example.org/é), https://example.org',
    ],
    ['![A map](map.png)\n\n`-ni`', 'A map (map.png)\n\n-ni'],
  ])(
    'reads %s as plain text only in a column that is declared as Markdown, or links to records',
    async (written, plain) => {
      const noteIn = async (more, stamp = {}) => {
        const columns = [
          column('ID', 'id'),
          column('Lect', 'languageReference'),
          column('Form', 'form'),
          column('Comment', 'comment', more),
        ]
        const tables = [{ url: 'forms.csv', 'dc:conformsTo': term('FormTable'), tableSchema: { columns } }]
        const folder = folderWith({
          'about.json': JSON.stringify({ tables, ...stamp }),
          'forms.csv': `ID,Lect,Form,Comment\n1,A,ka,"${written}"\n`,
        })
        return (await readSource(folder, {})).dataset.forms[0].note
      }
      expect(await noteIn({ 'dc:format': 'text/markdown' })).toBe(plain)
      expect(await noteIn({})).toBe(written.includes('#cldf:') ? plain : written)
      expect(await noteIn({}, { 'dc:description': generator })).toBe(written)
    },
  )

  it('reads a folder without metadata', async () => {
    const folder = folderWith({
      'forms.csv': 'ID,Language_ID,Parameter_ID,Form,Cognateset_ID\n1,A,dog,ka,x\n2,B,dog,ko,x\n',
    })
    expect(outline((await readSource(folder, {})).dataset)).toEqual({ x: ['A: k a', 'B: k o'] })
  })

  it('reads the graphemes that a Lexibank profile did not know as plain text', async () => {
    const folder = unusual('w1,x,,\nw2,x,,\nw3,y,1,\n')
    writeFileSync(
      join(folder, 'words.txt'),
      'Shape;Key;Variety;Sounds\n*kú-[na]-;w1;A;<<*>> k <<ú>> <<->> <<[>> n a <<]>> <<->>\nko;w2;B;k o\nú-a;w3;B;<<ú>> + a\n',
    )
    const { dataset, notices } = await readSource(folder, {})
    expect(outline(dataset)).toEqual({ x: ['A: k ú + n a', 'B: k o'], y: ['B: <<ú>> + a #0'] })
    expect(notices).toContainEqual({ kind: 'changed', message: expect.stringContaining('in 1 of the forms') })
  })

  it('says when a table does not match its metadata', async () => {
    const folder = unusual('')
    writeFileSync(join(folder, 'words.txt'), 'Shape,Key\nka,w1\n')
    expect(await refusal(readSource(folder, {}))).toMatch(/words\.txt, row 1: the header has no column Key/)
  })

  it('refuses a broken reference, a table outside the folder and other JSON', async () => {
    expect(await refusal(readSource(unusual('w9,s,,\n'), {}))).toMatch(
      /links\.csv, row 2: there is no form with the ID w9/,
    )
    expect(await refusal(readSource(unusual('', '../words.txt'), {}))).toMatch(/lies outside/)
    expect(await refusal(readSource(join(folderWith({ 'a.json': '{}' }), 'a.json'), {}))).toMatch(
      /not the metadata of a CLDF/,
    )
  })
})

describe('writing CLDF', () => {
  const sample = async (form: string) => (await read(tsv('Gloss|A', `dog|${form}`))).dataset

  it('replaces its own export and leaves other files alone', async () => {
    const folder = folderWith({ 'notes.txt': 'mine' })
    await writeDataset(await sample('ka'), folder, 'cldf')
    await writeDataset(await sample('ko'), folder, 'cldf')
    expect(outline((await readSource(join(folder, 'cldf-metadata.json'), {})).dataset)).toEqual({
      1: ['A: k o'],
    })
    expect(readdirSync(folder).sort().join(' ')).toBe(
      'cldf-metadata.json cognates.csv cognatesets.csv forms.csv languages.csv notes.txt parameters.csv',
    )
  })

  it('does not overwrite a table from elsewhere', async () => {
    const folder = folderWith()
    writeFileSync(join(folder, 'forms.csv'), 'mine')
    expect(await refusal(writeDataset(await sample('ka'), folder, 'cldf'))).toMatch(
      /forms\.csv that Urform did not write/,
    )
    expect([readdirSync(folder), readFileSync(join(folder, 'forms.csv'), 'utf8')]).toEqual([
      ['forms.csv'],
      'mine',
    ])
  })
})
