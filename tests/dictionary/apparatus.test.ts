import { beforeAll, expect, test } from 'vitest'
import { type BookSettings, defaultBookSettings } from '../../src/core/book/settings.ts'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { type BookMaterial, bookOf } from '../../src/main/formats/dictionary/book.ts'
import { chaptersOf, documentOf, excerptOf } from '../../src/main/formats/dictionary/build.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { soundHistoryOf } from '../../src/main/operations/export/sound-history.ts'
import { Project } from '../../src/main/project/project.ts'
import { addDataset } from '../support/datasets.ts'
import { contentOf } from '../support/projects.ts'
import { linesIn, linesOf } from './support.ts'

/** Model-written. Inner has *p > f; West has *k > s before i. */
const table = [
  'Gloss|Proto|Proto-Inner|North|South|West|East',
  'fire|api|afi|afi|afi|api|api',
  'stone|patu||fatu|fatu|patu|patu',
  'rock, stone|pati||fati||pati|',
  'seven|pitu||fitu|fitu|pitu|pitu',
  'white|puti||futi|muti|puti|puti',
  'skin|kili||kili|kili|sili|kili',
  'dig|kimu||kimu|kimu|simu|kimu',
  'ray|laki||laki|laki|lasi|laki',
  'louse|kutu||kutu|kutu|kutu|kutu',
  'I|aku||aku|aku|aku|aku',
  'eat|kau||kau|kau|kau|kau',
  'skin of a fruit|kili-mua||kili-mua||sili-mua|',
  'net||lam|lam|lam|lan|',
]
  .join('\n')
  .replaceAll('|', '\t')

let material: BookMaterial

beforeAll(async () => {
  const { dataset: flat } = await readPasted(table, { proto: 'Proto' })
  const parents = [undefined, 0, 1, 1, 0, 0]
  const languages = flat.languages.map(({ name }, at) => ({
    name,
    parent: parents[at],
    reconstructed: at === 1,
  }))
  const project = Project.inMemory()
  await project.write('Import', (sql) => addDataset(sql, { ...flat, languages }))
  const settings = { ...defaultBookSettings, abbreviations: { 'Proto-Inner': 'PIn' } }
  const sounds = await soundHistoryOf(project, project.node, settings)
  material = { dataset: await contentOf(project), name: 'Toy', settings, sounds }
})

const excerpt = (id: string, changes: Partial<BookMaterial> = {}) =>
  linesIn(excerptOf(bookOf({ ...material, ...changes }), id)!.blocks)
const section = (title: string, chosen: Partial<BookSettings> = {}) =>
  linesOf(documentOf(bookOf({ ...material, settings: { ...material.settings, ...chosen } })), title)

test('reflexes stand under their subgroup, with its protoform if it has one', () => {
  expect(excerpt('set:1')).toEqual(['*api ‘fire’', 'West api; East api', 'PIn *afi > North afi; South afi'])
  expect(excerpt('set:4')).toEqual(['*pitu ‘seven’', 'West pitu; East pitu', 'Inner: North fitu; South fitu'])
})

test('a lower protoform is nested under a higher one, and a language in a subgroup is not listed with those in none', () => {
  const dataset: Dataset = structuredClone(material.dataset)
  dataset.languages.push({ name: 'Proto-Middle', parent: 0, reconstructed: true })
  dataset.languages[1]!.parent = dataset.languages[4]!.parent = 6
  expect(excerpt('set:1', { dataset }).slice(1)).toEqual([
    'East api',
    'Middle: West api',
    '·PIn *afi > North afi; South afi',
  ])
  dataset.sets[0]!.members.push({
    form: dataset.forms.push({ language: 6, text: 'abi', segments: ['a', 'b', 'i'] }) - 1,
  })
  expect(excerpt('set:1', { dataset }).slice(1)).toEqual([
    'East api',
    'Proto-Middle *abi > West api',
    '·PIn *afi > North afi; South afi',
  ])
})

test('a set with only a lower protoform is headed by that', () => {
  expect(section('Reconstructions for subgroups')).toEqual([
    'Proto-Inner',
    '13. PIn *lam ‘net’',
    'North lam; South lam',
    'Compare West lan',
  ])
})

test('of the protoforms of two subgroups, that of more reflexes heads the set', () => {
  const dataset: Dataset = structuredClone(material.dataset)
  dataset.languages[4]!.parent =
    dataset.languages.push({ name: 'Proto-Far', parent: 0, reconstructed: true }) - 1
  dataset.sets[12]!.members.push({
    form: dataset.forms.push({ language: 6, text: 'lan', segments: ['l', 'a', 'n'] }) - 1,
  })
  expect(excerpt('set:13', { dataset })).toEqual([
    'PIn *lam ‘net’',
    'North lam; South lam',
    'Compare Proto-Far *lan; West lan',
  ])
})

test('entries refer to their doublets, and to those that share a morpheme or a form', () => {
  const references = () => section('Reconstructions').filter((line) => /^(See|Possible)/.test(line))
  expect(references()).toEqual([
    'See also *kili-mua ‘skin of a fruit’ (5)',
    'See also *kili ‘skin’ (4)',
    'Possible doublet: *patu ‘stone’ (10)',
    'Possible doublet: *pati ‘rock’ (9)',
  ])
  const dataset = structuredClone(material.dataset)
  dataset.sets[0]!.members.push(dataset.sets[3]!.members.at(-1)!)
  expect(excerpt('set:1', { dataset }).at(-1)).toBe('See also *pitu ‘seven’')
})

test('a listed affix is glossed where a reflex has it', () => {
  const dataset = structuredClone(material.dataset)
  dataset.sets[11]!.members.at(-1)!.morpheme = 0
  const affix = {
    language: 'West',
    kind: 'suffix',
    segments: ['mua'],
    gloss: 'diminutive',
    note: '',
  } as const
  const affixes = [affix, { ...affix, kind: 'prefix' as const }, { ...affix, language: 'North' }]
  expect(excerpt('set:12', { dataset, affixes })).toContain('Affixes: West -mua ‘diminutive’')
})

test('the tree and the inventory', () => {
  expect(excerpt('tree')).toEqual([
    'The family tree',
    'Proto',
    '·Proto-Inner (PIn)',
    '··North',
    '··South',
    '·West',
    '·East',
  ])
  expect(excerpt('inventory:Proto:consonants').slice(1)).toEqual([
    '|Labial|Dental, alveolar|Velar',
    'Stops|*p|*t|*k',
    'Nasals|*m||',
    'Liquids||*l|',
  ])
  expect(excerpt('inventory:Proto:vowels').slice(1)).toEqual([
    '|Front|Central|Back',
    'High|*i||*u',
    'Low||*a|',
  ])
})

test('the examples of a correspondence show each environment, and avoid an irregular set', () => {
  expect(excerpt('reflexes:consonant:1').slice(1, 5)).toEqual([
    '|North|South|West|East',
    '*p|f|f|p|p',
    '*t|t|t|t|t',
    '*k|k|k|s, k|k',
  ])
  const west = excerpt('correspondence:k').slice(4, 6)
  expect(west[0]).toMatch(/^West\|s\|_i\|4 of 4\|.*si/)
  expect(west[1]).toMatch(/^\|k\|elsewhere\|3 of 3\|.*k/)
  expect(excerpt('correspondence:p').slice(1, 4)).toEqual([
    'Language|Reflex|Sets|*api ‘fire’|*patu ‘stone’|*pitu ‘seven’',
    'North|f|5 of 5|afi|fatu|fitu',
    'South|f|3 of 4|afi|fatu|fitu',
  ])
})

test('a subgroup has the innovations that set it apart', () => {
  expect(
    excerpt('innovations:Proto-Inner')
      .slice(2)
      .map((row) => row.split('|')[0]),
  ).toEqual(['*p > f'])
})

test('tables are numbered in the book, and every part can stand alone', () => {
  const book = bookOf(material)
  const captions = linesIn(documentOf(book).sections.flatMap(({ blocks }) => blocks)).flatMap(
    (line) => /^Table (\d+)\./.exec(line)?.[1] ?? [],
  )
  expect(captions.map(Number)).toEqual(captions.map((_, at) => at + 1))
  expect(captions.length).toBeGreaterThan(10)
  const ids = chaptersOf(book).flatMap(({ parts }) => parts.map(({ id }) => id))
  expect(new Set(ids).size).toBe(ids.length)
  for (const id of ids)
    expect(JSON.stringify(excerptOf(book, id)!.blocks)).not.toMatch(/"link"|subscript|Table\s\d/)
  expect(excerptOf(book, 'set:99')).toBeNull()
})
