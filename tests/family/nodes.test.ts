import { describe, expect, test } from 'vitest'
import { isGrounded, reachOf } from '../../src/core/family/reach.ts'
import { Family } from '../../src/core/family/tree.ts'
import { predictable } from '../../src/core/lexicon/evidence.ts'
import { derivationsOf, setLaws } from '../../src/main/operations/laws/laws.ts'
import { reviewQueue } from '../../src/main/operations/review/queue.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { saveAudit, suspects } from '../../src/main/project/audits.ts'
import { lawTexts } from '../../src/main/project/laws.ts'
import { orthographiesOf } from '../../src/main/project/queries/orthographies.ts'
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

  test('give way to their subgroup’s protoform once it is accepted, and stay beside it in the alignment', async () => {
    const project = await family()
    await type(project, 1, west, 'hala')
    expect(await heardIn(project, 1)).toEqual([c, d, west])
    expect(
      (await askAnalysis(...atNode(project), 'alignment', 1))!.rows.map(({ language }) => language),
    ).toEqual([a, b, c, d, west])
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

test('an ancestor’s protoform grounds a set below it, and a proto-language that is not placed grounds none', () => {
  // (((A, B)West, C)Mid, D)Proto, and two proto-languages apart
  const [mid, apart, further] = [7, 8, 9]
  const parents = { [a]: west, [b]: west, [west]: mid, [c]: mid, [mid]: root, [d]: root }
  const tree = new Family(
    [root, a, b, c, d, west, mid, apart, further].map((id) => ({
      id,
      parent: parents[id] ?? null,
      reconstructed: ![a, b, c, d].includes(id),
      excluded: false,
    })),
    root,
  )
  const groundedAt = (...languages: number[]) =>
    [west, mid, root].filter((id) => isGrounded(tree, tree.nodeAt(id), languages))
  expect(groundedAt(a, b, root)).toEqual([west, mid])
  expect(groundedAt(a, root)).toEqual([])
  expect(groundedAt(a, b, apart)).toEqual([west])
  expect(reachOf(tree, [a, b, mid, root])).toMatchObject({ node: west, posited: root })
  expect(reachOf(tree, [west, c, apart, further])).toMatchObject({ node: mid, posited: null })
})

describe('the correspondences above a subgroup', () => {
  const listed = (project: Project) =>
    askAnalysis(...atNode(project), 'listPatterns', { show: 'all', search: '', limit: 99 })

  test('have its languages beside its protoform', async () => {
    const project = await family()
    await change(project, { kind: 'moveLanguage', language: b, position: 5 })
    await type(project, 1, west, 'hala')
    const { languages, rows } = await askAnalysis(...atNode(project), 'correspondenceTable')
    expect(languages).toEqual([west, a, b, c, d])
    expect(rows.find(({ proto }) => proto === 'l')!.reflexes.map(([first]) => first?.reflex)).toEqual([
      ...'llrll',
    ])
    expect((await listed(project)).patterns.map(({ variants }) => variants[0].join(''))).toContain('hhhss')
  })

  test('leave out the words of that subgroup alone, which so get no draft', async () => {
    const project = await family()
    expect((await listed(project)).progress.sets).toBe(4)
    expect((await listed(project)).patterns.flatMap(({ variants }) => variants.flat())).not.toContain('g')
    await project.view(west)
    expect((await listed(project)).patterns.map(({ variants }) => variants[0].join(''))).toContain('kg')
  })

  test('have no pattern for a sound that arose below its protoform', async () => {
    const project = await family()
    await type(project, 2, a, 'matak')
    await type(project, 2, west, 'mata')
    expect((await listed(project)).patterns.flatMap(({ variants }) => variants.flat())).not.toContain('k')
  })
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
  const [derived] = await derivationsOf(...atNode(project), [[...'sala']])
  expect(Object.entries(derived).map(([id, { result }]) => `${id} ${result.join('')}`)).toEqual([
    '2 hala',
    '3 hara',
    '6 hala',
  ])
  expect(derived[b].stages).toEqual([{ language: west, after: 1, result: [...'hala'] }])
})

test('the laws below a node that has no protoforms are tried, drafted, stored and printed at the node above', async () => {
  const project = await family()
  await setLaws(...atNode(project), [
    { language: west, text: 's > h' },
    { language: b, text: 'l > r' },
  ])
  expect(
    (await askAnalysis(...atNode(project), 'daughterLaws')).map(({ language, derived, total }) => [
      language,
      derived,
      total,
    ]),
  ).toEqual([
    [west, 0, 0],
    [a, 1, 1],
    [b, 1, 1],
    [c, 1, 1],
    [d, 0, 1],
  ])
  expect((await askAnalysis(...atNode(project), 'draftingMaterial', b)).examples).toMatchObject([
    { protoform: [...'hala'], reflex: [...'hara'] },
  ])
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const orthographies = await project.read(orthographiesOf, [...names.keys()])
  const printed = await askAnalysis(...atNode(project), 'printedLaws', {
    names,
    orthographies,
    withDerivations: true,
  })
  expect(printed.map(({ language }) => language)).toEqual(['West', 'B'])
  await project.view(west)
  expect(await project.read(lawTexts, project.node)).toEqual(new Map([[b, 'l > r']]))
  await expect(setLaws(...atNode(project), [{ language: c, text: 's > h' }])).rejects.toThrow(
    'C does not descend from West',
  )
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
    expect(await aligned(root)).toEqual([a, b, c, west])
    await change(project, { kind: 'placeLanguages', languages: [c], parent: west })
    expect([await aligned(west), await aligned(root)]).toEqual([
      [a, b, c],
      [a, b, c, west],
    ])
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
