import { expect, test } from 'vitest'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { Project } from '../../src/main/project/project.ts'
import { simulatedFamily } from '../family/simulation.ts'
import { atNode, projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const { table, clades } = simulatedFamily(1, { languages: 6 })

test('subgroups ranks the groups of a table, as text and as JSON', () => {
  const path = file('family.tsv', table)
  const { groups, innovations } = JSON.parse(urform('subgroups', path, '--proto', 'Proto', '--json').stdout)
  const [{ languages, evidence }] = groups
  expect(clades.map((clade) => clade.toSorted())).toContainEqual(languages)
  const { stdout } = urform('subgroups', path, '--proto', 'Proto')
  expect(stdout).toContain(`1. ${languages.join(', ')}:`)
  expect(stdout).toContain(innovations[evidence[0].innovation].label)
})

test('subgroups counts the applied laws of a project', async () => {
  const path = file('family.urform')
  const project = await Project.create(path, (made) => projectOf(table, made))
  await setLaws(
    ...atNode(project),
    [2, 3].map((language) => ({ language, text: 'm > ʘ' })),
  )
  await project.close()
  expect(JSON.parse(urform('subgroups', path, '--json').stdout).innovations).toContainEqual(
    expect.objectContaining({
      kind: 'law',
      label: 'm > ʘ',
      shared: expect.arrayContaining(['Lect1', 'Lect2']),
    }),
  )
})

test('subgroups needs protoforms', () => {
  const path = file('bare.tsv', 'Gloss\tProto\tA\tB\none\t\tpa\tfa\n')
  expect(urform('subgroups', path, '--proto', 'Proto')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Proto has no accepted protoforms'),
  })
})
