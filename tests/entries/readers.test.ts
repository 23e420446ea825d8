import { zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { sensesWording } from '../../src/core/entries/senses.ts'
import { type Reading, readSource } from '../../src/main/formats/read.ts'
import { outline, refusal, tsv } from '../formats/support.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { entry, form, guid, lift, readAs, sfm } from './support.ts'

const entriesOf = ({ dataset }: Reading) =>
  dataset.forms.map(({ text, senses }) => `${text} ${sensesWording(senses!)}`)
const said = ({ notices }: Reading) => notices.map(({ message }) => message)

describe('LIFT', () => {
  const rich = lift(
    `<entry guid="${guid(1)}"><lexical-unit>${form('xx', 'ng<span lang="xx">a</span>lu')}${form('xx-fonipa', 'ŋalu')}</lexical-unit>
     <citation>${form('xx', 'kungalu')}</citation><variant>${form('xx', 'nalu')}</variant>
     <etymology type="proto" source="Old">${form('xx', '*ŋalun')}</etymology>
     <sense id="a"><grammatical-info value="Noun"/>${form('en', 'wave', 'gloss')}${form('pt', 'onda', 'gloss')}
       <definition>${form('en', 'surf &amp; swell')}</definition><example>${form('xx', 'e ngalu')}</example>
       <subsense id="b">${form('en', 'ripple', 'gloss')}</subsense></sense></entry>`,
    entry(2, '-ki', 'plural', '<trait name="morph-type" value="suffix"/>'),
    entry(3, '-tal', 'leg', '<trait name="morph-type" value="bound root"/>'),
    '<entry id="gone" dateDeleted="2020-01-01"/>',
  )

  test('an entry is a form in no set, with its senses and its id', async () => {
    const reading = await readAs('a.lift', rich)
    expect(entriesOf(reading)).toEqual([
      'ngalu 1. (Noun) wave: surf & swell 2. ripple',
      '-ki plural',
      '-tal leg',
    ])
    expect(reading.dataset.forms[0]).toMatchObject({
      code: guid(1),
      gloss: 'wave; ripple',
      extra: { Etymology: 'Old *ŋalun' },
    })
    expect(reading.dataset).toMatchObject({ sets: [], affixes: [{ form: 1, kind: 'suffix' }] })
    expect(said(reading)).toEqual([
      'Examples, variants, relations and custom fields are not imported.',
      'Entries that are marked as deleted: 1.',
    ])
  })

  test('the headword, its writing system and the gloss language can be chosen', async () => {
    const cited = await readAs('a.lift', rich, { headword: 'citation', glossLanguage: 'pt' })
    expect(entriesOf(cited)).toEqual(['kungalu 1. (Noun) onda 2. ripple', '-ki plural', '-tal leg'])
    const phonetic = await readAs('a.lift', rich, { writingSystem: 'xx-fonipa' })
    expect(phonetic.dataset.forms.map(({ segments }) => segments.join(' '))).toEqual(['ŋ a l u'])
    expect(said(phonetic)).toContain('Line 9: The entry for ‘plural’ has no form under Headword.')
    expect(await refusal(readAs('a.lift', rich, { glossLanguage: 'fr' }))).toMatch(
      /gloss languages are: en, pt\./,
    )
  })

  test('citation forms serve where there are no others, also in an archive', async () => {
    const text = lift(entry(1, 'lima', 'hand')).replaceAll('lexical-unit', 'citation')
    const files = ['East/East.lift', 'East/East.lift-ranges', '__MACOSX/East/._East.lift']
    const reading = await readAs(
      'east.zip',
      zipSync(Object.fromEntries(files.map((name) => [name, Buffer.from(text)]))),
      {},
    )
    expect(entriesOf(reading)).toEqual(['lima hand'])
    expect(reading.dataset.languages).toEqual([{ name: 'East' }])
  })

  const withEntity = (declaration: string) =>
    lift(entry(1, 'a', '&x;')).replace('<lift', `<!DOCTYPE lift [<!ENTITY x ${declaration}>]><lift`)
  test.each([
    [lift(entry(1, 'a', 'b'), '<entry><sense></entry>'), /a\.lift, line 4: the XML is broken/],
    [lift(entry(1, 'a', 'b')).replace('</lift>\n', ''), /line 4: the XML is broken/],
    [lift(entry(1, 'a', 'b')).replace('0.13', '2.0'), /line 2: LIFT version 2\.0 is unknown/],
    [lift('<entry/>', '<entry/>'), /line 3: neither this entry nor any other has a form/],
    ['<lift-ranges/>', /line 1: this is XML, but not a LIFT dictionary/],
    [withEntity('"inner"'), /line 3: this names an entity, and Urform expands none/],
    [withEntity('SYSTEM "a.lift"'), /line 3: this names an entity, and Urform expands none/],
  ])('bad input %# is refused with its line', async (text, message) => {
    expect(await refusal(readAs('a.lift', text))).toMatch(message)
  })
})

describe('Toolbox', () => {
  test('both hierarchies, subentries, wrapped lines and affixes', async () => {
    const reading = await readAs(
      'east.db',
      sfm(
        '%_sh v3.0  400  MDF 4.0 /  / %lx lima / %ps n / %sn 1 / %ge hand / %sn 2 / %de the whole / arm, as in |fv{lima ku} / %ps num / %sn 1 / %ge five' +
          ' / %se lima-lima / %ge in_fives / %lx tok / %hm 2 / %sn 1 / %ps v / %ge cut / %sn 2 / %ps n / %ge knife / %xv tok a' +
          ' / %lx a- / %ps prefix / %ge 2SG / %lx -tal ~ -tel / %ps n / %ge leg / %lx / %ge nothing',
      ),
    )
    expect(entriesOf(reading)).toEqual([
      'lima 1. (n) hand 2. (n) the whole arm, as in lima ku 3. (num) five',
      'lima-lima in fives',
      'tok 1. (v) cut 2. (n) knife',
      'a- (prefix) 2SG',
      '-tal (n) leg',
    ])
    expect(reading.dataset.forms[2]!.code).toBe('tok_2')
    expect(reading.dataset.forms[4]!.note).toBe('also -tel')
    expect(reading.dataset.affixes).toEqual([{ form: 3, kind: 'prefix' }])
    expect(said(reading)).toEqual([
      'These markers are not imported: \\xv.',
      'Line 30: The entry for ‘nothing’ has no form under lx.',
    ])
  })

  test('markers can be mapped', async () => {
    const text = sfm('%lx ngalu / %ph ŋalu / %ge wave / %gn ombak')
    expect(entriesOf(await readAs('a.sfm', text, { headword: '\\ph', roles: { 3: 'gloss' } }))).toEqual([
      'ŋalu ombak',
    ])
  })

  test('a marker for each language gives cognate sets', async () => {
    const text = sfm(
      '%lx *lima / %ge hand / %haw lima / %mao rima / %dt 01/Jan/2020 / %lx *mata / %ge eye / %mao mata / %haw maka',
    )
    const { dataset, likelyProto } = await readAs('sets.txt', text, { names: { 2: 'Hawaiian' } })
    expect(likelyProto).toBe('Proto')
    expect(dataset.sets.map(({ gloss }) => gloss)).toEqual(['hand', 'eye'])
    expect(Object.values(outline(dataset))[1]).toEqual([
      'Proto: m a t a',
      'Hawaiian: m a k a',
      'mao: m a t a',
    ])
  })

  test('a file without its record marker is refused, unless another is named', async () => {
    const text = sfm('%_sh v3.0 /  / %ph lima / %ge hand / %ph mata / %ge eye')
    expect(await refusal(readAs('a.sfm', text))).toMatch(/line 3: .* the record marker \\lx is nowhere/)
    expect(await refusal(readAs('a.sfm', 'lima hand'))).toMatch(/line 1: there is no record marker/)
    expect(entriesOf(await readAs('a.sfm', text, { recordMarker: 'ph' }))).toEqual(['lima hand', 'mata eye'])
  })
})

describe('a spreadsheet', () => {
  test('with headwords is a dictionary, whose rows may continue an entry', async () => {
    const table = tsv(
      'ID|Headword|Gloss|POS|Plural',
      '1|lima|hand|n|limaa',
      '1||five|num|',
      '2|-ki|plural||',
      '3||lost|n|',
    )
    const reading = await readAs('east.tsv', table, {})
    expect(entriesOf(reading)).toEqual(['lima 1. (n) hand 2. (num) five', '-ki plural'])
    expect(reading.dataset.forms[0]).toMatchObject({ code: '1', extra: { Plural: 'limaa' } })
    expect(reading.dataset.affixes).toEqual([{ form: 1, kind: 'suffix' }])
    expect(reading.notices).toMatchObject([{ kind: 'skipped', row: 5 }])
  })

  test('of words and glosses is a wordlist until it is called a dictionary', async () => {
    const table = tsv('Word|Gloss', 'lima|hand', 'mata|eye')
    expect((await readAs('a.tsv', table)).preview.layout).toBe('long')
    expect(entriesOf(await readAs('a.tsv', table, { layout: 'entries' }))).toEqual(['lima hand', 'mata eye'])
  })

  const long = (header: string, more: (row: number) => string) =>
    tsv(header, ...Array.from({ length: 3001 }, (_, row) => `lima|meaning ${row}|${more(row)}`))

  test('that is only long is a dictionary, unless a column of cognates is named', async () => {
    const table = long('Form|Gloss|Plural', () => 'limaa')
    expect((await readAs('a.tsv', table)).preview.layout).toBe('entries')
    const named = await readAs('a.tsv', table, {
      language: 'East',
      cognates: 'Plural',
      cognatesPerConcept: false,
    })
    expect(named.dataset.sets).toHaveLength(1)
  })

  test.each([
    ['Form|Gloss|Concept', () => 'HAND'],
    ['Form|Definition|Concept', () => 'HAND'],
    ['Form|Gloss|Nr of family', (row: number) => String(row >> 1)],
    ['Form|Gloss|ID', (row: number) => String(row >> 2)],
    ['Form|Gloss|POc', () => '*lima'],
    ['Form|Gloss|Loan', () => 'yes'],
  ])('with %s stays a wordlist, however long', async (header, more) => {
    expect((await readAs('a.tsv', long(header, more))).preview.layout).toBe('long')
  })

  test('with headwords keeps their concepts', async () => {
    const { dataset } = await readAs('a.tsv', tsv('Headword|Concept|Gloss', 'lima|HAND|forearm', 'ika||fish'))
    expect(dataset.forms.map(({ gloss, concept }) => [gloss, concept])).toEqual([
      ['forearm', 'HAND'],
      ['fish', undefined],
    ])
  })

  test('with a lemma and several languages stays a comparison', async () => {
    expect(
      (await readAs('a.tsv', tsv('Lemma|Definition|East|West', 'lima|hand|lima|rima'), {})).preview.layout,
    ).toBe('wide')
  })
})

test.skipIf(!hasSharedData).each([
  ['Sena.lift', 1462],
  ['Resembli.lift', 255],
  ['wersing.sfm', 1430],
])('every entry of %s is read', async (name, count) => {
  expect((await readSource(sharedData(`formats/dictionaries/${name}`), {})).dataset.forms).toHaveLength(count)
})
