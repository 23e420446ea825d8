import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite from 'better-sqlite3'
import { beforeAll, expect, test } from 'vitest'
import { openReview } from '../../src/main/operations/review/open.ts'
import { chooseModel, listModels } from '../../src/main/project/models.ts'
import { Project } from '../../src/main/project/project.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { copyOfFormat1 } from '../released/support.ts'
import { linked } from '../support/links.ts'
import { scratch } from '../support/scratch.ts'
import { spawnHere } from '../support/workers.ts'

const path = copyOfFormat1()
const file = scratch()

// The upgrade makes a backup, which these tests are not about.
beforeAll(async () => {
  await Project.open(path).close()
  rmSync(`${path} backups`, { recursive: true })
})

test('whatever stands in place of a model is refused as data, and nothing is written beside the project', async () => {
  const program = `require('node:fs').writeFileSync(${JSON.stringify(`${path}.ran`)}, '')`
  const database = new Sqlite(path)
  database.prepare('UPDATE weights SET data = ?').run(Buffer.from(program))
  database.close()

  const project = Project.open(path)
  for (const { id } of await project.read(listModels)) {
    await project.store((sql) => chooseModel(sql, id))
    project.pool = new WorkerPool(spawnHere)
    const view = await openReview(project, project.node, {
      set: 1,
      tried: [],
      refresh: false,
      audited: false,
    })
    expect(view!.unusable).toContain('damaged')
    expect(view!.candidates).not.toEqual([])
  }
  await project.close()
  expect(readdirSync(dirname(path))).toEqual(['Format 1.urform'])
})

test('no backup is written through a link that came with the project', async ({ skip }) => {
  mkdirSync(file('elsewhere'))
  skip(!linked(file('elsewhere'), `${path} backups`), 'No link can be made here.')
  const project = Project.open(path)
  await expect(project.backUp('import')).rejects.toThrow('It is a link')
  await project.close()
  expect(readdirSync(file('elsewhere'))).toEqual([])
})
