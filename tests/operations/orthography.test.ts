import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { reworded } from '../../src/core/laws/rewording.ts'
import { positedPart } from '../../src/core/lexicon/evidence.ts'
import { typedForms, typedReader } from '../../src/core/lexicon/typing.ts'
import { learnOrthography, sampleOf, write } from '../../src/core/profiles/orthography.ts'
import { withAlternatives } from '../../src/core/review/alternatives.ts'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { segmenterOf } from '../../src/main/project/edits/forms.ts'
import { atNode, contentOf, projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const word = (spaced: string) => spaced.split(' ')
const learn = (...pairs: string[]) =>
  learnOrthography(
    sampleOf(pairs.map((pair) => ({ text: pair.split('=')[0]!, segments: word(pair.split('=')[1]!) }))),
  )
const own = learn(
  '*yanga=j a ŋ a',
  'põ=p o ∼',
  'tõya=t o ∼ j a',
  'paato=p aː t o',
  'ngo=ŋ o',
  'tsaa=ts aː',
  'tsi=ts i',
)

test.each([
  ['j o ŋ aː', 'yongaa'],
  ['ts o ∼ + p o', 'tsõ-po'],
  ['[j,ŋ] a (t)', '[y,ng]a(t)'],
  ['t a (ŋ) a', 'ta(ng)a'],
  ['ʃ a', 'ʃa'],
])('%s is written %s, and read back', (segments, text) => {
  expect(write(word(segments), own)).toBe(text)
  const read = typedReader([], false, undefined, () => own)(text)
  expect(positedPart({ text, segments: read })).toEqual(word(segments))
})

test('a profile gives the letters before there is any form, and reads rival sounds', () => {
  const rules = [
    { grapheme: '^i', output: 'j' },
    { grapheme: 'y', output: 'j' },
    { grapheme: 'õ', output: 'o ∼' },
    { grapheme: 'h', output: 'NULL' },
  ]
  expect(write(word('j o ∼ t o'), learnOrthography([], rules))).toBe('yõto')
  expect(typedReader(rules, false)('*[y,w]õ')).toEqual(word('[j,w] o ∼'))
})

test('nothing is learned from another script, from spaced segments or from one slip', () => {
  expect(write(word('m a'), learn('馬=m a', '媽=m a', '米=m i', '八=p a'))).toBe('ma')
  expect(learn('ts a=ts a', 'ai=ai').sounds.size).toBe(0)
  expect(write(word('d a'), learn('kata=k a d a', 'tata=t a t a', 'ka=k a'))).toBe('da')
})

test('what Review offers is read back as the candidates that it stands for', () => {
  const ranking = ['j ai', 'ŋ ai', 'j ai ts'].map((each) => ({ segments: word(each), score: 0 }))
  expect(withAlternatives(ranking, own)).toBe('[y,ng]ai(ts)')
  const [{ text }] = typedForms(withAlternatives(ranking, undefined, true)!).entries
  expect(typedReader([], true)(text)).toEqual(word('[j,ŋ] ai [ts,∅]'))
})

test('a law has its result in the daughter’s letters, and the rest in the parent’s', () => {
  const daughter = learn('ga=ŋ a', "'aga=ʔ a ŋ a")
  expect(
    reworded(['Major = {j, ŋ}', 'ŋj > ʔŋ / Major _ aː ; ŋ', 'j > [', '[+long] > ∅'], own, daughter),
  ).toEqual(['Major = {y, ng}', "ngy > 'g / Major _ aa ; ŋ", 'j > [', '[+long] > ∅'])
})

test('an accepted form, typing and the whole dictionary keep to one notation', async () => {
  const rows = [
    'yanga j a ŋ a|shanga ʃ a ŋ a',
    'maya m a j a|masha m a ʃ a',
    'yungu j u ŋ u|shungu ʃ u ŋ u',
    '|ngasha ŋ a ʃ a',
  ]
  const project = await projectOf(
    ['ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS\tCOGID']
      .concat(
        rows.flatMap((row, set) =>
          row
            .split('|')
            .flatMap((cell, at) =>
              cell
                ? [
                    2 * set + at + 1,
                    ['Proto', 'North'][at],
                    `m${set}`,
                    cell.replace(' ', '\t'),
                    set + 1,
                  ].join('\t')
                : [],
            ),
        ),
      )
      .join('\n'),
  )
  const { label } = await applyEdit(project, { kind: 'accept', set: 4, segments: word('ŋ a j a') })
  expect(label).toBe('Accept *ngaya')
  expect((await contentOf(project)).forms.at(-1)).toMatchObject({ text: 'ngaya', segments: word('ŋ a j a') })
  const [proto, north] = [project.node.proto!, project.node.witnesses[0]!]
  expect(await project.read((sql) => segmenterOf(sql, proto)('*yangu'))).toEqual(word('j a ŋ u'))

  await setLaws(...atNode(project), [{ language: north, text: 'j > ʃ' }])
  const path = file('book.html')
  const choice = { format: 'html', include: ['accepted'], derivations: true } as const
  await exportDictionary(...atNode(project), { path }, choice, () => Promise.reject(new Error('No PDF')))
  const text = readFileSync(path, 'utf8').replace(/<style>[^]*<\/style>|<[^>]*>/g, '')
  expect(text).toContain('y &gt; sh')
  expect(text).toContain('*ngaya &gt;\u00A0ngasha')
  expect(text).not.toMatch(/[ŋʃ]|\*j/)
})
