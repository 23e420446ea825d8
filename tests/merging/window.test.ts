import { expect, test } from 'vitest'
import { workAs } from '../../src/main/operations/workspace/author.ts'
import { setDetails } from '../../src/main/project/queries/details.ts'
import { mergedSteps } from '../../src/main/project/queries/merged-steps.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import { differingPassages } from '../../src/renderer/merging/differences.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { change, cloneOf, merge, type, waiting } from './support.ts'

async function coauthors() {
  const { project } = await lexiconOf(['night | *nokte | notte | noche', 'eight | | otto | ocho'])
  return [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
}

test.each([
  ['letter', 'mãta', 'mata', ['ã'], ['a']],
  [
    'word',
    'It is probably a loan, I think.',
    'It is inherited, I think.',
    ['probably a loan'],
    ['inherited'],
  ],
  ['line', 'p > f\nt > s\nk > ʔ', 'p > f\nk > ʔ\nŋ > n', ['t > s'], ['ŋ > n']],
] as const)('two texts are marked where they differ by a %s', (unit, one, other, ...marked) => {
  const sides = [differingPassages(one, other, unit), differingPassages(other, one, unit)]
  expect(sides.map((side) => side.map(({ text }) => text).join(''))).toEqual([one, other])
  expect(sides.map((side) => side.flatMap(({ text, differs }) => (differs ? text.trim() : [])))).toEqual(
    marked,
  )
})

test('a name that is given later covers the earlier steps and notes', async () => {
  const [project] = await coauthors()
  const names = async () => [
    (await project.read(historyOf)).steps[0].author,
    (await project.read(setDetails, 1)).members[2].noteBy?.author ?? null,
  ]
  await workAs(project, { id: 'x', name: '' })
  await change(project, { kind: 'changeForm', form: 2, note: 'Tuscan' })
  expect(await names()).toEqual([null, null])
  await workAs(project, { id: 'x', name: 'Ana' })
  expect(await names()).toEqual(['Ana', 'Ana'])
})

test('a merge lists only the steps that it brought, and its notes are theirs until it is undone', async () => {
  const [a, b] = await coauthors()
  const noteBy = async () => (await a.read(setDetails, 1)).noteBy?.author
  await type(a, 1, 'note', 'Mine')
  await merge(b, a)
  await type(b, 1, 'note', 'Theirs')
  await merge(a, b)
  const [{ id, author, isMerge }] = (await a.read(historyOf)).steps
  expect([author, isMerge, await noteBy()]).toEqual([null, true, 'B'])
  expect((await a.read(mergedSteps, id)).steps.map(({ author }) => author)).toEqual(['B'])
  await type(a, 1, 'note', 'Hasty')
  await a.undo()
  expect(await noteBy()).toBe('B')
  await a.undo()
  expect(await noteBy()).toBe('A')
  await type(a, 2, 'gloss', 'eighth')
  expect(await noteBy()).toBe('A')
})

test('all of one author’s are taken in one step, whichever is in force', async () => {
  const [a, b] = await coauthors()
  for (const [project, set] of [
    [a, 1],
    [b, 1],
    [b, 2],
    [a, 2],
  ] as const) {
    await type(project, set, 'note', project.author.name)
    await new Promise((resolve) => setTimeout(resolve, 2))
  }
  await merge(a, b)
  const queue = await waiting(a)
  const choice = queue.map(({ options }) => options.findIndex(({ author }) => author === 'B'))
  expect(choice).toEqual([0, 1])
  await change(a, { kind: 'settle', disagreements: queue.map(({ id }) => id), choice })
  expect(await a.read((sql) => sql.column('SELECT note FROM sets'))).toEqual(['B', 'B'])
  await a.undo()
  expect(await waiting(a)).toEqual(queue)
})
