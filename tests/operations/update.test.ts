import { expect, test } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { Parameters } from '../../src/main/graph/parameters.ts'
import { urform } from '../../src/main/models/urform/system.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { bulkChoices } from '../../src/main/operations/review/predictions.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { pendingUpdate, updateModel } from '../../src/main/operations/training/update.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { listModels, weightsOf } from '../../src/main/project/models.ts'
import { toySets, toyTable } from '../support/family.ts'
import { contentOf, projectOf, quick, quietJob } from '../support/projects.ts'
import { withSlow } from '../support/slow.ts'

test('a grown model keeps every weight in its place', () => {
  const [smaller, larger] = [2, 3].map((rows) => {
    const parameters = new Parameters()
    parameters.declare([rows, 2], 0)
    parameters.declare([1], 0)
    return parameters
  })
  const grown = larger!.grownFrom(smaller!, Float32Array.of(1, 2, 3, 4, 5), new Random(1))
  expect([...grown].map(Math.abs)).toEqual([1, 2, 3, 4, 0, 0, 5])
})

test('an update learns new protoforms with a new segment, and keeps its scores', async () => {
  const isLate = toySets(80).map(({ proto }) => proto[0] === 'k')
  const project = await projectOf(toyTable(80, { blank: (index) => isLate[index]! }))
  const first = await trainModel(project, project.node, quick, quietJob)
  const late = toySets(80).flatMap((set, index) => (isLate[index] ? { ...set, id: index + 1 } : []))
  const [unseen, ...typed] = late
  const revised = ({ proto }: { proto: string[] }) => ['q', ...proto.slice(1)]
  await applyEdit(project, {
    kind: 'setCells',
    cells: typed.map((set) => ({ set: set.id, column: 1, text: revised(set).join('') })),
  })
  expect(await project.read(pendingUpdate, project.node)).toEqual({
    added: typed.length,
    changed: 0,
    outOfDate: null,
    brief: true,
  })

  const second = await updateModel(project, project.node, quietJob)
  expect(await project.read(pendingUpdate, project.node)).toMatchObject({ added: 0 })
  expect(await project.read(listModels)).toMatchObject([
    { name: 'Model 2 (urform, updated)', updates: 1 },
    { id: first },
  ])
  const [updated, original] = await project.read(listModels)
  expect(original.heldOut!.count).toBe(20)
  expect([updated.heldOut, updated.calibration]).toEqual([original.heldOut, original.calibration])
  expect([updated.testedEarlier, original.testedEarlier]).toEqual([true, undefined])

  // Reflex prediction is the network's alone, so the counting model cannot stand in for it.
  const { predictor } = await urform.load(
    (await project.read((sql) => weightsOf(sql, second))).weights,
    'cpu',
  )
  expect(await predictor.predict([{ protoform: revised(unseen!), languages: [2, 3, 4] }])).toEqual([
    unseen!.reflexes,
  ])
})

const retype = (project, cells: { set: number; column?: number; text: string }[]) =>
  applyEdit(project, { kind: 'setCells', cells: cells.map((cell) => ({ column: 1, ...cell })) })

test.for([
  ['protoform', 1],
  ['reflex', 2],
])(
  'after a %s is corrected, an update is the model that never saw the old one',
  async ([kind, column], { skip }) => {
    skip(!withSlow && kind === 'protoform')
    const project = await projectOf(toyTable(20))
    await trainModel(project, project.node, quick, quietJob)
    await retype(project, [{ set: 1, column, text: 'mumu' }])
    const models = [
      await updateModel(project, project.node, quietJob),
      await trainModel(project, project.node, quick, quietJob),
    ]
    const [updated, fresh] = await project.read((sql) => models.map((model) => weightsOf(sql, model).weights))
    expect(Buffer.compare(updated, fresh)).toBe(0)
  },
)

test('a revision puts a model out of date and withdraws its confidence, until it is undone or updated', async () => {
  const sets = toySets(120).map((set, index) => ({ ...set, id: index + 1 }))
  const asked = sets.find(({ proto }) => proto.includes('k'))!
  const project = await projectOf(toyTable(120, { blank: (index) => index === asked.id - 1 }))
  await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
  const state = async () => {
    const view = (await openReview(project, project.node, {
      set: asked.id,
      tried: [],
      refresh: false,
      audited: false,
    }))!
    const [choice] = await bulkChoices(project, project.node, [asked.id])
    return {
      outOfDate: (await project.read(pendingUpdate, project.node))!.outOfDate,
      first: view.candidates[0].segments.join(''),
      exported: (await contentOf(project)).sets[asked.id - 1].proposal !== undefined,
      confident: [view.confidence !== null, typeof choice?.confidence === 'number'],
      inBulk: choice !== undefined,
    }
  }
  const sound = {
    outOfDate: null,
    first: asked.proto.join(''),
    exported: true,
    confident: [true, true],
    inBulk: true,
  }
  const withQ = (proto: string[]) => proto.join('').replaceAll('k', 'q')
  const revise = () =>
    retype(
      project,
      sets.filter((set) => set !== asked).map(({ id, proto }) => ({ set: id, text: withQ(proto) })),
    )

  await retype(project, [{ set: 100, text: 'mumu' }])
  expect(await project.read(pendingUpdate, project.node)).toMatchObject({ changed: 1, brief: false })
  expect(await state()).toEqual(sound)
  await revise()
  expect(await state()).toEqual({
    ...sound,
    outOfDate: 'revised',
    exported: false,
    confident: [false, false],
    inBulk: false,
  })
  await project.undo()
  expect(await state()).toEqual(sound)
  await revise()
  await updateModel(project, project.node, quietJob)
  expect(await state()).toEqual({ ...sound, first: withQ(asked.proto) })
})

test('renaming a rare sound puts a model out of date too', async () => {
  const project = await projectOf(`${toyTable(140)}x\tx\tʘa\tʘo\tʘa\tʘa\ny\ty\tʘi\tʘi\tʘe\tʘi\n`)
  await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
  await retype(project, [
    { set: 141, text: 'ǀa' },
    { set: 142, text: 'ǀi' },
  ])
  expect(await project.read(pendingUpdate, project.node)).toMatchObject({ changed: 2, outOfDate: 'revised' })
})

test('there is nothing to update before a training', async () => {
  const project = await projectOf(toyTable(10))
  expect(await project.read(pendingUpdate, project.node)).toBeNull()
  await expect(updateModel(project, project.node, quietJob)).rejects.toThrow('Train one first')
})
