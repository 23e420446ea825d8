import { expect, test } from 'vitest'
import { cognateMatrix } from '../../src/core/family/inference/matrix.ts'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { formatLingpy } from '../../src/main/formats/long/write.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import { matchingSets } from '../../src/main/project/queries/search.ts'
import { wordlistOf } from '../../src/main/project/queries/wordlist.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'
import { change, cloneOf, merge, waiting } from '../merging/support.ts'
import { contentOf } from '../support/projects.ts'
import { lexiconOf } from './edits-fixture.ts'
import { started, wordlist } from './importing-support.ts'

const source = (): Dataset => ({
  languages: [{ name: 'Italian' }, { name: 'Spanish' }],
  target: null,
  forms: [
    { language: 0, text: 'notte', segments: [...'notte'], code: '1', gloss: 'night' },
    { language: 1, text: 'noche', segments: [...'noche'], code: '2', gloss: 'evening', concept: 'night' },
  ],
  sets: [
    { code: '1', members: [{ form: 0 }] },
    { code: '2', members: [{ form: 1, source: 'Meier2005' }] },
  ],
  concepts: [{ name: 'night', concepticon: '1233', extra: { Number: '7' } }],
})

async function imported(dataset = source()) {
  const project = Project.inMemory()
  await addReading(project, 'words', { dataset })
  return project
}

test('concepts and the sources of judgements are stored, found and exported', async () => {
  const project = await imported()
  const dataset = await contentOf(project)
  expect(dataset).toEqual(source())
  for (const search of ['night', 'meier'])
    expect(await project.read(matchingSets, [2], { search, match: 'loose' })).toEqual([2])
  expect(cognateMatrix(dataset, [0, 1]).sets.map(({ states }) => states.join(''))).toEqual(['10', '01'])
  expect(formatLingpy(dataset).content).toMatch(
    /CONCEPT.*\tGLOSS\t.*\n.*\n2\tSpanish\tnight\t.*\t2\tevening\t/,
  )
})

test('a LingPy export carries Concepticon IDs and the sources of judgements', async () => {
  const plain = source()
  plain.forms[1]!.gloss = 'night'
  const { dataset } = await readPasted(String(formatLingpy(plain).content), {})
  expect(dataset.concepts).toEqual([{ name: 'night', concepticon: '1233' }])
  expect([dataset.sets, dataset.forms.map(({ extra }) => extra)]).toEqual([
    source().sets,
    [undefined, undefined],
  ])
})

test('they merge between copies', async () => {
  const mine = await cloneOf(await imported(), 'A')
  const theirs = await cloneOf(mine, 'B')
  await change(theirs, { kind: 'changeForm', form: 1, concept: 'dark' })
  await change(theirs, { kind: 'changeMember', member: 2, source: 'Lee1999' })
  await change(mine, { kind: 'changeMember', member: 2, source: 'Kim2001' })
  await merge(mine, theirs)
  const { forms, concepts } = await contentOf(mine)
  expect([forms[0]!.concept, concepts]).toEqual(['dark', source().concepts])
  expect(JSON.stringify(await waiting(mine))).toContain('source of the judgement')
})

test('a corrected source corrects them', async () => {
  const [project, dataset] = [await imported(), source()]
  dataset.forms[1]!.concept = 'dusk'
  dataset.sets[1]!.members[0]!.source = 'Lee1999'
  dataset.concepts![0]!.concepticon = '1234'
  await addReading(project, 'words', { dataset })
  expect(await contentOf(project)).toEqual(dataset)
})

test('a form that gets a gloss of its own stays under its meaning', async () => {
  const project = await started(`${wordlist} / 6,Cc,nose,isu,4`)
  const glossed = async (form: number, gloss: string) => {
    await applyEdit(project, { kind: 'changeForm', form, gloss })
    return (await contentOf(project)).forms[form - 1]!.concept
  }
  expect([await glossed(1, 'arm'), await glossed(2, 'paw'), await glossed(6, 'beak')]).toEqual([
    'hand',
    'hand',
    undefined,
  ])
  expect([await glossed(1, 'forearm'), await glossed(1, 'hand')]).toEqual(['hand', undefined])
})

test('a meaning is shared also where its case and spacing differ', async () => {
  const { project, edit } = await lexiconOf(['x | | kai | ʔai'], ({ forms }) => {
    ;[forms[0]!.gloss, forms[1]!.gloss] = ['To  eat', 'to eat']
  })
  await edit({ kind: 'changeForm', form: 1, gloss: 'to devour' })
  expect((await project.read(wordlistOf)).forms.map(({ concept }) => concept)).toEqual(['To  eat', 'To  eat'])
})

test('what an earlier version kept as columns finds its place, and is no change', async () => {
  const old = source()
  const extra = { Gloss: 'evening', Cognate_Source: 'Meier2005', Concepticon_ID: '1233' }
  old.forms[1] = { ...old.forms[1]!, gloss: 'night', concept: undefined, extra }
  delete old.sets[1]!.members[0]!.source
  delete old.concepts
  const project = await imported(old)
  const columns = { sets: [], forms: ['gloss', 'concept'], members: ['set', 'source'] }
  for (let round = 0; round < 2; round++) {
    const diff = await addReading(project, 'words', { dataset: source(), columns }, 'closest')
    expect([describeDiff(diff), diff.blanks]).toEqual([[], []])
  }
  const expected = source()
  expected.forms[1]!.extra = extra
  expect(await contentOf(project)).toEqual(expected)
})
