import { expect, test } from 'vitest'
import { sum } from '../../src/core/math/numbers.ts'
import type { Revision } from '../../src/core/revisions/revision.ts'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import { draftLawsFor } from '../../src/main/operations/laws/laws.ts'
import { breakageOf } from '../../src/main/operations/revisions/breakage.ts'
import { applyRevision, previewAmendments } from '../../src/main/operations/revisions/revising.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { atNode, projectOf } from '../support/projects.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import {
  byPattern,
  derivedIn,
  family,
  lawsOf,
  north,
  proto,
  protoformsIn,
  rename,
  rowsOf,
  south,
  table,
  west,
  withLaws,
} from './support.ts'

const revise = (project: Project, revision: Revision) => applyRevision(...atNode(project), revision)
const preview = (project: Project, revision: Revision) =>
  previewAmendments(...atNode(project), { under: [], added: [revision] })
const byEnvironment = (sound: string, parts: Record<string, string>): Revision => ({
  kind: 'splitByEnvironment',
  sound,
  parts: Object.entries(parts).map(([to, environment]) => ({ to, environment })),
})

test('a rename reaches protoforms, laws and classes, supersedes what was published, and can be taken back', async () => {
  const project = await family()
  await withLaws(project, { [west]: 'S = {t, k}\nS > ∅ / _ #' })
  await applyEdit(project, { kind: 'changeForm', form: 1, source: 'Smith 1990', note: 'old' })
  const [before, derived] = [await rowsOf(project), await derivedIn(project)]

  await revise(project, rename({ t: '*T' }))
  expect((await protoformsIn(project)).slice(0, 3)).toEqual(['paTa', 'piTu', 'paku'])
  expect(await protoformsIn(project, 'superseded')).toEqual(['pata', 'pitu'])
  expect(
    await project.read((sql) => sql.column(`SELECT status FROM members WHERE source = 'Smith 1990'`)),
  ).toEqual(['superseded'])
  expect(await lawsOf(project)).toEqual({
    [north]: 'tʃ > s\nT > t',
    [south]: 'T > d / V _ V ; lenition\ntʃ > k',
    [west]: 'S = {T, k}\nS > ∅ / _ #\nT > t',
  })
  expect(await derivedIn(project)).toEqual(derived)

  await revise(project, rename({ T: 't' }))
  expect(await rowsOf(project)).toEqual(before)
  await project.undo()
  await project.undo()
  expect(await rowsOf(project)).toEqual(before)
})

test.each([
  ['a law yields the old sound', 'b > p\np > f', { p: 'q' }, 'b > p\nq > p\np > f'],
  ['a class no longer has the sound', '[stop] > f', { p: 'ɸ' }, 'ɸ > p\n[stop] > f'],
  ['the new symbol is the reflex', 'b > f\np > f', { p: 'f' }, 'b > f'],
  ['two sounds change places', 'p > f / # _\nb > f', { p: 'b', b: 'p' }, 'b > f / # _\np > f'],
  ['the new symbol names a class', 'p > f / _ VN\nb > f', { p: 'N' }, null],
  ['the new symbol is C', 'p > f\nb > f / _ V C', { p: 'C' }, '"C" > f\nb > f / _ V C'],
])('the same reflexes derive where %s', async (_, laws, names, expected) => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tpam\tfam\ntwo\tbim\tfim')
  await withLaws(project, { [north]: laws })
  await revise(project, rename(names))
  expect(await derivedIn(project)).toEqual([2])
  if (expected) expect((await lawsOf(project))[north]).toBe(expected)
})

test('a capital that is given to a tone is declared as one, so laws go on looking past it', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tpak¹\tpaʔ⁵⁵\ntwo\tpak²\tpaʔ²')
  await withLaws(project, { [north]: 'k > ʔ / _ #\n¹ > ⁵⁵' })
  const before = await rowsOf(project)
  await revise(project, rename({ '¹': 'A', '²': 'B' }))
  expect(await lawsOf(project)).toEqual({ [north]: 'k > ʔ / _ #\nA > ⁵⁵\nB > ²' })
  expect(await derivedIn(project)).toEqual([2])
  await revise(project, rename({ A: '¹', B: '²' }))
  expect(await rowsOf(project)).toEqual(before)
})

test('a rename keeps brackets, the order of rivals, and what was said of the form in between', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\t*(s)ka; *ma\tka\ntwo\t*[s,t]a\tta')
  await revise(project, rename({ s: 'h' }))
  expect(await protoformsIn(project)).toEqual(['*(h)ka', '*ma', '*[h,t]a'])
  const form = (await project.read((sql) =>
    sql.value<number>(`SELECT id FROM entries WHERE text = '*(h)ka'`),
  ))!
  await applyEdit(project, { kind: 'changeForm', form, note: 'mobile' })
  await revise(project, rename({ h: 's' }))
  expect(await project.read((sql) => sql.all(`SELECT text FROM members WHERE note = 'mobile'`))).toEqual([
    { text: '*(s)ka' },
  ])
  await revise(project, { kind: 'merge', sounds: ['s'], into: 't' })
  expect(await protoformsIn(project)).toEqual(['*(t)ka', '*ma', '*ta'])
})

test.each([
  [rename({ i: 'e' }), ['*l[eu]ka', '*k(ʰ)e']],
  [rename({ i: 'j', kʰ: 'x' }), ['*l[j,u]ka', '*[x,k]j']],
  [{ kind: 'merge', sounds: ['i'], into: 'u' } as const, ['*luka', '*k(ʰ)u']],
])('brackets go on saying what is open', async (revision, expected) => {
  const project = await projectOf('Gloss\tProto\tNorth\none\t*l[iu]ka\tluka\ntwo\t*k(ʰ)i\tki')
  await revise(project, revision)
  expect(await protoformsIn(project)).toEqual(expected)
})

test('the successor of a published form takes over its kept columns and its cognate part', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tmapata\tpat')
  await applyEdit(project, { kind: 'changeMember', member: 1, spans: [[2, 6]] })
  const cells = (row: string) => row.split(' ').map((sound) => (sound === '-' ? [] : [sound]))
  const rows = ['p a t a -', 'p a - - t'].map((row, at) => ({ member: at + 1, cells: cells(row) }))
  await applyEdit(project, { kind: 'keepAlignment', set: 1, rows, aside: Array<boolean>(5).fill(false) })
  const before = await rowsOf(project)
  await revise(project, rename({ p: 'ɸ' }))
  expect(await askAnalysis(...atNode(project), 'alignment', 1)).toMatchObject({
    protoform: { cells: cells('ɸ a t a -') },
    fitted: [],
  })
  await revise(project, rename({ ɸ: 'p' }))
  expect(await rowsOf(project)).toEqual(before)
})

test('the condition of a merger becomes a law where it is needed, and without it reflexes are lost', async () => {
  const project = await family()
  const merger = { kind: 'merge', sounds: ['tʃ'], into: 'k' } as const
  expect(await preview(project, merger)).toMatchObject({
    gained: [],
    lost: [
      { name: 'six', language: north, after: { result: ['k', 'i', 'm', 'a'] } },
      { name: 'six', language: west },
    ],
  })
  const derived = await derivedIn(project)
  await revise(project, { ...merger, condition: '/ _ i' })
  expect(await lawsOf(project)).toEqual({
    [north]: 'k > tʃ / _ i\ntʃ > s',
    [south]: 't > d / V _ V ; lenition',
    [west]: 'k > tʃ / _ i',
  })
  expect(await derivedIn(project)).toEqual(derived)
})

test('a split by pattern gives laws to its parts, and a cover symbol to the set that nothing decides', async () => {
  const project = await family()
  const before = await rowsOf(project)
  const found = await preview(project, byPattern)
  expect(found).toMatchObject({
    forms: [{ name: 'three' }, { name: 'four' }, { name: 'five', undecided: true }],
    gained: [{ name: 'three' }, { name: 'four' }],
    lost: [],
    derived: { before: 21, after: 23, total: 23 },
  })
  expect(await rowsOf(project)).toEqual(before)
  await revise(project, byPattern)
  expect((await protoformsIn(project)).slice(1, 5)).toEqual(['pitu', 'baku', 'bima', '[p,b]umu'])
  expect(await lawsOf(project)).toMatchObject({ [north]: 'b > f\ntʃ > s', [west]: 'b > p' })
  expect(await derivedIn(project)).toEqual([7, 8, 8])
})

test('a split by environment cannot decide where an open place does', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tki\tsi\ntwo\tka\tka\nthree\tk[i,a]\tsi')
  await revise(project, byEnvironment('k', { c: '_ i' }))
  expect(await protoformsIn(project)).toEqual(['ci', 'ka', '[k,c][i,a]'])
})

test.each([
  rename({ p: 'b' }),
  byPattern,
  byEnvironment('m', { ɱ: 'i _' }),
  { kind: 'merge', sounds: ['n'], into: 'm' } as const,
])('drafts and their patterns still agree after a $kind', async (revision) => {
  const project = await projectOf(table.replace(/^(?!Gloss)(\w+)\t[^\t]+/gm, '$1\t'))
  const change = (change: Parameters<typeof makeChange>[2]['change']) =>
    makeChange(...atNode(project), { change, offered: false })
  await change({ kind: 'suggest', least: 1 })
  const drafts = await protoformsIn(project, 'draft')
  await revise(project, revision)
  expect(await protoformsIn(project, 'draft')).not.toEqual(drafts)
  expect(await protoformsIn(project, 'superseded')).toEqual([])
  const { progress } = await askAnalysis(...atNode(project), 'listPatterns', {
    show: 'all',
    search: '',
    limit: 1,
  })
  expect(progress).toMatchObject({ drafts: 8, outdated: 0 })
})

test('at a subgroup, the laws that lead to it follow too', async () => {
  const project = await family()
  const { created: inner } = await applyEdit(project, {
    kind: 'groupLanguages',
    languages: [north, south],
    name: 'Inner',
  })
  await applyEdit(project, { kind: 'addForm', set: 1, language: inner!, text: 'pata' })
  const derived = await derivedIn(project)
  await project.view(inner!)
  const before = await rowsOf(project)
  expect(await preview(project, rename({ t: 'θ' }))).toMatchObject({
    laws: expect.arrayContaining([{ language: inner, lines: [{ before: null, after: 't > θ' }] }]),
  })
  await revise(project, rename({ t: 'θ' }))
  expect(await protoformsIn(project)).toEqual(['paθa'])
  await project.view(proto)
  expect(await protoformsIn(project, 'superseded')).toEqual([])
  expect(await derivedIn(project)).toEqual(derived)
  await project.view(inner!)
  await revise(project, rename({ θ: 't' }))
  expect(await rowsOf(project)).toEqual(before)
})

test('bad input says what to do, and changes nothing', async () => {
  const project = await family()
  const before = await rowsOf(project)
  const twice = {
    ...byPattern,
    parts: byPattern.parts.map(({ to }) => ({ to, patterns: [{ [north]: 'p' }] })),
  }
  const cases: [Revision, string][] = [
    [rename({ p: 'k' }), '*k is in use already, in 2 protoforms. Choose another symbol, or merge the two.'],
    [rename({ p: 'b', t: 'b' }), '*b is given to two sounds'],
    [rename({ p: 'a b' }), 'is not one sound'],
    [rename({ z: 'b' }), 'No protoform has *z'],
    [
      byEnvironment('p', { b: '_ i', f: '_ V' }),
      'overlap: both hold in *pitu ‘two’. Narrow one of them, as in _ V except _ i.',
    ],
    [byEnvironment('p', { b: '_ {i' }), 'never closed'],
    [byEnvironment('p', { b: '_ #' }), 'No protoform has *p in the environment _ #'],
    [twice, 'have the same pattern'],
    [{ kind: 'merge', sounds: ['tʃ'], into: 'k', condition: 'i' }, 'An environment needs _'],
  ]
  for (const [revision, message] of cases) await expect(revise(project, revision)).rejects.toThrow(message)
  expect(await rowsOf(project)).toEqual(before)
  expect(await preview(project, byEnvironment('p', { b: '_ i', f: '_ V except _ i' }))).toMatchObject({
    lost: [],
  })
})

test('any other edit is told how many derivations it broke, until the next', async () => {
  const project = await family()
  const breakage = () => breakageOf(...atNode(project))
  expect(await breakage()).toBeNull()
  await applyEdit(project, {
    kind: 'replace',
    replacement: { find: 't', replace: 'θ', within: proto, wholeSegments: true },
  })
  const found = { broken: 4, steps: 1, since: 2 }
  expect([await breakage(), await breakage()]).toEqual([found, found])
  await project.undo()
  expect(await breakage()).toBeNull()
  await applyEdit(project, { kind: 'removeSets', sets: [1] })
  expect(await breakage()).toBeNull()
})

test.skipIf(!hasSharedData)(
  'every Burmish tone is renamed and back, and the same reflexes derive throughout',
  async () => {
    const { project } = await scratchProject(sharedData('benchmarks/burmish.tsv'), { proto: 'ProtoBurmish' })
    for (const language of project.node.witnesses)
      await withLaws(project, { [language]: await draftLawsFor(...atNode(project), language) })
    const [before, derived] = [await rowsOf(project), await derivedIn(project)]
    const { sounds } = await askAnalysis(...atNode(project), 'soundSystem', { under: [] })
    const tones = sounds.flatMap(({ sound }) => (/[⁰¹²³⁴-⁹]/.test(sound) ? sound : []))
    const there = Object.fromEntries(tones.map((tone, at) => [tone, 'ABCDE'[at]!]))
    for (const names of [there, Object.fromEntries(Object.entries(there).map(([from, to]) => [to, from]))]) {
      expect(await preview(project, rename(names))).toMatchObject({ gained: [], lost: [] })
      await revise(project, rename(names))
      expect(await derivedIn(project)).toEqual(derived)
    }
    expect(tones.length).toBeGreaterThan(2)
    expect(await rowsOf(project)).toEqual(before)

    for (const revision of [
      { kind: 'merge', sounds: ['ˀk'], into: 'k' } as const,
      byEnvironment('a', { ɒ: '_ ŋ' }),
    ]) {
      const promised = await preview(project, revision)
      await revise(project, revision)
      expect(promised).toMatchObject({ derived: { after: sum(await derivedIn(project)) } })
    }
  },
  60_000,
)

test('a change of the declared tones is told how many derivations it broke', async () => {
  const project = await projectOf('Gloss\tProto\tNorth\none\tpakA\tpaʔ⁵⁵\ntwo\tpiA\tpi⁵⁵')
  await applyEdit(project, { kind: 'declareTones', tones: ['A'] })
  await withLaws(project, { [north]: 'k > ʔ / _ #\nA > ⁵⁵' })
  await breakageOf(project, project.node)
  await applyEdit(project, { kind: 'declareTones', tones: [] })
  expect(await breakageOf(project, project.node)).toMatchObject({ broken: 1, steps: 1 })
})
