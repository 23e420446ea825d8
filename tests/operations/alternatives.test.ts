import { expect, test } from 'vitest'
import { derivationFor } from '../../src/core/laws/derive.ts'
import { positedPart } from '../../src/core/lexicon/evidence.ts'
import { readingsOf } from '../../src/core/phonology/alternatives.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { audit } from '../../src/main/operations/review/audit.ts'
import { corpusOf, examplesOf, goldFor } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { protoformsOf } from '../../src/main/project/queries/protoforms.ts'
import { toyTable } from '../support/family.ts'
import { atNode, contentOf, projectOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { writeDataset } from '../support/writing.ts'

const file = scratch()

const readings = (text: string, segments = segment(text), coverage = {}) =>
  readingsOf(positedPart({ text, segments }, coverage)).map((word) => word.join(' '))

test.each([
  ['*(s)ka', 's k a, k a'],
  ['*[t,d]a', 't a, d a'],
  ['*{t/d}ʰa', 'tʰ a, dʰ a'],
  ['*l[iu]ku', 'l i k u, l u k u'],
  ['*ti[wy]a', 't i w a, t i y a'],
  ['*ka[tØ]i', 'k a t i, k a i'],
  ['*[t,∅]a', 't a, a'],
  ['*([t,d])a', 't a, d a, a'],
  ['*(ka)-co', 'k a + c o, c o'],
  ['*k(ʷ)a(ː)', 'kʷ aː, kʷ a, k aː, k a'],
  ['*g⁽ʷ⁾a', 'gʷ a, g a'],
  ['*[t]a', 't a'],
  ['*ta-[ka]', 't a + k a'],
  ['[ai]', 'a i'],
  ['*ta(k', 't a k'],
])('%s is read as %s', (text, expected) => expect(readings(text).join(', ')).toBe(expected))

test('brackets hold among spaced segments, in a spelling and in a cognate part', () => {
  expect(readings('(s) k [a,o]', ['(s)', 'k', '[a,o]'])).toEqual(['s k a', 's k o', 'k a', 'k o'])
  expect(readings('*taa(ng)a', ['t', 'aː', 'ŋ', 'a'])).toEqual(['t aː ŋ a', 't aː a'])
  expect(readings('*ma-(s)ka', undefined, { morpheme: 1 })).toEqual(['s k a', 'k a'])
  expect(readings('*' + '(t)a'.repeat(30))).toHaveLength(32)
})

/** Set 41 has lost an optional sound, 42 continues the second rival, and in 43 the languages disagree. */
const family = () =>
  projectOf(
    toyTable(40) +
      'x1\tlost\t*(m)paka\tfoko\tpaha\tbaka\n' +
      'x2\tsecond\t*[k,t]ama\tsomo\ttana\tdama\n' +
      'x3\tboth\t*map[ui]\tmofu\tnape\tmabi\n',
  )

test('a model learns the reading that fits, and is marked against the nearest', async () => {
  const { sets } = await corpusOf(...atNode(await family()))
  expect(
    examplesOf(sets)
      .slice(40)
      .map(({ protoform }) => protoform!.join('')),
  ).toEqual(['paka', 'tama', 'mapi'])
  expect(goldFor(sets[41]!, [{ segments: [...'tamu'] }])).toEqual([...'tama'])
  expect(goldFor(sets[41]!, [{ segments: [...'pama'] }, { segments: [...'tama'] }])).toEqual([...'tama'])
})

test('a reflex is derived, and regular, if one reading gives it', async () => {
  const project = await family()
  await setLaws(...atNode(project), [{ language: 2, text: 'p > f\nt > s\na > o' }])
  expect((await askAnalysis(...atNode(project), 'daughterLaws'))[0]).toMatchObject({ derived: 43, total: 43 })
  const [derived] = await askAnalysis(...atNode(project), 'deriveAll', [['[k,t]', 'a']])
  expect(derivationFor(derived![2]!, [['s', 'o']]).result).toEqual(['s', 'o'])
  const irregular = await askAnalysis(...atNode(project), 'irregularSets', { show: 'unexplained', limit: 9 })
  expect(irregular.sets).toEqual([])
  const { rows } = await askAnalysis(...atNode(project), 'correspondenceTable')
  expect(rows.map(({ proto }) => proto).toSorted()).toEqual([...'aikmptu'])
})

test('the audit judges the best reading, and takes no other for a rival', async () => {
  const project = await family()
  const verdicts = await audit(
    await corpusOf(...atNode(project)),
    { ...quick, system: 'correspondence' },
    {
      ...quietJob,
    },
  )
  const open = [...verdicts].filter(([{ code }]) => code.startsWith('x'))
  expect(open.map(([, { suspicion }]) => suspicion <= 0)).toEqual([true, true, true])
})

test('accepting a form with brackets is not accepting it without', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tska\tka')
  await applyEdit(project, { kind: 'accept', set: 1, text: '(s)ka', segments: [...'ska'] })
  const protoforms = await project.read(protoformsOf, project.node, 1)
  expect(protoforms.map(({ segments, status }) => `${segments.join(' ')} ${status}`)).toEqual([
    '(s) k a accepted',
    's k a superseded',
  ])
})

test.each([
  ['tsv', 'wide.tsv'],
  ['lingpy', 'long.tsv'],
  ['cldf', 'cldf'],
] as const)('alternatives come back from an export as %s', async (format, name) => {
  await writeDataset(await contentOf(await family()), file(name), format)
  const { forms } = (await readSource(file(name), { proto: 'Proto' })).dataset
  const open = forms
    .map(({ text, segments }) => readings(text, [...segments]))
    .filter(({ length }) => length > 1)
  expect(open).toEqual([
    ['m p a k a', 'p a k a'],
    ['k a m a', 't a m a'],
    ['m a p u', 'm a p i'],
  ])
})
