import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { cognatePart, evidenceOf } from '../../src/core/lexicon/evidence.ts'
import { anchored, spellPart } from '../../src/core/lexicon/extent.ts'
import { Random } from '../../src/core/math/random.ts'
import { spellAffix } from '../../src/core/morphology/affixes.ts'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { findMorphology } from '../../src/main/operations/morphology/parts.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import type { Project } from '../../src/main/project/project.ts'
import { affixesOf } from '../../src/main/project/queries/affixes.ts'
import { protoformsOf } from '../../src/main/project/queries/protoforms.ts'
import { usualStatuses } from '../../src/core/book/settings.ts'
import { type PartView, partProblem } from '../../src/shared/morphology/contract.ts'
import { change, cloneOf, merge } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { atNode } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const syllables = [...'ptkmnsl'].flatMap((consonant) => [...'aiuo'].map((vowel) => consonant + vowel))
const roots = new Random(3)
  .shuffled(syllables.flatMap((one) => syllables.flatMap((other) => (one === other ? [] : one + other))))
  .slice(0, 60)
const east = 3

type Descent = (root: string, index: number) => string
const same: Descent = (root) => root
const family = (inEast: Descent, inWest = same, hasProtoforms = true) =>
  lexiconOf(
    roots.map(
      (root, at) => `${root} | ${hasProtoforms ? root : ''} | ${inWest(root, at)} | ${inEast(root, at)}`,
    ),
  )
const find = (project: Project) => findMorphology(...atNode(project))
const rootOf = ({ segments, spans }: PartView) => spellPart(segments, { spans: anchored(segments, spans) })
const stored = (parts: PartView[]) =>
  parts.map(({ member, segments, spans }) => ({ member, segments, spans }))
const irregular = async (project: Project) =>
  (await askAnalysis(...atNode(project), 'irregularSets', { show: 'unexplained', limit: 99 })).forms

async function book(project: Project, derivations = false) {
  const choice = { format: 'html', include: usualStatuses, derivations } as const
  const path = file(`${derivations}.html`)
  await exportDictionary(...atNode(project), { path }, choice, () => Promise.reject())
  return readFileSync(path, 'utf8').split('<body>')[1]!
}

describe.each([true, false])('with protoforms: %s', (hasProtoforms) => {
  test.each<[string, Descent, string]>([
    ['a prefix', (root) => `faka${root}`, 'faka-'],
    ['a suffix', (root) => `${root}ŋe`, '-ŋe'],
    ['a marked suffix of one sound', (root) => `${root}-r`, '-r'],
    ['an infix', (root) => `${root[0]}er${root.slice(1)}`, '<er>'],
    ['a full reduplication', (root) => root + root, 'reduplication'],
    ['a partial one', (root) => root.slice(0, 2) + root, 'reduplication'],
  ])('%s is found and proposed', async (_, affixed, name) => {
    const { project } = await family(
      (root, at) => (at % 6 === 0 ? affixed(root, at) : root),
      same,
      hasProtoforms,
    )
    const { parts, affixes } = await find(project)
    expect(parts.map((part) => rootOf(part).replace('…', '')).sort()).toEqual(
      roots.filter((_, at) => at % 6 === 0).sort(),
    )
    expect(affixes.map((affix) => [spellAffix(affix), affix.language, affix.offered])).toEqual([
      [name, east, 10],
    ])
  })

  test('a suffix that every word has is found', async () => {
    const { project } = await family((root) => `${root}ŋe`, same, hasProtoforms)
    expect((await find(project)).affixes).toMatchObject([{ key: 'suffix ŋ e', offered: 60 }])
  })

  test('a compound loses its other member', async () => {
    const { project } = await family((root, at) => (at === 0 ? roots[7] + root : root), same, hasProtoforms)
    expect(await find(project)).toMatchObject({ parts: [{ spans: [[4, 8]] }], affixes: [] })
  })

  test.each<[string, Descent, Descent]>([
    ['a vowel that the other language has lost', same, (root) => root.slice(0, -1)],
    ['a syllable that the other language has lost', same, (root) => root.slice(0, -2)],
    ['an added vowel', (root) => `e${root}`, same],
    ['an added consonant', (root) => `${root}ʔ`, same],
    ['an echo syllable', (root) => `${root}ʔ${root.at(-1)}`, same],
  ])('%s is no affix', async (_, inEast, inWest) => {
    const { project } = await family(inEast, inWest, hasProtoforms)
    expect(await find(project)).toEqual({ parts: [], affixes: [] })
  })
})

test('a hyphen counts where the segments leave it out', async () => {
  const { project } = await lexiconOf(['eye | mata | mata | mata-n'], ({ forms }) => {
    forms[2]!.segments = [...'matan']
  })
  expect((await find(project)).parts.map(rootOf)).toEqual(['mata'])
})

test('of two copies, the root is the one that a kept alignment has beside the others', async () => {
  const { project } = await lexiconOf(['sand | | one | oneone'], ({ sets }) => {
    sets[0]!.members[0]!.alignment = [...'---one']
    sets[0]!.members[1]!.alignment = [...'oneone']
  })
  expect((await find(project)).parts).toMatchObject([{ spans: [[3, 6]] }])
})

describe('an affix', () => {
  const suffix = { language: east, kind: 'suffix', segments: ['ŋ', 'e'] }
  async function accepted() {
    const lexicon = await family((root, at) =>
      at === 0 ? `faka-${root}-ŋe` : at % 6 === 0 ? `${root}ŋe` : root,
    )
    const { project } = lexicon
    expect(await irregular(project)).toBe(10)
    await change(project, {
      kind: 'acceptParts',
      parts: stored((await find(project)).parts),
      affixes: [suffix],
    })
    const partIn = async (set: number) =>
      evidenceOf((await lexicon.sets())[set]!.members, project.node).reflexes[1]!.segments.join('')
    return { ...lexicon, partIn }
  }

  test('deals with all its forms in one step, which undoes', async () => {
    const { project } = await accepted()
    expect(await irregular(project)).toBe(0)
    expect(await find(project)).toMatchObject({ parts: [], affixes: [{ listed: { id: 1 }, settled: 10 }] })
    await project.undo()
    expect(await find(project)).toMatchObject({ affixes: [{ listed: null, offered: 10 }] })
  })

  test('is offered for a form that is typed later, until that is left whole', async () => {
    const { project, edit, partIn } = await accepted()
    await edit({ kind: 'setCells', cells: [{ set: 2, column: east, text: `${roots[1]}ŋe` }] })
    expect(await partIn(1)).toBe(`${roots[1]}ŋe`)
    const { parts, affixes } = await find(project)
    expect(affixes).toMatchObject([{ settled: 10, offered: 1 }])
    const problems = parts.map(({ set, form, text }) => ({ set, form, text, message: partProblem }))
    await edit({ kind: 'dismissProblems', problems, dismissed: true })
    expect(await find(project)).toMatchObject({ parts: [{ leftWhole: true }], affixes: [{ offered: 0 }] })
  })

  test('that is removed goes back to its forms, but not to one whose part was chosen by hand', async () => {
    const { edit, partIn } = await accepted()
    await edit({ kind: 'changeMember', member: 12 * 3 + east, spans: [[0, 4]] })
    await edit({ kind: 'removeAffix', affix: 1 })
    expect(await Promise.all([0, 6, 12].map(partIn))).toEqual([`${roots[0]}+ŋe`, `${roots[6]}ŋe`, roots[12]])
  })

  test('is not stored for a form that has changed since the preview', async () => {
    const { project, edit } = await family((root, at) => (at === 0 ? `${root}-ŋe` : root))
    const parts = stored((await find(project)).parts)
    await edit({ kind: 'changeForm', form: east, text: 'tolu' })
    await expect(change(project, { kind: 'acceptParts', parts, affixes: [suffix] })).rejects.toThrow(
      'have changed',
    )
    expect(await project.read(affixesOf)).toEqual([])
  })

  test('is typed with its hyphen, merges as one, and is printed', async () => {
    const { project } = await lexiconOf(['eye | mata | mata | mata'])
    const [one, other] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
    await expect(change(one, { kind: 'addAffix', language: east, text: 'ki' })).rejects.toThrow('as -ki')
    for (const text of ['faka-', '<um>', 'RED']) await change(one, { kind: 'addAffix', language: east, text })
    await change(other, { kind: 'addAffix', language: east, text: 'faka-' })
    await change(other, { kind: 'changeAffix', affix: 1, gloss: 'causative', note: 'a working note' })
    await merge(one, other)
    expect((await one.read(affixesOf)).map((affix) => `${spellAffix(affix)} ${affix.gloss}`.trim())).toEqual([
      '<um>',
      'faka- causative',
      'reduplication',
    ])
    const html = await book(one)
    expect(html).toContain('causative')
    expect(html).not.toContain('a working note')
  })
})

test('columns that are set aside are no part of anything', async () => {
  const { project, edit, sets } = await lexiconOf(['water | wati-ri | wadi | watiri'], ({ sets }) => {
    const rows = ['w a t i ( r i )', 'w a d i ( - - )', 'w a t i ( r i )']
    sets[0]!.members.forEach((member, at) => (member.alignment = rows[at]!.split(' ')))
  })
  await edit({ kind: 'addForm', set: 1, language: 2, text: 'wadiri' })
  const parts = (await sets())[0]!.members.map((member) => cognatePart(member.form.segments, member).join(''))
  expect(parts.sort()).toEqual(['wadi', 'wadi', 'wati', 'wati'])

  const [taught] = (await corpusOf(...atNode(project))).sets
  expect(taught!.protoform).toEqual([...'wati'])
  expect(taught!.reflexes.at(-1)!.segments).toEqual([...'wati'])
  expect(await project.read(protoformsOf, project.node, 1)).toMatchObject([{ segments: [...'wati'] }])

  await setLaws(...atNode(project), [{ language: 2, text: 't > d' }])
  const [laws] = await askAnalysis(...atNode(project), 'daughterLaws')
  expect(laws!.derived).toBe(laws!.total)
  const html = await book(project, true)
  expect(html).toMatch(/<(b|strong)>wati<\/\1>ri/)
  expect(html).not.toContain('but attested')
  // The alignment itself still has them.
  expect((await askAnalysis(...atNode(project), 'alignment', 1))!.aside).toContain(true)
})
