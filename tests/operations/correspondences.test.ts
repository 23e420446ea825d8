import { describe, expect, it } from 'vitest'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import type { PatternChange } from '../../src/shared/correspondences/contract.ts'
import { atNode, contentOf, projectOf } from '../support/projects.ts'

/** North turns k into s before i, and p into f. West voices t. The East form of `tapa` is irregular. */
const words = 'kata kapa kuta kupa kaku katu kita kipa kitu kipu kiti kipi tapa tupi pata puti'.split(' ')
const [proto, north, east] = [1, 2, 5]
const setOf = (word: string) => words.indexOf(word) + 1

function family(known: (word: string) => string = () => '') {
  const rows = words.map((word) => [
    word,
    known(word),
    word.replaceAll('ki', 'si').replaceAll('p', 'f'),
    word,
    word.replaceAll('t', 'd'),
    word === 'tapa' ? 'taba' : word,
  ])
  const header = ['Gloss', 'Proto', 'North', 'South', 'West', 'East']
  return projectOf([header, ...rows].map((row) => row.join('\t')).join('\n'))
}

const list = (project: Project) =>
  askAnalysis(project, project.node, 'listPatterns', { show: 'all', search: '', limit: 100 })
const change = (project: Project, made: PatternChange, offered = false) =>
  makeChange(project, project.node, { change: made, offered })
const preview = (project: Project, made: PatternChange) =>
  askAnalysis(project, project.node, 'previewChange', { change: made, limit: 100 })

async function pattern(project: Project, reflexes: string, condition: string | null = null) {
  const { patterns } = await list(project)
  return patterns.find((found) => found.variants[0]!.join(' ') === reflexes && found.condition === condition)!
}

async function assign(project: Project, reflexes: string, sound: string | null, offered = false) {
  return change(
    project,
    { kind: 'assign', pattern: (await pattern(project, reflexes)).key, proto: sound },
    offered,
  )
}

const protoforms = (project: Project, word: string) =>
  project.read((sql) =>
    sql.column<string>(
      `SELECT text || ' ' || origin || ' ' || status FROM members WHERE set_id = ? AND language_id = ?`,
      setOf(word),
      proto,
    ),
  )

const memberOf = (project: Project, word: string, language: number) =>
  project.read((sql) =>
    sql.get<{ id: number; form_id: number }>(
      'SELECT * FROM members WHERE set_id = ? AND language_id = ?',
      setOf(word),
      language,
    )!,
  )

async function drafted(known?: (word: string) => string) {
  const project = await family(known)
  await change(project, { kind: 'suggest', least: 1 })
  return project
}

describe('patterns', () => {
  it('are found without any protoform, with a near miss marked as irregular', async () => {
    const project = await family()
    const { patterns, progress } = await list(project)
    expect(
      patterns.map(({ variants, suggestion }) => `${variants[0]!.join('')} ${suggestion.proto}`).sort(),
    ).toEqual(['aaaa a', 'fppp p', 'iiii i', 'kkkk k', 'skkk k', 'ttdt t', 'uuuu u'])
    expect(progress).toMatchObject({ sets: 16, complete: 0 })
    expect(await pattern(project, 'f p p p')).toMatchObject({ sets: 9, irregular: 1 })
  })

  it('give a draft to exactly the sets that they complete, in one step each', async () => {
    const project = await family()
    await assign(project, 'a a a a', '*a')
    await assign(project, 'f p p p', 'p')
    const before = await contentOf(project)
    expect(await pattern(project, 't t d t')).toMatchObject({ completes: 2 })
    await assign(project, 't t d t', 'th')
    expect((await list(project)).progress).toMatchObject({ complete: 2, drafts: 2, outdated: 0 })
    expect(await protoforms(project, 'tapa')).toEqual(['thapa pattern draft'])
    await project.undo()
    expect(await contentOf(project)).toEqual(before)
    expect((await pattern(project, 't t d t')).proto).toBeNull()
  })

  it('leave out an inserted sound, and withdraw drafts with their assignment', async () => {
    const project = await drafted()
    await assign(project, 'u u u u', '0')
    expect(await protoforms(project, 'kuta')).toEqual(['kta pattern draft'])
    await assign(project, 'u u u u', null)
    expect(await protoforms(project, 'kuta')).toEqual([])
  })

  it('need a proto-language', async () => {
    const project = await family()
    await applyEdit(project, { kind: 'removeLanguage', language: proto })
    await expect(assign(project, 'a a a a', 'a')).rejects.toThrow('Name the proto-language first.')
    await applyEdit(project, { kind: 'addTarget', name: 'Old' })
    await change(project, { kind: 'suggest', least: 1 })
    expect((await list(project)).progress.drafts).toBe(16)
  })

  it('point out complementary distribution, and merge and separate', async () => {
    const project = await family()
    const [plain, soft] = [await pattern(project, 'k k k k'), await pattern(project, 's k k k')]
    const details = await askAnalysis(project, project.node, 'patternDetails', { key: plain.key, limit: 5 })
    expect(details?.similar[0]).toMatchObject({
      pattern: { key: soft.key, complementary: true },
      complement: { condition: '_[front V]', conditionsOther: true },
    })
    await change(project, { kind: 'merge', pattern: plain.key, other: soft.key })
    await assign(project, 'k k k k', 'q')
    expect(await pattern(project, 'k k k k')).toMatchObject({ sets: 12, irregular: 0, proto: 'q' })
    await change(project, { kind: 'unmerge', pattern: plain.key })
    expect(await pattern(project, 's k k k')).toMatchObject({ sets: 6, proto: 'q' })
  })

  it('split by environment', async () => {
    const project = await drafted()
    const { key } = await pattern(project, 't t d t')
    const split = (contexts: string[]) =>
      change(project, { kind: 'split', pattern: key, condition: { side: 'preceding', contexts } })
    await expect(split(['o'])).rejects.toThrow('o_ does not divide')
    await split(['#'])
    const initial = await pattern(project, 't t d t', '#_')
    await change(project, { kind: 'assign', pattern: initial.key, proto: 'tʰ' })
    expect(await protoforms(project, 'tupi')).toEqual(['tʰupi pattern draft'])
    expect(await protoforms(project, 'puti')).toEqual(['puti pattern draft'])
    await change(project, { kind: 'unsplit', pattern: initial.key })
    expect(await protoforms(project, 'tupi')).toEqual(['tupi pattern draft'])
  })

  it('let an irregular set have a sound of its own', async () => {
    const project = await drafted()
    await change(project, { kind: 'detach', set: setOf('tapa'), column: 2 })
    await assign(project, 'f p p b', 'b')
    expect(await protoforms(project, 'tapa')).toEqual(['taba pattern draft'])
    expect(await protoforms(project, 'kapa')).toEqual(['kapa pattern draft'])
  })

  it('keep their proto-sounds when languages move, go, come or are respelled', async () => {
    const project = await drafted()
    await assign(project, 'f p p p', 'ɸ')
    const replacement = { find: 'f', replace: 'v', within: north, wholeSegments: true }
    await applyEdit(project, { kind: 'replace', replacement })
    await applyEdit(project, { kind: 'moveLanguage', language: north, position: 4 })
    const { created } = await applyEdit(project, { kind: 'addLanguage', name: 'Isle' })
    await applyEdit(project, { kind: 'addForm', set: setOf('kapa'), language: created!, text: 'gaba' })
    expect((await list(project)).progress).toMatchObject({ complete: 16, outdated: 0 })
    await applyEdit(project, { kind: 'removeLanguage', language: east })
    expect((await list(project)).progress).toMatchObject({ complete: 16, outdated: 0 })
    expect((await pattern(project, 'p p v b')).proto).toBe('ɸ')
  })
})

describe('drafts', () => {
  it('never overwrite another protoform, and change an accepted draft only on request', async () => {
    const project = await drafted((word) => (word === 'kata' ? 'kata' : ''))
    await applyEdit(project, { kind: 'accept', set: setOf('kapa'), segments: [...'kapa'] })
    const rename = { kind: 'rename', from: 'a', to: 'o' } as const
    expect(await preview(project, rename)).toMatchObject({
      alters: true,
      counts: { kept: 1, offer: 1, draft: 8 },
    })
    await change(project, rename)
    expect(await protoforms(project, 'kapa')).toEqual(['kapa pattern accepted'])
    await project.undo()
    await change(project, rename, true)
    expect(await protoforms(project, 'kapa')).toEqual(['kopo pattern accepted'])
    expect(await protoforms(project, 'kata')).toEqual(['kata imported accepted'])
  })

  it('go out of date with their reflexes, and are renewed unless rejected', async () => {
    const project = await drafted()
    await applyEdit(project, { kind: 'reject', set: setOf('kata'), segments: [...'kata'] })
    const cells = ['futa', 'puta', 'puda', 'puta'].map((text, at) => ({
      set: setOf('puti'),
      column: north + at,
      text,
    }))
    await applyEdit(project, { kind: 'setCells', cells })
    expect((await list(project)).progress.outdated).toBe(1)
    await change(project, { kind: 'renew' })
    expect(await protoforms(project, 'puti')).toEqual(['puta pattern draft'])
    expect(await protoforms(project, 'kata')).toEqual(['kata pattern rejected'])
  })

  it('are drafts again once their rejection is taken back', async () => {
    const project = await drafted()
    const form = { set: setOf('kata'), segments: [...'kata'] }
    await applyEdit(project, { kind: 'reject', ...form })
    await applyEdit(project, { kind: 'reconsider', ...form })
    expect(await protoforms(project, 'kata')).toEqual(['kata pattern draft'])
  })

  it('are not accepted in bulk in a deferred set, which stays deferred', async () => {
    const project = await drafted()
    await applyEdit(project, { kind: 'defer', set: setOf('kata'), deferred: true })
    await change(project, { kind: 'accept', regularity: 1 })
    expect(await protoforms(project, 'kata')).toEqual(['kata pattern draft'])
    expect(await protoforms(project, 'kapa')).toEqual(['kapa pattern accepted'])
    expect((await contentOf(project)).sets[0]).toMatchObject({ deferred: true })
  })

  it('are accepted in bulk only where regular', async () => {
    const project = await drafted()
    await change(project, { kind: 'accept', regularity: 1 })
    expect((await list(project)).progress.drafts).toBe(1)
    expect(await protoforms(project, 'tapa')).toEqual(['tapa pattern draft'])
  })
})

describe.each([
  ['protoforms', () => family((word) => word)],
  ['assigned patterns', () => drafted()],
])('with %s', (_, make) => {
  it('tabulates conditioned reflexes and finds their sets', async () => {
    const project = await make()
    const { rows } = await askAnalysis(project, project.node, 'correspondenceTable')
    expect(rows.map((row) => row.proto)).toEqual([...'ptkiau'])
    expect(rows[2]!.reflexes[0]).toEqual([
      { reflex: 's', condition: '_i', count: 6, exceptions: 0 },
      { reflex: 'k', condition: null, count: 6, exceptions: 0 },
    ])
    expect(
      await askAnalysis(project, project.node, 'setsWithCorrespondence', {
        proto: 'p',
        language: east,
        reflex: 'b',
      }),
    ).toEqual([setOf('tapa')])
    expect(await askAnalysis(project, project.node, 'setsWithCorrespondence', { proto: 'p' })).toHaveLength(9)
  })

  it('lists an irregular form until it has a reason', async () => {
    const project = await make()
    const scores = await askAnalysis(project, project.node, 'regularityOf')
    expect([scores.get(setOf('tapa')), scores.get(setOf('kita'))]).toEqual([15 / 16, 1])
    const { sets } = await askAnalysis(project, project.node, 'irregularSets', {
      show: 'unexplained',
      limit: 9,
    })
    expect(sets).toMatchObject([{ name: 'tapa', forms: [{ language: east }] }])
    expect(sets[0]!.forms[0]!.cells[2]).toMatchObject({ expected: 'p', found: 'b' })
    const { id } = await memberOf(project, 'tapa', east)
    await applyEdit(project, { kind: 'changeMember', member: id, exception: 'analogy' })
    expect(
      (await askAnalysis(project, project.node, 'irregularSets', { show: 'unexplained', limit: 9 })).total,
    ).toBe(0)
    expect(
      (await askAnalysis(project, project.node, 'irregularSets', { show: 'explained', limit: 9 })).sets,
    ).toMatchObject([{ regularity: 1, forms: [{ exception: 'analogy' }] }])
  })
})

describe('the evidence for a segment', () => {
  const question = { set: setOf('kita'), protoform: [...'kita'], language: north, position: 0 }

  it('counts other sets in the same environment', async () => {
    const project = await family((word) => word)
    expect(
      await askAnalysis(project, project.node, 'segmentView', { ...question, reflex: [...'sita'] }),
    ).toMatchObject({
      proto: 'k',
      condition: '_i',
      count: 5,
      total: 5,
    })
    expect(
      await askAnalysis(project, project.node, 'segmentView', { ...question, reflex: [...'kita'] }),
    ).toMatchObject({
      count: 0,
      rivals: [{ reflex: 's', count: 5 }],
    })
  })

  it('does not count drafts', async () => {
    expect(
      await askAnalysis(...atNode(await drafted()), 'segmentView', { ...question, reflex: [...'sita'] }),
    ).toMatchObject({
      total: 0,
    })
  })
})

it('accepts as regular no set that is then listed as irregular', async () => {
  // West has k for *t in two sets, in no environment of their own.
  const rows = words.map((word) => [
    word,
    '',
    word,
    word,
    /^(kata|tupi)$/.test(word) ? word.replace('t', 'k') : word,
  ])
  const project = await projectOf(
    [['Gloss', 'Proto', 'North', 'South', 'West'], ...rows].map((row) => row.join('\t')).join('\n'),
  )
  await change(project, { kind: 'suggest', least: 1 })
  await assign(project, 't t k', 't')
  const listed = async () =>
    (await askAnalysis(...atNode(project), 'irregularSets', { show: 'unexplained', limit: 99 })).sets
  const before = await listed()
  expect(before.map(({ name }) => name).sort()).toEqual(['kata', 'tupi'])
  await change(project, { kind: 'accept', regularity: 1 })
  expect(await protoforms(project, 'kuta')).toEqual(['kuta pattern accepted'])
  expect(await listed()).toEqual(before)
})
