import { beforeAll, expect, test } from 'vitest'
import { Project } from '../../src/main/project/project.ts'
import { inner, toyRows, toyTree } from '../family/toy.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const project = file('Toy.urform')
const counting = ['--system', 'correspondence']
const json = (...args: string[]) => JSON.parse(urform(...args, '--json').stdout)

beforeAll(async () => (await Project.create(project, (made) => toyTree(toyRows(), made))).close())

test('train works at every node or at one, and update and the lab at the one that is named', () => {
  expect(json('train', project, '--all-nodes', ...counting)).toEqual({
    models: [
      { node: 'Inner', model: 1 },
      { node: 'Proto', model: 2 },
    ],
    skipped: [],
  })
  expect(json('update', project, '--proto', 'inner')).toEqual({ model: 3 })
  urform('lab', 'queue', project, '--proto', 'Inner', '--seeds', '1', ...counting)
  expect(json('lab', 'run', project).ended).toEqual([1])
  expect(json('lab', 'status', project).runs).toEqual([])
  expect(json('lab', 'status', project, '--proto', 'Inner').runs).toMatchObject([
    { node: inner, status: 'done' },
  ])
})

test('a name that is no node is refused, with those that are', () => {
  expect(urform('train', project, '--proto', 'North')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('has no node named "North". Its nodes are: Proto, Inner.'),
  })
})

test('--attested-only leaves the lower protoforms out', () => {
  expect(json('evaluate', project, '--attested-only', ...counting).witnesses).toEqual([
    'North',
    'South',
    'West',
  ])
})
