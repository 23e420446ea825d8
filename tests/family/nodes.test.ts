import { describe, expect, test } from 'vitest'
import { reachOf } from '../../src/core/family/reach.ts'
import { predictable } from '../../src/core/lexicon/evidence.ts'
import { derivationsOf, setLaws } from '../../src/main/operations/laws/laws.ts'
import { reviewQueue } from '../../src/main/operations/review/queue.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { saveAudit, suspects } from '../../src/main/project/audits.ts'
import { lawTexts } from '../../src/main/project/laws.ts'
import type { Project } from '../../src/main/project/project.ts'
import { familyOf, languagesOf } from '../../src/main/project/queries/summary.ts'
import { queueQuery } from '../../src/shared/review/contract.ts'
import { change, cloneOf, merge, stateOf, type, waiting } from '../merging/support.ts'
import { atNode, projectOf } from '../support/projects.ts'

const [root, a, b, c, d, west] = [1, 2, 3, 4, 5, 6]
const table = [
  'Gloss|Proto|A|B|C|D',
  'road|sala|hala|hara|sala|sal',
  'eye||mata|mada|mata|',
  'fish||ika|iga||',
  'bird||manu|||manu',
  'leaf||lau|||',
  'ash||||apu|abu',
]

/** (((A, B)West, C, D)Proto */
async function family() {
  const project = await projectOf(table.join('\n').replaceAll('|', '\t'))
  await change(project, { kind: 'groupLanguages', languages: [a, b], name: 'West' })
  return project
}
const parents = async (project: Project) => {
  const languages = await project.read(languagesOf)
  return Object.fromEntries(
    languages.flatMap(({ name, parent }) =>
      parent ? [[name, languages.find(({ id }) => id === parent)!.name]] : [],
    ),
  )
}
const heardIn = async (project: Project, set: number) =>
  (await corpusOf(...atNode(project))).sets[set - 1].evidence.reflexes.map(({ language }) => language)
const inQueue = (project: Project, queue: string) =>
  reviewQueue(...atNode(project), queueQuery.parse({ queue, order: 'lexicon' }))

describe('the tree', () => {
  test('begins with every language hanging from the proto-language, and undoes to that', async () => {
    const project = await family()
    expect(await parents(project)).toEqual({ West: 'Proto', A: 'West', B: 'West', C: 'Proto', D: 'Proto' })
    await project.undo()
    expect([await parents(project), project.node.witnesses]).toEqual([{}, [a, b, c, d]])
  })

  test('marks an older project’s proto-language as reconstructed, if its name says so', async () => {
    for (const name of ['Proto-Toy', 'Latin']) {
      const project = await projectOf(table.join('\n').replaceAll('|', '\t'))
      await change(project, { kind: 'renameLanguage', language: root, name })
      await change(project, { kind: 'changeLanguages', languages: [root], reconstructed: false })
      await change(project, { kind: 'groupLanguages', languages: [a, b], name: 'West' })
      expect((await project.read(languagesOf))[0]).toMatchObject({ name, reconstructed: name !== 'Latin' })
    }
  })

  test('refuses a cycle, and names it', async () => {
    const project = await family()
    await expect(change(project, { kind: 'placeLanguages', languages: [west], parent: a })).rejects.toThrow(
      'West cannot descend from A, which descends from it.',
    )
    await expect(change(project, { kind: 'placeLanguages', languages: [c], parent: c })).rejects.toThrow(
      'C cannot descend from itself.',
    )
  })

  test('loses a node without its children or their laws', async () => {
    const project = await family()
    await project.view(west)
    await setLaws(...atNode(project), [{ language: b, text: 'l > r' }])
    await change(project, { kind: 'removeLanguage', language: west })
    expect([project.node.proto, await project.read(lawTexts, project.node)]).toEqual([
      root,
      new Map([[b, 'l > r']]),
    ])
  })

  test('hands a dissolved node’s laws down to its children', async () => {
    const project = await family()
    await setLaws(...atNode(project), [{ language: west, text: 'A = {a, o}\ns > h / _ A\n' }])
    await project.view(west)
    await setLaws(...atNode(project), [{ language: b, text: 'A = {a,o}\nl > r / _ A' }])
    await change(project, { kind: 'removeLanguage', language: west })
    expect(Object.fromEntries(await project.read(lawTexts, project.node))).toEqual({
      [a]: 'A = {a, o}\ns > h / _ A',
      [b]: 'A = {a, o}\ns > h / _ A\nl > r / _ A',
    })
  })

  test('keeps the laws of a language that is taken out, and put back elsewhere', async () => {
    const project = await family()
    await project.view(west)
    await setLaws(...atNode(project), [{ language: b, text: 'l > r' }])
    await change(project, { kind: 'placeLanguages', languages: [b], parent: null })
    await change(project, { kind: 'placeLanguages', languages: [b], parent: root })
    await project.view(root)
    expect(await project.read(lawTexts, project.node)).toEqual(new Map([[b, 'l > r']]))
  })
})

describe('a node’s witnesses', () => {
  test('are its descendants, with attested languages that are not placed, and without those left out', async () => {
    const project = await family()
    await project.view(west)
    expect(await heardIn(project, 1)).toEqual([a, b])
    await change(project, { kind: 'placeLanguages', languages: [c, d], parent: null })
    await change(project, { kind: 'changeLanguages', languages: [d], reconstructed: true })
    await change(project, { kind: 'changeLanguages', languages: [a], excluded: true })
    expect(await heardIn(project, 1)).toEqual([b, c])
    await change(project, { kind: 'changeLanguages', languages: [b, c], excluded: true })
    await expect(corpusOf(...atNode(project))).rejects.toThrow('West has no witnesses')
  })

  test('give way to their subgroup’s protoform once it is accepted, in the alignment too', async () => {
    const project = await family()
    await type(project, 1, west, 'hala')
    expect(await heardIn(project, 1)).toEqual([c, d, west])
    expect(
      (await askAnalysis(...atNode(project), 'alignment', 1))!.rows.map(({ language }) => language),
    ).toEqual([c, d, west])
    const member = await project.read((sql) => sql.value('SELECT max(id) FROM memberships'))
    await change(project, { kind: 'changeMember', member, status: 'draft' })
    expect(await heardIn(project, 1)).toEqual([a, b, c, d])
  })
})

test('a set goes as far back as its branches take it, and waits in the queue only where they do', async () => {
  const project = await family()
  const tree = await project.read(familyOf)
  expect(
    [[a, b], [a, d], [a], [a, west], [west, c]].map((languages) => reachOf(tree, languages).node),
  ).toEqual([west, root, null, null, root])
  expect([await inQueue(project, 'waiting'), await inQueue(project, 'ungrounded')]).toEqual([
    [2, 4, 6],
    [3, 5],
  ])
  await project.view(west)
  expect([await inQueue(project, 'waiting'), await inQueue(project, 'ungrounded')]).toEqual([
    [1, 2, 3, 4],
    [5, 6],
  ])
})

test('each node keeps its own deferrals, alignments and audit, also when it becomes the project’s proto-language', async () => {
  const project = await family()
  const own = async () => [
    await inQueue(project, 'deferred'),
    (await askAnalysis(...atNode(project), 'alignment', 3))!.kept,
    await project.read(suspects, project.node),
  ]
  const audit = (set: number) =>
    project.store(saveAudit, { target: project.node.proto!, transcription: 1 }, [
      [{ id: set }, { suspicion: 9 }],
    ])
  await change(project, { kind: 'defer', set: 2, deferred: true })
  await audit(1)
  await project.view(west)
  await change(project, { kind: 'defer', set: 4, deferred: true })
  const { rows, aside } = (await askAnalysis(...atNode(project), 'alignment', 3))!
  await change(project, {
    kind: 'keepAlignment',
    set: 3,
    aside,
    rows: rows.map(({ member, cells }) => ({ member, cells })),
  })
  await audit(2)
  for (const language of [root, west, root]) {
    await change(project, { kind: 'setTarget', language })
    await project.view(west)
    expect(await own()).toEqual([[4], true, [2]])
    await project.view(root)
    expect(await own()).toEqual([[2], false, [1]])
  }
})

test('laws belong to a branch, and a derivation runs through each node', async () => {
  const project = await projectOf(table.join('\n').replaceAll('|', '\t'))
  await setLaws(...atNode(project), [{ language: b, text: 'l > r' }])
  await change(project, { kind: 'groupLanguages', languages: [a, b], name: 'West' })
  await setLaws(...atNode(project), [{ language: west, text: 's > h' }])
  await expect(setLaws(...atNode(project), [{ language: a, text: 's > h' }])).rejects.toThrow(
    'A is no child of Proto',
  )
  const [derived] = await derivationsOf(...atNode(project), [[...'sala']])
  expect(Object.entries(derived).map(([id, { result }]) => `${id} ${result.join('')}`)).toEqual([
    '2 hala',
    '3 hara',
    '6 hala',
  ])
  expect(derived[b].stages).toEqual([{ language: west, after: 1, result: [...'hala'] }])
  expect((await askAnalysis(...atNode(project), 'daughterLaws')).map(({ language }) => language)).toEqual([
    west,
    c,
    d,
  ])
})

describe('two trees merge', () => {
  async function copies() {
    const project = await projectOf(table.join('\n').replaceAll('|', '\t'))
    return [await cloneOf(project, 'One'), await cloneOf(project, 'Other')]
  }

  test('without a question where each has made another subgroup', async () => {
    const [one, other] = await copies()
    await change(one, { kind: 'groupLanguages', languages: [a, b], name: 'West' })
    await change(other, { kind: 'groupLanguages', languages: [c, d], name: 'East' })
    await merge(one, other)
    expect([await parents(one), await waiting(one)]).toEqual([
      { West: 'Proto', East: 'Proto', A: 'West', B: 'West', C: 'East', D: 'East' },
      [],
    ])
  })

  test.each([0, 1])('never into a cycle, and option %i gives one side’s tree', async (choice) => {
    const [one, other] = await copies()
    await change(one, { kind: 'placeLanguages', languages: [a], parent: b })
    await change(other, { kind: 'placeLanguages', languages: [b], parent: a })
    const trees = { One: await parents(one), Other: await parents(other) }
    await merge(one, other)
    const [{ id, options }] = await waiting(one)
    await change(one, { kind: 'settle', disagreements: [id], choice })
    expect(await parents(one)).toEqual(trees[options[choice].author])
    await merge(other, one)
    expect(await stateOf(other)).toEqual(await stateOf(one))
  })
})

describe('reviewing', () => {
  test('refuses a decision that was meant for the node that was left', async () => {
    const project = await family()
    await project.view(west)
    await project.undo()
    await expect(
      change(project, { kind: 'accept', at: west, set: 2, segments: [...'mata'] }),
    ).rejects.toThrow('another node has come into view')
    expect(await inQueue(project, 'decided')).toEqual([])
  })

  test('finds a node’s alignments up to date with what was edited at another', async () => {
    const project = await family()
    const aligned = async (node: number) => {
      await project.view(node)
      return (await askAnalysis(...atNode(project), 'alignment', 2))!.rows.map(({ language }) => language)
    }
    expect([await aligned(root), await aligned(west)]).toEqual([
      [a, b, c],
      [a, b],
    ])
    await change(project, { kind: 'accept', set: 2, segments: [...'mata'] })
    expect(await aligned(root)).toEqual([c, west])
    await change(project, { kind: 'placeLanguages', languages: [c], parent: west })
    expect([await aligned(west), await aligned(root)]).toEqual([[a, b, c], [west]])
  })

  test('predicts no reflex for a subgroup, nor for a language that one stands for', async () => {
    const { node } = await family()
    const heard = (...languages: number[]) => ({
      reflexes: languages.map((language) => ({ language, segments: ['a'] })),
    })
    expect(predictable(heard(a, c), node)).toEqual([a, b, c, d])
    expect(predictable(heard(west, c), node)).toEqual([west, c, d])
  })
})
