import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Amendment } from '../../src/core/hypotheses/hypothesis.ts'
import {
  adoptHypothesis,
  draftLawsUnder,
  printConcordance,
} from '../../src/main/operations/hypotheses/hypotheses.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { hypothesesOf } from '../../src/main/project/hypotheses/hypotheses.ts'
import type { Project } from '../../src/main/project/project.ts'
import { cloneOf, merge, waiting } from '../merging/support.ts'
import { atNode } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { byPattern, derivedIn, family, north, protoformsIn, rename, rowsOf, west } from './support.ts'

const file = scratch()
const add = async (project: Project, name: string, ...amendments: Amendment[]) =>
  (await applyEdit(project, { kind: 'addHypothesis', name, amendments })).created!
const listOf = (project: Project) => project.read(hypothesesOf, project.node)
const compare = (project: Project, ...amendments: Amendment[]) =>
  askAnalysis(...atNode(project), 'compareHypotheses', [[], amendments])

test('a hypothesis leaves the reconstruction alone, follows corrections, and is adopted in one step', async () => {
  const project = await family()
  const untouched = await rowsOf(project)
  const amendments = [byPattern, rename({ b: 'f' })]
  const id = await add(project, 'Two labials', ...amendments)
  await expect(add(project, 'Two labials')).rejects.toThrow('Choose another name')
  expect(await compare(project, ...amendments)).toMatchObject({
    accounts: [
      { sounds: 9, laws: 3, exceptions: 2, explained: 6, open: 0 },
      { sounds: 10, laws: 5, exceptions: 0, explained: 8, open: 1, problems: [null, null] },
    ],
    contested: [
      {
        name: 'three',
        sides: [
          { derived: 2, only: [] },
          { derived: 3, only: [north] },
        ],
      },
      { name: 'four' },
    ],
  })
  expect(await rowsOf(project)).toEqual(untouched)

  await applyEdit(project, { kind: 'addForm', set: 5, language: north, text: 'f u m u' })
  const before = await rowsOf(project)
  await adoptHypothesis(...atNode(project), id)
  expect((await protoformsIn(project)).slice(2, 5)).toEqual(['faku', 'fima', 'fumu'])
  expect(await protoformsIn(project, 'superseded')).toEqual(['paku', 'pima', 'pumu'])
  expect([await derivedIn(project), await listOf(project)]).toEqual([[8, 8, 8], []])
  await project.undo()
  expect([await rowsOf(project), await listOf(project)]).toEqual([
    before,
    [{ id, name: 'Two labials', amendments }],
  ])
})

test('it can have laws of its own, drafted from its protoforms', async () => {
  const project = await family()
  expect(await compare(project, { kind: 'laws', language: west, text: 'p > f' })).toMatchObject({
    accounts: [{ derived: 21 }, { derived: 15, laws: 4 }],
  })
  expect(await draftLawsUnder(...atNode(project), { under: [rename({ p: 'b' })], language: west })).toMatch(
    /^b > p/m,
  )
})

test('one whose sets were deleted says so, and is not adopted', async () => {
  const project = await family()
  const id = await add(project, 'Two labials', byPattern)
  await applyEdit(project, { kind: 'removeSets', sets: [3, 4] })
  const advice = 'if its sets were deleted, do without this revision'
  expect((await compare(project, byPattern)).accounts[1]!.problems).toEqual([expect.stringContaining(advice)])
  await expect(adoptHypothesis(...atNode(project), id)).rejects.toThrow(advice)
  expect(await listOf(project)).toHaveLength(1)
})

test('it travels in a merge, though its languages have other ids in the other copy', async () => {
  const project = await family()
  const [mine, theirs] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
  const language = async (copy: Project, name: string) =>
    (await applyEdit(copy, { kind: 'addLanguage', name })).created!
  await language(mine, 'Hill')
  const east = await language(theirs, 'East')
  const about = (language: number): Amendment[] => [
    { ...byPattern, parts: [byPattern.parts[0], { to: 'b', patterns: [{ [north]: 'f', [language]: 'v' }] }] },
    { kind: 'laws', language, text: 'b > v' },
  ]
  const hypothesis = await add(theirs, 'Two labials', ...about(east))
  await merge(mine, theirs)
  expect(await listOf(mine)).toMatchObject([{ name: 'Two labials', amendments: about(east + 1) }])

  await applyEdit(mine, { kind: 'changeHypothesis', hypothesis, amendments: [rename({ p: 'b' })] })
  await applyEdit(theirs, { kind: 'changeHypothesis', hypothesis, amendments: about(east).slice(1) })
  await merge(mine, theirs)
  const [{ options, subject }] = await waiting(mine)
  expect([subject, ...options.map(({ text }) => text).sort()]).toEqual([
    'hypothesis',
    'Other laws for East\nb > v',
    'Rename *p to *b',
  ])
})

test('the list from old form to new is printed in the order of the old forms', async () => {
  const path = file('list.html')
  const forms = [
    { set: '<four>', before: '*pima', after: '*bima' },
    { set: 'three', before: '*paku', after: '*baku' },
  ]
  const concordance = { name: 'Two labials', amendments: ['Split *p'], forms }
  await printConcordance(...atNode(await family()), { path }, { concordance, format: 'html' }, () =>
    Promise.reject(new Error()),
  )
  expect(readFileSync(path, 'utf8')).toMatch(/\*paku<\/td><td>\*baku[^]*\*bima<\/td><td>&lt;four&gt;/)
})
