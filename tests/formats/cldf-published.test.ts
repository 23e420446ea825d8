// CLDF as it is published: zipped, with columns of its own, and with the traces of the tools that made it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import type { ReadOptions } from '../../src/shared/import/preview.ts'
import { content, fileWith, folderWith, outline, refusal, roundTrip } from './support.ts'

const ontology = 'http://cldf.clld.org/v1.0/terms.rdf#'
const terms: Record<string, string> = {
  ...{ ID: 'id', Name: 'name', Language_ID: 'languageReference', Parameter_ID: 'parameterReference' },
  ...{ Form: 'form', Segments: 'segments', Comment: 'comment', Source: 'source' },
  ...{ Form_ID: 'formReference', Cognateset_ID: 'cognatesetReference' },
}
const term = (name: string) => ({ propertyUrl: ontology + name })

/** The files of a dataset. Rows are separated by ` / `, and `details` adds to the description of a column. */
function filesOf(tables: Record<string, string>, details: Record<string, object> = {}, dialect = {}) {
  const described = Object.entries(tables).map(([component, text]) => ({
    url: `${component}.csv`,
    'dc:conformsTo': `${ontology}${component}Table`,
    tableSchema: {
      columns: text
        .split(' / ')[0]!
        .split(',')
        .map((name) => ({ name, ...(terms[name] && term(terms[name])), ...details[name] })),
    },
  }))
  const texts = Object.entries(tables).map(([component, text]) => [
    `${component}.csv`,
    text.replaceAll(' / ', '\n'),
  ])
  return Object.fromEntries(
    [...texts, ['Wordlist-metadata.json', JSON.stringify({ dialect, tables: described })]].map(
      ([name, text]) => [name!, Buffer.from(text!)],
    ),
  )
}

const readCldf = (tables: Record<string, string>, details = {}, options: ReadOptions = {}) =>
  readSource(folderWith(filesOf(tables, details)), options)

const plain = {
  Language: 'ID,Name / 1,Aa / 2,Bb',
  Form: 'ID,Language_ID,Parameter_ID,Form / f1,1,eye,mata / f2,2,eye,maka',
  Cognate: 'ID,Form_ID,Cognateset_ID / 1,f1,s / 2,f2,s',
}
const reflexes = ['Aa: m a t a', 'Bb: m a k a']

describe('a zipped dataset', () => {
  const { 'Form.csv': forms, ...rest } = filesOf(plain)
  const within = (folder: string) =>
    Object.fromEntries(
      Object.entries({
        ...rest,
        'Form.csv.zip': zipSync({ '__MACOSX/._Form.csv': Buffer.from([0]), 'Form.csv': forms! }),
      }).map(([name, bytes]) => [folder + name, bytes]),
    )
  const others = {
    'words-1a2b/metadata.json': Buffer.from('{"title": "Words"}'),
    'words-1a2b/.zenodo.json': Buffer.from('{}'),
    'words-1a2b/cldf/lingpy-rcParams.json': Buffer.from('{}'),
    '__MACOSX/words-1a2b/._cldf': Buffer.from([0]),
  }

  it.each([
    ['as Zenodo serves it', { ...others, ...within('words-1a2b/raw/cldf/'), ...within('words-1a2b/cldf/') }],
    ['without a folder', within('')],
    ['as Windows once packed it', within('words\\')],
  ])('is read %s', async (_, entries) => {
    const { dataset } = await readSource(fileWith(zipSync(entries), 'words.zip'), {})
    expect(outline(dataset)).toEqual({ s: reflexes })
  })

  it('names a table that it lacks', async () => {
    expect(await refusal(readSource(fileWith(zipSync(rest), 'words.zip'), {}))).toMatch(
      /Form\.csv: the archive holds no such file/,
    )
  })
})

describe('what the metadata declares', () => {
  it.each([
    ['windows-1252', 'latin1'],
    ['latin-1', 'latin1'],
    ['utf-8-sig', 'utf8'],
    ['utf-16', 'utf16le'],
  ] as const)('the encoding %s', async (encoding, written) => {
    const files = filesOf({ Form: 'ID,Language_ID,Form / 1,Aa,mañá' }, {}, { encoding })
    files['Form.csv'] = Buffer.from(`${files['Form.csv']}`, written)
    expect((await readSource(folderWith(files), {})).dataset.forms[0]!.text).toBe('mañá')
  })

  it('the words of a Boolean, separators and nulls', async () => {
    const flag = { datatype: { base: 'boolean', format: 'ja|nein' } }
    const { dataset, notices } = await readCldf(
      {
        Form: 'ID,Language_ID,Form,Segments,Loan,Source / 1,Aa,pa,p|a,ja,Lee1999|?|Kim2001[3] / 2,Bb,a,a,nein,? / 3,Bb,o,o,wohl,',
        Cognate: 'ID,Form_ID,Cognateset_ID,Doubt,Alignment / 1,1,s,nein,p_a / 2,2,s+t,ja,-_a',
      },
      {
        ...{ Loan: flag, Doubt: flag, Segments: { separator: '|' }, Source: { separator: '|', null: '?' } },
        ...{ Alignment: { ...term('alignment'), separator: '_' }, Cognateset_ID: { separator: '+' } },
      },
    )
    expect(outline(dataset)).toEqual({ s: ['Aa: p a', 'Bb: a ?'], t: ['Bb: a ?'] })
    expect(dataset.forms.map(({ loan, source }) => [loan, source])).toEqual([
      [true, 'Lee1999;Kim2001[3]'],
      [undefined, undefined],
      [undefined, undefined],
    ])
    expect(dataset.sets[0]!.members.map(({ alignment }) => alignment)).toEqual([
      ['p', 'a'],
      ['-', 'a'],
    ])
    expect(notices).toEqual([{ kind: 'warning', row: 4, message: 'Loan: “wohl” says neither yes nor no.' }])
  })
})

describe('roots', () => {
  it.each([
    ['Aa', 'Aa (roots)'],
    ['1', 'Aa (roots)'],
    ['[Aa]', 'Aa (roots)'],
    ['3', 'Old Aa'],
    ['old aa', 'Old Aa'],
    ['Ancestral', 'Ancestral'],
  ])('of the language %s stand in %s', async (given, name) => {
    const { dataset } = await readCldf({
      ...plain,
      Language: `${plain.Language} / 3,Old Aa`,
      Cognateset: `ID,Root_Form,Root_Language / s,mata,${given}`,
    })
    expect(outline(dataset)).toEqual({ s: [...reflexes, `${name}: m a t a`] })
    expect(dataset.languages.filter(({ reconstructed }) => reconstructed)).toMatchObject([{ name }])
  })

  it('may be rows of the form table that no judgement names', async () => {
    const { dataset, notices } = await readCldf({
      Language: `${plain.Language} / 3,Proto-Aa`,
      Form: `${plain.Form} / f3,3,eye,mata`,
      Cognate: `${plain.Cognate} / 3,f1,t / 4,f2,u`,
      Cognateset: 'ID,Form_ID,Doubt / s,f3,true / t,f1,false / u,f9,false',
    })
    expect(outline(dataset)).toMatchObject({ t: ['Aa: m a t a'], u: ['Bb: m a k a'] })
    expect(dataset.sets[0]!.members).toEqual([{ form: 0 }, { form: 1 }, { form: 2, doubtful: true }])
    expect(notices.map(({ message }) => message)).toContain('Set u names the form f9, which does not exist.')
  })

  it('join the forms of a proto-language, once', async () => {
    const { dataset } = await readCldf({
      ...plain,
      Language: 'ID,Name / 1,Proto-Aa / 2,Bb',
      Cognateset: 'ID,Root_Form,Root_Language / s,*mata,1 / t,*lima,Proto-Aa',
    })
    expect(outline(dataset)).toEqual({ s: ['Proto-Aa: m a t a', 'Bb: m a k a'], t: ['Proto-Aa: l i m a'] })
  })
})

describe('the columns of a form table', () => {
  const tables = {
    ...plain,
    Form: 'ID,Language_ID,Parameter_ID,Form,Segments,Alignment,Concept_in_Source,Class / f1,1,eye,mata,m a t a,m a t a,face,x / f2,2,eye,maa,m a a,m a - a,,y / f3,2,eye,ko,k o,k o -,,y',
  }

  it('are known as an alignment and a gloss by their names', async () => {
    const { dataset, preview } = await readCldf(tables)
    expect(preview.columns.map(({ role }) => role).join(' ')).toBe(
      'id languageName concept form segments alignment gloss extra',
    )
    expect(dataset.forms.map(({ gloss, concept }) => [gloss, concept])).toEqual([
      ['face', 'eye'],
      ['eye', undefined],
      ['eye', undefined],
    ])
    expect(dataset.sets).toMatchObject([{ gloss: 'eye', members: [{}, { alignment: ['m', 'a', '-', 'a'] }] }])
    expect(dataset.forms.map(({ extra }) => extra?.Alignment)).toEqual([undefined, undefined, 'k o -'])
  })

  it('take the roles that the user gives them', async () => {
    const { dataset } = await readCldf(tables, {}, { roles: { 5: 'ignore', 6: 'note', 7: 'cognates' } })
    expect(outline(dataset)).toEqual({ x: ['Aa: m a t a'], y: ['Bb: m a a', 'Bb: k o'] })
    expect(dataset.forms[0]).toEqual({
      language: 0,
      code: 'f1',
      text: 'mata',
      segments: [...'mata'],
      gloss: 'eye',
      note: 'face',
    })
  })

  it('refer to ID 1 by 1.0, and are reported if they refer to nothing', async () => {
    const { dataset, notices } = await readCldf({
      ...plain,
      Parameter: 'ID,Name / eye,the eye',
      Form: 'ID,Language_ID,Parameter_ID,Form / f1,1.0,eye,mata / f2,2.0,eye,maka / f3,3.0,Eye,ma / f4,3.0,Eye,mo',
    })
    expect(outline(dataset)).toEqual({ s: reflexes })
    expect(notices.map(({ row, message }) => `${row} ${message.split(',')[0]}`)).toEqual([
      '4 No parameter has the ID Eye',
      '4 No language has the ID 3',
    ])
  })

  it('hold two forms in a ~ b', async () => {
    const { dataset } = await readCldf({ ...plain, Form: plain.Form.replace('maka', 'maka ~ maga') })
    expect(outline(dataset)).toEqual({ s: [...reflexes, 'Bb: m a g a'] })
  })
})

it('offers to drop None for a note, and <<x>> among segments', async () => {
  const tables = {
    Form: 'ID,Language_ID,Form,Segments,Comment / 1,Aa,pxa,p <<x>> a,None / 2,Bb,pxo,p <<x>> o,None / 3,Cc,po,p o,rare',
    Cognate: 'ID,Form_ID,Cognateset_ID,Alignment / 1,1,s,p <<x>> a / 2,2,s,',
  }
  const read = (options = {}) => readCldf(tables, { Alignment: term('alignment') }, options)
  const kept = await read()
  expect(kept.dataset.forms.map(({ note }) => note)).toEqual(['None', 'None', 'rare'])
  expect(kept.questions!.map(({ id }) => id)).toEqual(['unknown-graphemes', 'placeholders'])
  const next = await read(kept.questions![0]!.answers[1]!.options)
  const { dataset, questions } = await read(next.questions![0]!.answers[1]!.options)
  expect([outline(dataset), questions]).toEqual([{ s: ['Aa: p a', 'Bb: p o'] }, []])
  expect(dataset.sets[0]!.members[0]!.alignment).toEqual(['p', '-', 'a'])
  expect(dataset.forms.map(({ note }) => note)).toEqual([undefined, undefined, 'rare'])
})

it('previews segments as they are imported, and reads <<Ø>> in brackets as no sound', async () => {
  const { preview } = await readCldf({
    Form: 'ID,Language_ID,Form,Segments / 1,Aa,ta[wØ]u,t a <<[>> w <<Ø>> <<]>> u / 2,Bb,tau,',
  })
  expect(preview.rows[0]![2]!.forms).toEqual([['t', 'a', 'w', 'u']])
  expect(preview.columns[2]!.conventions).toBeDefined()
})

it('keeps tables, terms and sources on the way out again', async () => {
  const files = filesOf(
    {
      Language: 'ID,Name,gc,iso,lat,lon / 1,Aa,abcd1234,abc,-8.5,120 / 2,Bb,,,,',
      Parameter: 'ID,Name,Set,Rank / p1,fly,1441,1 / p2,fly,1504,2 / p3,wing,1257,3',
      Form: 'ID,Language_ID,Parameter_ID,Raw,Form,Gloss,Source / f1,1,p1,Lele!,lele,soar,Lee1999; / f2,2,p2,rere,rere,,Lost2000;Lee1999[3; 5] / f3,2,p1 p3,pau,pau,,',
      Cognate: 'ID,Form_ID,Cognateset_ID,Source / 1,f1,s,Lee1999[1] / 2,f1,t,Lost2000 / 3,f2,s,',
    },
    {
      ...{ gc: term('glottocode'), iso: term('iso639P3code'), lat: term('latitude'), lon: term('longitude') },
      ...{
        Set: term('concepticonReference'),
        Raw: term('value'),
        Source: { separator: ';' },
        Parameter_ID: { separator: ' ' },
      },
    },
  )
  const { dataset } = await readSource(folderWith({ ...files, 'sources.bib': '@book{Lee1999,}' }), {})
  expect(dataset.sets.map(({ members }) => members[0]!.source)).toEqual(['Lee1999[1]', 'Lost2000'])
  const { path, dataset: again } = await roundTrip(dataset, 'cldf')
  expect([content(again), again.concepts]).toEqual([content(dataset), dataset.concepts])

  const { tables } = JSON.parse(readFileSync(join(path, 'cldf-metadata.json'), 'utf8'))
  const termsIn = (url: string) =>
    tables
      .find((table) => table.url === url)
      .tableSchema.columns.map(({ propertyUrl }) => propertyUrl?.slice(ontology.length))
  expect(termsIn('languages.csv').slice(-4)).toEqual(['glottocode', 'iso639P3code', 'latitude', 'longitude'])
  expect(termsIn('parameters.csv')).toContain('concepticonReference')
  expect(termsIn('forms.csv')).toContain('value')
  expect(readFileSync(join(path, 'parameters.csv'), 'utf8')).toBe(
    'ID,Name,Concepticon_ID,Rank\np1,fly,1441,1\np2,fly (p2),1504,2\np3,wing,1257,3\n',
  )
  expect(readFileSync(join(path, 'forms.csv'), 'utf8')).toMatch(
    /,Lee1999,,.*\n.*,"Lee1999\[3, 5\]",Lost2000;Lee1999\[3; 5\],.*\nf3,2,p1;p3,/,
  )
})
