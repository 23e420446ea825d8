import { expect, test } from 'vitest'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { projectOf } from '../support/projects.ts'
import { tableWith } from './family.ts'

async function offersFor(...given: Parameters<typeof tableWith>) {
  const project = await projectOf(tableWith(...given))
  return (await askAnalysis(project, project.node, 'revisionOffers')).offers
}

test('the true system gets no offer', async () => {
  expect(await offersFor((word) => word)).toEqual([])
})

test('a conditioned reflex that was taken for a proto-sound is merged, with its condition', async () => {
  const [first] = await offersFor((word) => word.replaceAll('ki', 'ci'))
  expect(first!.revision).toEqual({ kind: 'merge', sounds: ['c'], into: 'k', condition: '_ i' })
})

test('two symbols for one sound are merged without a condition', async () => {
  const [first] = await offersFor((word, row) => (row % 4 === 0 ? word.replaceAll('p', 'b') : word))
  expect(first!.revision).toEqual({ kind: 'merge', sounds: ['b'], into: 'p' })
})

test('one symbol for two correspondences is split, with the sets of each', async () => {
  const [first] = await offersFor((word) => word.replaceAll('r', 'l'))
  expect(first).toMatchObject({
    kind: 'split',
    sounds: ['l'],
    revision: { parts: [{ to: 'l' }, { to: 'l₂' }] },
  })
  for (const { reflexes, sets } of first!.sides)
    expect(sets.every(({ name }) => name.includes(reflexes[1]!))).toBe(true)
})

test('a tone that the initial conditions is not split, though it takes two classes to say where', async () => {
  const rows = 'p t k ˀm ˀn ˀl b d g m n l'.split(' ').flatMap((initial, at) =>
    [...'aiu'].map((vowel) => {
      const forms = ['¹', ...(at < 6 ? ['⁵⁵', '⁵³'] : ['²¹', '¹³'])].map(
        (tone) => `${initial} ${vowel} ${tone}`,
      )
      return [initial + vowel, ...forms].join('\t')
    }),
  )
  const project = await projectOf(['Gloss\tProto\tNorth\tSouth', ...rows].join('\n'))
  expect((await askAnalysis(project, project.node, 'revisionOffers')).offers).toEqual([])
})
