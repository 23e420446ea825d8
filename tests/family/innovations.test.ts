import { describe, expect, test } from 'vitest'
import {
  acceptSubgroup,
  commonRulesOf,
  sharedInnovations,
} from '../../src/main/operations/family/innovations.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import { derivationsOf, setLaws } from '../../src/main/operations/laws/laws.ts'
import { lawTexts } from '../../src/main/project/laws.ts'
import type { Project } from '../../src/main/project/project.ts'
import { languagesOf } from '../../src/main/project/queries/summary.ts'
import { change } from '../merging/support.ts'
import { atNode, projectOf } from '../support/projects.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { simulatedFamily } from './simulation.ts'

const [a, b, c, d] = [2, 3, 4, 5]
const syllables = [...'ptksmnlh'].flatMap((consonant) => [...'aiue'].map((vowel) => consonant + vowel))
const protoforms = syllables.flatMap((first, index) =>
  [5, 14, 23].map((step) => first + syllables[(index * 3 + step) % syllables.length]),
)

type Language = (protoform: string) => string
const same: Language = (word) => word
const by =
  (...changes: [RegExp, string][]): Language =>
  (word) =>
    changes.reduce((form, each) => form.replace(...each), word)

/** Languages named A, B, C…, and some further rows. */
function familyOf(languages: Language[], ...rows: string[]): Promise<Project> {
  const header = ['Gloss', 'Proto', ...languages.map((_, index) => 'ABCDEFGH'[index])]
  const body = protoforms.map((word, index) => [
    `word ${index}`,
    word,
    ...languages.map((language) => language(word)),
  ])
  return projectOf(
    [...[header, ...body].map((row) => row.join('\t')), ...rows.map((row) => row.replaceAll('|', '\t'))].join(
      '\n',
    ),
  )
}

async function findingsIn(project: Project) {
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const named = (ids: number[]) =>
    ids
      .map((id) => names.get(id)!)
      .sort()
      .join(' ')
  const found = await sharedInnovations(...atNode(project))
  const rows = found.innovations.map(({ label, observations }) => {
    const having = (state: string) =>
      named(found.languages.filter((_, column) => observations[column].state === state))
    return [label, { shared: having('shared'), absent: having('absent') }] as const
  })
  return {
    ...found,
    named,
    rows: Object.fromEntries(rows),
    groups: found.subgroups.map(({ languages }) => named(languages)),
  }
}

describe('the table', () => {
  test('has conditioned changes and mergers, and no retentions', async () => {
    const [palatal, merged] = [by([/k(?=[ie])/g, 'ʃ']), by([/l/g, 'n'])]
    const { rows, groups } = await findingsIn(await familyOf([palatal, palatal, merged, merged, same, same]))
    expect(rows).toEqual({
      '*k > ʃ / _[front V]': { shared: 'A B', absent: 'C D E F' },
      '*l = *n': { shared: 'C D', absent: 'A B E F' },
    })
    expect(groups.sort()).toEqual(['A B', 'C D'])
  })

  test('knows a merger and a split again after later changes', async () => {
    const { rows } = await findingsIn(
      await familyOf([
        by([/t/g, 's']),
        by([/[ts]/g, 'θ']),
        by([/k(?=[ie])/g, 'ʃ']),
        by([/k(?=[ie])/g, 'ts']),
        same,
      ]),
    )
    expect(rows['*s = *t']).toEqual({ shared: 'A B', absent: 'C D E' })
    expect(rows['*k splits / _[front V]']).toEqual({ shared: 'C D', absent: 'A B E' })
  })

  test('takes neither missing words nor a further step for a retention', async () => {
    const lenited = by([/p/g, 'f'])
    const silent: Language = (word) => (word.includes('p') ? '' : word)
    const { rows } = await findingsIn(await familyOf([lenited, lenited, silent, by([/p/g, '']), same]))
    expect(rows['*p > f']).toEqual({ shared: 'A B', absent: 'E' })
  })

  test('has an irregular change of one word, with its set', async () => {
    const { rows, innovations, setNames } = await findingsIn(
      await familyOf([same, same, same], 'moon|malapa|manapa|manapa|malapa'),
    )
    expect(rows).toEqual({ '*l > n in *malapa ‘moon’': { shared: 'A B', absent: 'C' } })
    expect(innovations[0].observations.map(({ sets }) => setNames[sets[0]])).toEqual(['moon', 'moon', 'moon'])
  })

  test('has a replaced word, unless an outgroup shows it to be old', async () => {
    const words = [
      'dog|kuli|||kuli||',
      'the dog||pesi|pesi|||pesi',
      'sun|sina|sina|sina|||',
      'sun||lahe|lahe|||',
      'rain||usa|usa|||',
    ]
    const project = await familyOf([same, same, same, same, same], ...words)
    expect((await findingsIn(project)).rows).toEqual({
      'pesi replaces *kuli ‘the dog’': { shared: 'A B E', absent: 'C' },
    })
    const { created: root } = await change(project, { kind: 'addLanguage', name: 'Root' })
    await change(project, { kind: 'placeLanguages', languages: [root!], parent: null })
    await change(project, { kind: 'placeLanguages', languages: [1, 6], parent: root! })
    expect((await findingsIn(project)).rows).toEqual({})
  })

  test('knows a law however it is worded', async () => {
    const project = await familyOf([same, same, same, same, same, same])
    const wordings = [
      'k > tʃ / _ {i, e}',
      'F = {e, i}\nk→t͡ʃ/_F',
      'k > tʃ / _ [front V]',
      'k e > tʃ e\nk > tʃ / _ i',
      'k > tʃ / _ i',
    ]
    await setLaws(
      ...atNode(project),
      wordings.map((text, index) => ({ language: index + 2, text })),
    )
    expect((await findingsIn(project)).rows).toEqual({
      'k > tʃ / _ {i, e}': { shared: 'A B C D', absent: 'E F' },
    })
  })

  test('owes nothing to the tree, or to a lower node’s protoforms', async () => {
    const [palatal, merged] = [by([/k(?=[ie])/g, 'ʃ']), by([/l/g, 'n'])]
    const project = await familyOf([palatal, palatal, merged, merged, same, by([/[kl]/g, 'm'])])
    await change(project, { kind: 'changeLanguages', languages: [7], reconstructed: true })
    const before = await findingsIn(project)
    await change(project, { kind: 'placeLanguages', languages: [b, c], parent: 7 })
    await change(project, { kind: 'placeLanguages', languages: [7], parent: 1 })
    const after = await findingsIn(project)
    expect([after.rows, after.groups]).toEqual([before.rows, before.groups])
    expect(after.subgroups.map(({ placement }) => placement)).toEqual(
      Array(2).fill({ kind: 'conflict', node: 7 }),
    )
  })
})

describe('the groups', () => {
  test('go by a rare change against two common ones, which are shown against them', async () => {
    const rare: [RegExp, string] = [/s/g, 'q']
    const common: [RegExp, string][] = [
      [/h/g, ''],
      [/[aiue]$/g, ''],
    ]
    const { groups, subgroups, innovations } = await findingsIn(
      await familyOf([by(rare), by(rare, ...common), by(...common), same, same]),
    )
    expect(groups).toEqual(['A B', 'B C'])
    expect(subgroups[0].against.map(({ innovation }) => innovations[innovation].process).sort()).toEqual([
      'loss of a glottal',
      'loss of a vowel',
    ])
  })

  test.each([1, 2, 3])('of simulated family %i are true', async (seed) => {
    const { table, clades } = simulatedFamily(seed)
    const { groups } = await findingsIn(await projectOf(table))
    expect(clades.map((clade) => clade.sort().join(' '))).toEqual(expect.arrayContaining(groups.slice(0, 5)))
    expect(groups.length).toBeGreaterThan(5)
  })

  test.skipIf(!hasSharedData)('of Micronesian have Chuukic and Pohnpeic among the first five', async () => {
    const { project } = await scratchProject(sharedData('formats/cldf/mcd'), {
      proto: 'Proto-Micronesian',
      ownTree: false,
    })
    const { groups } = await findingsIn(project)
    const chuukic =
      'Chuukese Mortlockese Pulo-Annan Puluwatese Saipan Carolinian Saipan Carolinian·T Satawalese Sonsorolese Woleaian'
    expect(groups.slice(0, 5)).toEqual(expect.arrayContaining([chuukic, 'Mokilese Pingilapese Pohnpeian']))
  })
})

describe('accepting a group', () => {
  const results = async (project: Project) =>
    (
      await derivationsOf(
        ...atNode(project),
        protoforms.map((word) => [...word]),
      )
    ).map((each) => [a, b].map((language) => each[language].result.join('')))
  async function withLaws(...texts: string[]): Promise<Project> {
    const project = await familyOf([by([/p/g, 'f']), by([/p/g, 'f']), same, same])
    await setLaws(
      ...atNode(project),
      texts.map((text, index) => ({ language: index + 2, text })),
    )
    return project
  }

  test('makes its node and moves its common laws, in one step', async () => {
    const project = await withLaws(
      'F = {i, e}\nk > ʃ / _F ; old\nʃ > x\n{p, t} > {f, θ}\nm > n',
      't > θ\np > f\nk>ʃ/_{e,i}\nʃ > x\nh > 0',
    )
    const [laws, derived] = [await project.read(lawTexts, project.node), await results(project)]
    expect((await findingsIn(project)).subgroups[0].placement).toEqual({
      kind: 'new',
      parent: 1,
      children: [a, b],
    })

    const { created } = await acceptSubgroup(...atNode(project), { children: [a, b], name: 'West' })
    expect(Object.fromEntries(await project.read(lawTexts, project.node))).toEqual({
      [created!]: 'F = {i, e}\nk > ʃ / _F ; old\nʃ > x\n{p, t} > {f, θ}',
      [a]: 'F = {i, e}\nm > n',
      [b]: 'h > 0',
    })
    expect(await results(project)).toEqual(derived)
    expect((await findingsIn(project)).subgroups[0].placement).toEqual({ kind: 'present', node: created })

    await project.undo()
    expect([await project.read(lawTexts, project.node), project.node.witnesses]).toEqual([laws, [a, b, c, d]])
  })

  test.each([
    ['one has it only after a law of its own that feeds it', ['t > s\ns > h', 's > h'], []],
    ['one has it only after a law of its own that bleeds it', ['i > e\nt > s / _ i', 't > s / _ i'], []],
    ['they have two laws in another order', ['t > s\ns > h', 's > h\nt > s'], []],
    ['one has no laws', ['p > f', ''], []],
    ['an earlier law has no bearing on it', ['m > n\ns > h', 's > h'], ['s > h']],
  ])('keeps every derivation where %s', async (_, texts, moved) => {
    expect(await commonRulesOf(...atNode(await withLaws(...texts)), [a, b])).toEqual(moved)
  })

  test('keeps a capital a sound of the protoforms below the new node', async () => {
    const project = await familyOf([same, same, same], 'road|Tala|sala|sara|tala')
    await setLaws(...atNode(project), [
      { language: a, text: 'l > r\nT > s' },
      { language: b, text: 'l > r' },
    ])
    await acceptSubgroup(...atNode(project), { children: [a, b], name: 'West' })
    const [derived] = await derivationsOf(...atNode(project), [[...'Tala']])
    expect(derived[a].result.join('')).toBe('sara')
  })

  test('takes a proto-language that has no descendants yet, unless laws lead to it', async () => {
    const project = await withLaws('p > f\nm > n', 'p > f')
    await change(project, { kind: 'changeLanguages', languages: [d], reconstructed: true })
    await acceptSubgroup(...atNode(project), { children: [a, b], name: 'D' })
    expect(project.node.parents).toEqual({ [a]: d, [b]: d, [c]: 1, [d]: 1 })
    expect(Object.fromEntries(await project.read(lawTexts, project.node))).toEqual({
      [a]: 'm > n',
      [d]: 'p > f',
    })
    await project.undo()
    await change(project, { kind: 'placeLanguages', languages: [d], parent: 1 })
    await setLaws(...atNode(project), [{ language: d, text: 's > h' }])
    await expect(acceptSubgroup(...atNode(project), { children: [a, b], name: 'D' })).rejects.toThrow(
      'Sound laws already lead to D',
    )
  })

  test('refuses a name that is taken, and languages of several parents', async () => {
    const project = await withLaws('p > f', 'p > f')
    await expect(acceptSubgroup(...atNode(project), { children: [a, b], name: 'C' })).rejects.toThrow(
      'already a language named C',
    )
    expect((await project.read(lawTexts, project.node)).size).toBe(2)
    await change(project, { kind: 'groupLanguages', languages: [b, c], name: 'East' })
    await expect(acceptSubgroup(...atNode(project), { children: [a, b], name: 'West' })).rejects.toThrow(
      'no longer have one parent',
    )
  })
})
