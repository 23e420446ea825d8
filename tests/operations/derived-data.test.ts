import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { messageOf } from '../../src/core/errors.ts'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { loadModel } from '../../src/main/operations/review/loaded-model.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { currentModel } from '../../src/main/project/models.ts'
import { Project } from '../../src/main/project/project.ts'
import { queryLexicon } from '../../src/main/project/queries/lexicon.ts'
import { positedSystemOf } from '../../src/main/project/queries/protoforms.ts'
import { lexiconQuery } from '../../src/shared/lexicon/contract.ts'
import { anyEdit, smallLexicon } from '../project/random-edits.ts'
import { toySets, toyTable } from '../support/family.ts'
import { atNode, projectOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { openInWorkbench } from '../support/workbench.ts'
import { spawnHere } from '../support/workers.ts'
import { fuzzed } from '../support/fuzz.ts'

const file = scratch()

/** Everything that is cached, but for automatic alignments, whose scores are renewed only after many edits. */
async function derived(project: Project) {
  const { node } = project
  const search = (query: object) => project.read(queryLexicon, node, lexiconQuery.parse(query))
  const alignments = await Promise.all(
    [1, 2, 3, 4, 5].map((set) => askAnalysis(project, node, 'alignment', set)),
  )
  return {
    corpus: await corpusOf(project, node).catch(messageOf),
    found: [await search({ search: 'ta' }), await search({ search: 't V', match: 'segments' })],
    rows: alignments.map(
      (set) => set && [set.kept, set.rows.map((row) => ({ ...row, cells: row.cells.flat() }))],
    ),
    laws: await Promise.all(
      node.witnesses.map((language) => askAnalysis(project, node, 'draftingMaterial', language)),
    ),
  }
}

test('after any edits, undos and redos, what was cached all along is what is worked out afresh', async () => {
  const steps = fc.array(fc.oneof({ arbitrary: anyEdit, weight: 4 }, fc.constantFrom('undo', 'redo')), {
    minLength: 1,
    maxLength: 6,
  })
  const property = fc.asyncProperty(steps, async (steps) => {
    const [cached, fresh] = [await smallLexicon(), await smallLexicon()]
    for (const step of steps) {
      await derived(cached.project)
      for (const { project, edit } of [cached, fresh])
        await (typeof step === 'string' ? project[step]() : edit(step)).catch(() => undefined)
    }
    expect(await derived(cached.project)).toEqual(await derived(fresh.project))
    await Promise.all([cached.project.close(), fresh.project.close()])
  })
  await fc.assert(property, { seed: 1, numRuns: fuzzed(40) })
})

test('an edit outdates only the sets and the tables that it touches', async () => {
  const { project, edit } = await smallLexicon()
  const [before, system] = [
    await corpusOf(...atNode(project)),
    await project.read(positedSystemOf, project.node),
  ]
  await edit({ kind: 'setCells', cells: [{ set: 2, column: 'gloss', text: 'pair' }] })
  const after = await corpusOf(...atNode(project))
  expect(after.sets.map((set, index) => set === before.sets[index])).toEqual([true, false, true, true])
  expect(await project.read(positedSystemOf, project.node)).toBe(system)
  await edit({ kind: 'changeForm', form: 1, text: '*da' })
  expect(await project.read(positedSystemOf, project.node)).not.toBe(system)
})

test('a node that is not the project’s own is worked on with its witnesses alone', async () => {
  const project = await projectOf('Gloss\tProto\tA\tB\tC\nroad\tsala\thala\tara\tala')
  const node = { proto: 2, witnesses: [3], parents: { 3: 2 }, reconstructed: [], scope: 2 }
  expect((await corpusOf(project, node)).sets).toMatchObject([
    { protoform: [...'hala'], reflexes: [{ language: 3 }] },
  ])
  expect(await askAnalysis(project, node, 'alignment', 1)).toMatchObject({
    protoform: { language: 2 },
    rows: [{ language: 3 }],
  })
  expect((await askAnalysis(...atNode(project), 'alignment', 1))?.rows).toHaveLength(3)
})

test('a change to the patterns that was planned for another proto-language is not made', async () => {
  const project = await projectOf(toyTable(10, { blank: () => true }))
  const { node } = project
  const { patterns } = await askAnalysis(project, node, 'listPatterns', { show: 'all', search: '', limit: 1 })
  const change = { kind: 'assign', pattern: patterns[0]!.key, proto: 'q' } as const
  const changing = makeChange(project, node, { change, offered: false })
  const { label } = await applyEdit(project, { kind: 'setTarget', language: node.witnesses[0]! })
  await expect(changing).rejects.toThrow('The languages changed meanwhile')
  expect(await project.undo()).toBe(label)
})

test('a loaded model answers for itself, also after another has been loaded', async () => {
  const project = await projectOf(toyTable(20))
  async function trained() {
    await trainModel(...atNode(project), { ...quick, system: 'correspondence' }, quietJob)
    return loadModel(project, (await project.read(currentModel, project.node))!)
  }
  const question = { protoforms: [[...'papa']], languages: [2] }
  const first = await trained()
  expect(await first.call('predict', question)).toEqual([[[...'fofo']]])
  const cells = toySets(20).map(({ proto }, index) => ({ set: index + 1, column: 2, text: proto.join('') }))
  await applyEdit(project, { kind: 'setCells', cells })
  const second = await trained()
  expect(await first.call('predict', question)).toEqual([[[...'fofo']]])
  expect(await second.call('predict', question)).toEqual([[[...'papa']]])
})

test('a write has the counting model refitted, and no query does', async () => {
  const made = await Project.create(file('live.urform'), (project) =>
    projectOf(toyTable(30, { blank: (index) => index >= 2 }), project),
  )
  await made.close()
  let fits = 0
  const { ask, close } = await openInWorkbench(made.path, (listeners) => {
    const child = spawnHere(listeners)
    return { ...child, send: (call) => ((fits += Number(call.task === 'train')), child.send(call)) }
  })
  await ask('lexicon.edit', { kind: 'accept', set: 3, segments: toySets(30)[2].proto })
  await expect
    .poll(() => ask('models.list'), { timeout: 170_000 })
    .toMatchObject([{ live: true, protoforms: 3 }])
  expect(fits).toBe(1)

  // With the clock stopped, the next write's refit never comes, and the queries must not make up for it.
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  await ask('lexicon.edit', { kind: 'accept', set: 4, segments: toySets(30)[3].proto })
  for (const [name, argument] of [['review.counts'], ['review.queue', {}], ['review.open', { set: 9 }]])
    await ask(name, argument)
  vi.useRealTimers()
  expect(fits).toBe(1)
  await close()
})

test('a change of proto-language ends the refit that is under way', async () => {
  const made = await Project.create(file('changed.urform'), (project) => projectOf(toyTable(10), project))
  await made.close()
  const begun = Promise.withResolvers<void>()
  let fits = 0
  // The first fit never ends by itself.
  const { ask, close } = await openInWorkbench(made.path, (listeners) => {
    const child = spawnHere(listeners)
    return {
      ...child,
      send: (call) => (call.task === 'train' && fits++ === 0 ? begun.resolve() : child.send(call)),
    }
  })
  await ask('review.show', true)
  await begun.promise
  await ask('lexicon.edit', { kind: 'setTarget', language: 2 })
  await expect.poll(() => ask('models.list'), { timeout: 170_000 }).toMatchObject([{ live: true, target: 2 }])
  await close()
})
