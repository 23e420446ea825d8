import { expect, test } from 'vitest'
import { figuresOf } from '../../src/main/operations/overview/figures.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { projectOf } from '../support/projects.ts'

test('the figures of a project follow its edits', async () => {
  const project = await projectOf(
    ['GLOSS\tProto\tA\tB\tC', 'one\tpata\tpata\tfata\tbada', 'two\t\tkila\thila\t', 'three\t\tmuna\t\t'].join(
      '\n',
    ),
  )
  const figures = () => project.read(figuresOf, project.node)
  expect(await figures()).toMatchObject({
    ...{
      languages: 3,
      forms: 6,
      meanings: 2,
      comparable: 5,
      openMeanings: 0,
      ungrouped: 0,
      assigned: 0,
      laws: 0,
    },
    queue: { imported: 1, waiting: 1, ungrounded: 1 },
    protoforms: { [project.node.proto!]: 1 },
  })

  const members = await project.read((sql) =>
    sql.column<number>('SELECT id FROM memberships WHERE set_id = 2'),
  )
  await applyEdit(project, { kind: 'moveMembers', members, to: null })
  expect(await figures()).toMatchObject({
    forms: 6,
    grouped: 4,
    openMeanings: 1,
    ungrouped: 2,
    queue: { waiting: 0 },
  })
  await project.close()
})
