import { expect, test } from 'vitest'
import { Random } from '../../src/core/random.ts'
import { Parameters } from '../../src/main/graph/parameters.ts'
import { urform } from '../../src/main/models/urform/system.ts'
import { trainModel } from '../../src/main/operations/train.ts'
import { newsFor, updateModel } from '../../src/main/operations/update.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { exposuresOf, listModels, weightsOf } from '../../src/main/project/models.ts'
import { toySets, toyTable } from '../support/family.ts'
import { projectOf, quick, quietJob } from '../support/projects.ts'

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

test('an update learns new protoforms with a new segment, and holds out the same sets', async () => {
  const isLate = toySets(80).map(({ proto }) => proto[0] === 'k')
  const project = await projectOf(toyTable(80, { blank: (index) => isLate[index]! }))
  const first = await trainModel(project, quick, quietJob)
  const late = toySets(80).flatMap((set, index) => (isLate[index] ? { ...set, id: index + 1 } : []))
  const [unseen, ...typed] = late
  const revised = ({ proto }: { proto: string[] }) => ['q', ...proto.slice(1)]
  await applyEdit(project, {
    kind: 'setCells',
    cells: typed.map((set) => ({ set: set.id, column: 1, text: revised(set).join('') })),
  })
  expect(await project.read(newsFor)).toBe(typed.length)

  const second = await updateModel(project, quietJob)
  expect(await project.read(newsFor)).toBe(0)
  expect(await project.read(listModels)).toMatchObject([
    { name: 'Model 2 (urform, updated)', updates: 1 },
    { id: first },
  ])
  const heldOut = (model: number) =>
    project.read((sql) => [...exposuresOf(sql, model)].filter(([, exposure]) => exposure === 'heldOut'))
  expect(await heldOut(first)).not.toEqual([])
  expect(await heldOut(second)).toEqual(await heldOut(first))

  // Reflex prediction is the network's alone, so the counting model cannot stand in for it.
  const { predictor } = await urform.load(
    (await project.read((sql) => weightsOf(sql, second))).weights,
    'cpu',
  )
  expect(await predictor.predict([{ protoform: revised(unseen!), languages: [2, 3, 4] }])).toEqual([
    unseen!.reflexes,
  ])
})

test('a model of another system is not updated', async () => {
  const project = await projectOf(toyTable(10))
  await trainModel(project, { ...quick, system: 'correspondence' }, quietJob)
  expect(await project.read(newsFor)).toBeNull()
  await expect(updateModel(project, quietJob)).rejects.toThrow('Train one first')
})
