import { expect, test } from 'vitest'
import { whyUntested } from '../../src/core/training/scorable.ts'
import { makeSplit } from '../../src/main/operations/lab/splits.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { planTrials } from '../../src/main/operations/training/evaluate.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { listModels } from '../../src/main/project/models.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { toyTable } from '../support/family.ts'
import { atNode, projectOf, quick, quietJob } from '../support/projects.ts'
import { spawnHere } from '../support/workers.ts'

const settings = { ...quick, system: 'correspondence' }
const job = { ...quietJob, pool: new WorkerPool(spawnHere) }
const reason = /accepted drafts are never scored.*leaves 0 of 133 protoforms/

/** One open set, and 133 whose protoforms were accepted from drafts. */
async function drafted() {
  const project = await projectOf(toyTable(134, { blank: (index) => index === 0 }))
  await project.write('Accept', (sql) => sql.run(`UPDATE forms SET origin = 'pattern' WHERE language_id = 1`))
  return project
}

test('a model says why it is untested', async () => {
  const [many, few] = [await drafted(), await projectOf(toyTable(5))]
  const reasons = []
  for (const project of [many, few]) {
    await trainModel(project, project.node, settings, job)
    reasons.push(whyUntested((await project.read(listModels))[0]!.testBasis))
  }
  expect(reasons[0]).toMatch(reason)
  expect(reasons[1]).toMatch(/too few protoforms.*: 5\. A test takes 20/)
})

test('reconstruct says why it gives no confidence', async () => {
  const notes: string[] = []
  await reconstruct(
    ...atNode(await drafted()),
    { ...settings, top: 1 },
    { ...job, note: (note) => notes.push(note) },
  )
  expect(notes.join(' ')).toMatch(reason)
})

test('evaluate and the lab say why there is nothing to score', async () => {
  const project = await drafted()
  const { sets } = await corpusOf(project, project.node)
  expect(() => planTrials(sets, { on: 'test', labelledFraction: 1, seed: 1 })).toThrow(reason)
  await expect(makeSplit(project, project.node, { seed: 1, folds: 5, balanced: false })).rejects.toThrow(
    reason,
  )
})
