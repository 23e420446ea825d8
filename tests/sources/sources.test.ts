import { describe, expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { Random } from '../../src/core/math/random.ts'
import { compileProfile } from '../../src/core/profiles/profile.ts'
import { sourcesIn } from '../../src/core/sources/names.ts'
import { underProfile } from '../../src/core/sources/reading.ts'
import { splitsBySource } from '../../src/core/sources/splits.ts'
import { draftLawsFor } from '../../src/main/operations/laws/laws.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { rawTextReader } from '../../src/main/project/profiles.ts'
import { sourcesOf } from '../../src/main/project/sources/sources.ts'
import { change, cloneOf, merge } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { toySets } from '../support/family.ts'
import { atNode, contentOf } from '../support/projects.ts'

const west = 2
const rules = [
  { grapheme: 'o', output: 'u' },
  { grapheme: 'c', output: 'k' },
]

/** West has *p > f and no other change. Lee, the source of two of its words in three, writes u as o and k as c. */
async function twoSources() {
  const isLee = (index: number) => index % 3 > 0
  const rows = toySets(90).map(({ gloss, proto, reflexes }, index) => {
    const word = proto.join('').replaceAll('p', 'f')
    const written = isLee(index) ? word.replaceAll('u', 'o').replaceAll('k', 'c') : word
    return [gloss, proto.join(''), written, reflexes[1]!.join('')].join('|')
  })
  const cite = ({ forms }: Dataset) =>
    forms
      .filter(({ language }) => language === 1)
      .forEach((form, index) => (form.source = isLee(index) ? `Lee 1999: ${index}` : `Meier2005[${index}]`))
  const lexicon = await lexiconOf(rows, cite)
  const node = atNode(lexicon.project)
  return {
    ...lexicon,
    splits: () => askAnalysis(...node, 'sourceSplits', {}),
    laws: async () =>
      (await draftLawsFor(...node, west)).split('\n').flatMap((line) => line.replace(/\s*;.*/, '') || []),
    async derived() {
      const tried = { language: west, text: 'p > f', list: 'missed', line: 0, limit: 1 } as const
      const trial = await askAnalysis(...node, 'tryLaws', tried)
      return 'counts' in trial && `${trial.counts.derived} of ${trial.total}`
    },
  }
}

test.each([
  ['Meier2005[12; 14]; Lee1999;', ['Meier2005', 'Lee1999']],
  ['Meier 2005: 12; 14; Lee (1999a:3)', ['Meier 2005', 'Lee 1999a']],
  ['Meier  (2005), p. 12; Meier 2005, 14–15', ['Meier 2005']],
  ['Meier, 2005 s.v. ka; POLLEX: 77', ['Meier, 2005', 'POLLEX']],
  ['Tongan: a grammar; https://example.org:80/a', ['Tongan: a grammar', 'https://example.org:80/a']],
  [' ', ['']],
])('%s cites %j', (source, names) => expect(sourcesIn(source)).toEqual(names))

describe('a language with two sources', () => {
  test('has the source named as the cause of its splits, and no law drafted for them', async () => {
    const { project, splits, laws } = await twoSources()
    const found = (await splits()).map(({ language, proto, odd, usual, isSpelling }) =>
      [language, proto, odd.source, odd.reflex, usual.source, usual.reflex, isSpelling].join(' '),
    )
    expect(found.sort()).toEqual(['2 k Lee 1999 c Meier2005 k true', '2 u Lee 1999 o Meier2005 u true'])
    expect(await laws()).toEqual(['p > f'])
    expect(await draftLawsFor(...atNode(project), west)).toContain('; *u is o in Lee 1999')
  })

  test('gets false laws only while its forms name no source', async () => {
    const { project, laws } = await twoSources()
    await project.write('Forget', (sql) => sql.run(`UPDATE forms SET source = ''`))
    expect((await laws()).join()).toMatch(/u > o/)
  })

  test('is regular once the source has a profile, and as it was once that is removed', async () => {
    const { project, edit, splits, laws, derived } = await twoSources()
    const before = await contentOf(project)
    await edit({ kind: 'setProfile', language: west, source: 'Lee 1999', rules })
    expect([await splits(), await laws(), await derived()]).toEqual([[], ['p > f'], '90 of 90'])
    await edit({ kind: 'setProfile', language: west, rules: [{ grapheme: 'o', output: 'ɔ' }] })
    expect(await derived()).toBe('90 of 90')
    await edit({ kind: 'setProfile', language: west, rules: [] })
    await edit({ kind: 'setProfile', language: west, source: 'Lee 1999', rules: [] })
    expect(await contentOf(project)).toEqual(before)
  })

  test('reads by that profile what is corrected, cited anew or imported', async () => {
    const { project, edit, member } = await twoSources()
    await edit({ kind: 'setProfile', language: west, source: 'Lee 1999', rules })
    const after = async (change: { text?: string; source?: string }) => {
      await edit({ kind: 'changeForm', form: 5, ...change })
      return (await member(5))!.form.segments.join(' ')
    }
    expect(await after({ text: 'coco' })).toBe('k u k u')
    expect(await after({ source: 'Meier2005' })).toBe('c o c o')
    expect(await after({ source: 'Meier2005; Lee 1999, p. 4' })).toBe('k u k u')
    const read = (await project.read(rawTextReader, west, 1))!
    const form = { language: 0, text: 'toc', segments: ['t', 'o', 'c'], source: 'Lee 1999' }
    expect(
      [read(form), read(read(form)), read({ ...form, source: '' })].map(({ segments }) => segments.join('')),
    ).toEqual(['tuk', 'tuk', 'toc'])
  })

  test('can be filtered by a source, and analysed without it', async () => {
    const { project, edit, query, splits, derived } = await twoSources()
    expect(await query({ source: 'Lee 1999' })).toHaveLength(60)
    expect(await query({ source: 'Lee 1999', language: 3 })).toHaveLength(0)
    expect(await splits()).toHaveLength(2)
    await edit({ kind: 'excludeSource', source: 'Lee 1999', languages: [west], excluded: true })
    expect([await splits(), await derived()]).toEqual([[], '30 of 30'])
    const { sets } = await corpusOf(...atNode(project))
    expect(sets.filter(({ evidence }) => evidence.reflexes.length === 2)).toHaveLength(30)
    await edit({ kind: 'changeForm', form: 5, source: 'Lee 1999; Meier2005' })
    expect(await derived()).toMatch(/of 31$/)
    await expect(edit({ kind: 'excludeSource', source: '', languages: [1], excluded: true })).rejects.toThrow(
      'attested',
    )
  })

  test('merges what two copies say of a source', async () => {
    const { project: base } = await twoSources()
    const [project, copy] = [await cloneOf(base, 'A'), await cloneOf(base, 'B')]
    await change(project, { kind: 'excludeSource', source: 'Lee 1999', languages: [west], excluded: true })
    await change(copy, { kind: 'setProfile', language: west, source: 'Lee 1999', rules })
    await merge(project, copy)
    expect((await project.read(sourcesOf))[0]).toEqual({
      source: 'Lee 1999',
      language: west,
      forms: 60,
      excluded: true,
      rules: 2,
    })
  })
})

test('a source that writes two sounds alike is named, and a reflex that both have is not', () => {
  const reflexes = Array.from({ length: 120 }, (_, at) => {
    const [source, vowel] = [at % 2 ? 'Lee' : 'Meier', 'uuuuuuooii'[(at >> 1) % 10]!]
    const ending = [...String(at)].flatMap((digit) => ['a', 'ptkmnslrbd'[Number(digit)]!])
    const written = source === 'Lee' && vowel === 'u' ? 'o' : vowel
    return { protoform: ['k', 'u', 't', ...ending], reflex: ['k', written, 't', ...ending], source }
  })
  expect(splitsBySource(reflexes).splits).toMatchObject([
    { proto: 'u', odd: { source: 'Lee', reflex: 'o' }, usual: { reflex: 'u' }, isSpelling: false },
  ])
})

test('one slip into the usual spelling does not make the faithful source the odd one', () => {
  const reflexes = Array.from({ length: 52 }, (_, at) => {
    const ending = ['ptkmns'[at % 6], 'aei'[Math.floor(at / 6) % 3], 'lrw'[Math.floor(at / 18)]]
    const source = at % 5 < 2 ? 'Lee' : 'Meier'
    const written = source === 'Lee' && at > 0 ? 'o' : 'u'
    return { protoform: ['k', 'u', ...ending], reflex: ['k', written, ...ending], source }
  })
  expect(splitsBySource(reflexes).splits).toMatchObject([
    { odd: { source: 'Lee', count: 21, total: 22 }, usual: { source: 'Meier', count: 30 }, isSpelling: true },
  ])
})

test('a split that an environment explains is not laid to the source', () => {
  const random = new Random(1)
  const reflexes = toySets(144).map(({ proto }) => ({
    protoform: proto,
    reflex: proto.map((sound, at) => (sound === 't' && proto[at + 1] === 'i' ? 's' : sound)),
    source: proto.join('').includes('ti') ? 'Lee' : 'Meier',
  }))
  expect(splitsBySource(reflexes).splits).toEqual([])
  const sources = random.shuffled(reflexes.map(({ source }) => source))
  expect(splitsBySource(reflexes.map((each, at) => ({ ...each, source: sources[at]! }))).splits).toEqual([])
})

test.each([
  ['ngota', 'ŋ o t a', 'ŋ u t a'],
  ['aʔci', 'a ˀc i', 'a ˀk i'],
  ['k o t a', 'k o t a', 'k u t a'],
  ['kota-mo', 'k ɔ t a + m o', 'k ɔ t a + m u'],
])('a profile keeps the segments that were given for %s', (text, given, after) => {
  const segments = underProfile(
    { text, segments: given.split(' ') },
    compileProfile([]),
    compileProfile(rules),
  )
  expect(segments.join(' ')).toBe(after)
})
