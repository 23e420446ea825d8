import { describe, expect, test } from 'vitest'
import { Cancelled } from '../../src/core/errors.ts'
import { attestedOnly } from '../../src/core/family/node.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { readInput } from '../../src/main/operations/import/input.ts'
import { comparisonOf } from '../../src/main/operations/lab/comparison.ts'
import { runQueue } from '../../src/main/operations/lab/queue.ts'
import { startSearch } from '../../src/main/operations/lab/search.ts'
import { labView } from '../../src/main/operations/lab/view.ts'
import { auditProject } from '../../src/main/operations/review/audit.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { bulkChoices } from '../../src/main/operations/review/predictions.ts'
import { saveCopy } from '../../src/main/operations/sharing/copy.ts'
import { evaluate } from '../../src/main/operations/training/evaluate.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { trainTree } from '../../src/main/operations/training/tree.ts'
import { listModels, modelsAt } from '../../src/main/project/models.ts'
import { Project } from '../../src/main/project/project.ts'
import { setViews } from '../../src/main/project/queries/sets.ts'
import { storedNode } from '../../src/main/project/queries/summary.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { counting, queue, resultsOf, runsOf } from '../lab/support.ts'
import { change, cloneOf, merge, type } from '../merging/support.ts'
import { atNode, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { spawnHere } from '../support/workers.ts'
import { inner, north, root, south, toyRows, toyTree, west } from './toy.ts'

const file = scratch()
const job = { ...quietJob, pool: new WorkerPool(spawnHere) }
const byFolds = { ...counting, top: 10, on: 'dev', folds: 2, labelledFraction: 1 } as const
const targetsOf = async (project: Project) => (await project.read(listModels)).map(({ target }) => target)
const labAt = (project: Project, proto: number) => project.read((sql) => labView(sql, storedNode(sql, proto)))

describe('the lab', () => {
  test('runs a run at its node whatever is in view, and lists and compares it only there', async () => {
    const project = await toyTree()
    await queue(project, counting)
    await project.view(inner)
    expect(await queue(project, counting)).toEqual([2])
    await startSearch(...atNode(project), {
      settings: { ...counting, system: 'gru' },
      budget: 2,
      stopEarly: true,
    })
    expect((await labAt(project, root)).searches).toEqual([])
    await project.store((sql) => sql.run('DELETE FROM searches'))
    await project.view(root)
    expect((await runQueue(project, job)).failed).toEqual([])
    expect((await resultsOf(project, 2))!.languages.map(({ id }) => id)).toEqual([north, south])
    // Each has a split of its own protoforms: 50 and 30.
    expect([await labAt(project, root), await labAt(project, inner)]).toMatchObject([
      { runs: [{ id: 1 }], boards: [{ runs: [1] }], splits: [{ sizes: { train: 35, dev: 5, test: 10 } }] },
      { runs: [{ id: 2 }], boards: [{ runs: [2] }], splits: [{ sizes: { train: 21, dev: 3, test: 6 } }] },
    ])
    await expect(comparisonOf(...atNode(project), { board: 2 })).rejects.toThrow('There is no table 2.')
  })

  test('fails a run whose node is gone, and can work through one node’s runs alone', async () => {
    const project = await toyTree()
    await project.view(inner)
    await queue(project, counting)
    await change(project, { kind: 'placeLanguages', languages: [north, south], parent: root })
    expect((await runQueue(project, job, project.node)).ended).toEqual([])
    await runQueue(project, job)
    expect(await runsOf(project)).toMatchObject([{ reason: 'Inner is no longer a node of the tree.' }])
  })

  test('keeps a split with its node in a merge', async () => {
    const ours = await toyTree()
    const theirs = await cloneOf(ours, 'Bo')
    await change(ours, { kind: 'addLanguage', name: 'East' })
    const { created } = await change(theirs, {
      kind: 'groupLanguages',
      languages: [inner, west],
      name: 'Wide',
    })
    for (let set = 1; set <= 10; set++) await type(theirs, set, created!, 'pata'.repeat(set))
    await theirs.view(created!)
    await queue(theirs, counting)
    await merge(ours, theirs)
    expect([(await labAt(ours, root)).splits, (await labAt(ours, created! + 1)).splits]).toMatchObject([
      [],
      [{ folds: 0 }],
    ])
  })
})

describe('the whole tree', () => {
  test('is trained from the leaves up, and a change below makes the proposals above stale', async () => {
    const project = await toyTree()
    await change(project, { kind: 'groupLanguages', languages: [west], name: 'Outer' })
    const [notes, fractions]: [string[], number[]] = [[], []]
    const { models } = await trainTree(project, counting, {
      ...job,
      note: (note) => notes.push(note),
      progress: (_, fraction) => fractions.push(Number(fraction.toFixed(12))),
    })
    expect(models.map(({ node }) => node)).toEqual(['Outer', 'Inner', 'Proto'])
    expect(notes).toEqual([])
    expect([fractions, fractions.at(-1)]).toEqual([fractions.toSorted((one, other) => one - other), 1])
    expect(await project.read(modelsAt, project.node)).toMatchObject([{ target: root }])

    const staleAt = (proto: number) =>
      project.read((sql) =>
        setViews(sql, storedNode(sql, proto), [60, 61]).map(({ proposal }) => proposal!.stale),
      )
    expect(await staleAt(root)).toEqual([false, false])
    await type(project, 60, inner, 'kyky')
    expect([await staleAt(root), await staleAt(inner)]).toEqual([
      [true, false],
      [false, false],
    ])
  })

  test('keeps the finished nodes when it is cancelled', async () => {
    const project = await toyTree()
    const cancel = new AbortController()
    const progress = (stage: string) => stage.startsWith('Proto:') && cancel.abort()
    await expect(trainTree(project, counting, { ...job, signal: cancel.signal, progress })).rejects.toEqual(
      new Cancelled('Cancelled. Inner has a new model. The proposals are in Review.'),
    )
    expect(await targetsOf(project)).toEqual([inner])
  })
})

test('a copy to share keeps the models and audits of each node that still qualify', async () => {
  const project = await toyTree()
  await trainTree(project, counting, job)
  for (const proto of [root, inner])
    await auditProject(project, await project.read(storedNode, proto), counting, job)
  const shared = async (name: string) => {
    await saveCopy(project, { path: file(name) }, { notes: true })
    const copy = Project.open(file(name), { toRead: true })
    const query = `SELECT DISTINCT target_id FROM models JOIN proposals ON model_id = id ORDER BY 1`
    return copy
      .read((sql) => [sql.column(query), sql.column('SELECT DISTINCT target_id FROM audits ORDER BY 1')])
      .finally(() => copy.close())
  }
  expect(await shared('both.urform')).toEqual([
    [root, inner],
    [root, inner],
  ])
  await type(project, 1, west, 'bidi')
  expect(await shared('one.urform')).toEqual([[inner], [inner]])
})

test('an evaluation names its witnesses, and can do without the lower protoforms', async () => {
  const project = await toyTree()
  const witnessesAt = async (node = project.node) => (await evaluate(project, node, byFolds, job)).witnesses
  expect(await witnessesAt()).toEqual(['Inner', 'North', 'South', 'West'])
  expect(await witnessesAt(attestedOnly(project.node))).toEqual(['North', 'South', 'West'])
  expect(await witnessesAt(await project.read(storedNode, inner))).toEqual(['North', 'South'])
})

test('scrambling the forms outside a subgroup changes nothing at its node, and much above it', async () => {
  const outcomes = []
  for (const table of [toyRows(), toyRows((form, set) => [...form].reverse().join('') + 'ʒøx'[set % 3])]) {
    const project = await toyTree(table)
    const above = await reconstruct(...atNode(project), { ...counting, top: 3 }, job)
    await project.view(inner)
    const scores = { ...(await evaluate(...atNode(project), byFolds, job)), seconds: 0 }
    outcomes.push({
      above,
      own: [scores, await reconstruct(...atNode(project), { ...counting, top: 3 }, job)],
    })
  }
  expect(outcomes[1].own).toEqual(outcomes[0].own)
  expect(outcomes[1].above).not.toEqual(outcomes[0].above)
})

test.skipIf(!hasSharedData)('Proto-Chuukic owes nothing to any form outside its subgroup', async () => {
  const path = sharedData('formats/cldf/mcd')
  const input = await readInput(path, { proto: 'Proto-Chuukic', tree: sharedData('formats/micronesian.nwk') })
  const chuukic =
    /^(Proto-Chuukic|Chuukese|Mortlockese|Pulo-Annan|Puluwatese|Saipan|Satawalese|Sonsorolese|Tobi|Ulithian|Woleaian|Old Mapian)/
  const { forms, languages, sets } = input.dataset
  const scrambled = forms.map((form) => {
    const segments = [...form.segments.toReversed(), 'ʒ']
    return chuukic.test(languages[form.language].name) ? form : { ...form, segments, text: segments.join('') }
  })
  const outcomes = []
  for (const each of [forms, scrambled]) {
    const project = Project.inMemory()
    // A part of the sets, to be quick.
    await addReading(project, path, {
      ...input,
      dataset: { ...input.dataset, forms: each, sets: sets.slice(0, 120) },
    })
    const scores = await evaluate(...atNode(project), byFolds, job)
    expect(scores.witnesses.filter((name) => !chuukic.test(name))).toEqual([])
    outcomes.push({
      ...scores,
      seconds: 0,
      rows: await reconstruct(...atNode(project), { ...counting, top: 3 }, job),
    })
  }
  expect(outcomes[0].rows.length).toBeGreaterThan(1)
  expect(outcomes[1]).toEqual(outcomes[0])
})

test('a form with no cognate anywhere gets no confidence, and one with a cognate outside the subgroup does', async () => {
  const project = await toyTree()
  await project.view(inner)
  const rows = await reconstruct(...atNode(project), { ...counting, top: 1 }, job)
  expect(rows.slice(-2).map((row) => row[rows[0]!.indexOf('CONFIDENCE')])).toEqual([
    expect.stringMatching(/^[01]\./),
    '',
  ])
  await trainModel(...atNode(project), counting, job)
  project.pool = job.pool
  expect(await bulkChoices(...atNode(project), [69, 70])).toMatchObject([
    { confidence: expect.any(Number) },
    { confidence: null },
  ])
  const opened = (set: number) =>
    openReview(...atNode(project), { set, tried: [], refresh: false, audited: false })
  expect([await opened(69), await opened(70)]).toMatchObject([
    { hasCognates: true, confidence: { probability: expect.any(Number) } },
    { hasCognates: false, confidence: null },
  ])
})
