import { expect, test } from 'vitest'
import { durationsOf } from '../../src/main/operations/training/durations.ts'
import { ChunkProgress } from '../../src/main/workers/chunk-progress.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { spawnInProcess } from '../../src/main/workers/spawn.ts'
import { quick } from '../support/projects.ts'

const reflexes = Array.from({ length: 8 }, (_, language) => ({ language, segments: ['a'] }))
const sets = (count: number, protoform: string[] | null) =>
  Array(count).fill({ protoform, reflexes, evidence: { reflexes } })

function durations({
  known,
  open,
  effort = 'quick',
  stage = 'training',
  cores = 2,
  system = 'urform',
  predictFor = 0,
}) {
  const asked = sets(open, null)
  return durationsOf(
    { train: [...sets(known, ['a']), ...asked], asked, predictFor },
    { ...quick, system, effort },
    new WorkerPool(spawnInProcess, cores, 32e9),
    stage,
  )
}

test('updating a small family takes far longer than proposing for it', () => {
  const { training, proposing } = durations({ known: 100, open: 40, stage: 'update' })
  expect(training).toBeGreaterThan(5 * proposing)
  const counting = durations({ known: 140, open: 0 }).proposing
  expect(training).toBeGreaterThan(10 * (proposing - counting))
})

test('an update is a small part of a thorough run, and a third of a quick one', () => {
  const shareAt = (effort: string) => {
    const [first, second] = ['training', 'update'].map(
      (stage) => durations({ known: 300, open: 0, effort, stage }).training,
    )
    return second / (first + second)
  }
  expect(shareAt('thorough')).toBeLessThan(0.1)
  expect(shareAt('quick')).toBeCloseTo(1 / 3, 1)
})

test('where the counting model stands in, proposing takes the longest', () => {
  const [counted, trained] = [19, 20].map((known) => durations({ known, open: 400, effort: 'standard' }))
  expect(counted.proposing).toBeGreaterThan(3 * counted.training)
  expect(trained.training).toBeGreaterThan(3 * trained.proposing)
})

test('predicting reflexes adds little for the counting model, and much for a network', () => {
  const growth = (system: string) => {
    const [none, ten] = [0, 10].map((predictFor) => durations({ known: 500, open: 500, system, predictFor }))
    return ten.proposing / none.proposing
  }
  expect(growth('correspondence')).toBeLessThan(1.5)
  expect(growth('urform')).toBeGreaterThan(2)
})

test('a system that does not know its costs is taken to train networks, however few the protoforms', () => {
  const { training, proposing } = durations({ known: 10, open: 40, system: 'gru' })
  expect(training).toBeGreaterThan(3 * proposing)
})

test('more than two cores shorten proposing, but not the training of one network', () => {
  const [two, eight] = [2, 8].map((cores) => durations({ known: 500, open: 5000, cores }))
  expect(eight.training).toBe(two.training)
  expect(eight.proposing).toBeLessThan(two.proposing / 2)
  // Fitting the counting model takes as long on any number.
  const counting = durations({ known: 500, open: 5000, system: 'correspondence' }).training
  expect(eight.proposing - counting).toBeCloseTo((two.proposing - counting) / 4)
})

test('counting is the whole training of the counting model, and follows that of networks', () => {
  const [counted, trained] = ['correspondence', 'urform'].map((system) =>
    durations({ known: 500, open: 0, system }),
  )
  expect(counted).toEqual({ training: trained.proposing, proposing: 0 })
  expect(counted.training).toBeGreaterThan(0)
})

test('when the first of eight workers ends its chunk, those of the others count too', () => {
  let time = 0
  const progress = new ChunkProgress(1600, () => time)
  for (let chunk = 0; chunk < 7; chunk++) progress.begin(chunk, 100)
  time = 500
  progress.begin(7, 100)
  time = 1000
  expect(progress.end(0)).toBeCloseTo((100 + 6 * 90 + 50) / 1600)
  for (let chunk = 1; chunk < 7; chunk++) progress.end(chunk)
  progress.begin(8, 800)
  expect([progress.end(7), progress.end(8)]).toEqual([0.5, 1])
})
