import { afterEach, expect, test, vi } from 'vitest'
import { withRunner } from '../../src/main/jobs/trainer.ts'
import type { Spawn } from '../../src/main/jobs/protocol.ts'
import { Cancelled, Crashed } from '../../src/main/jobs/runner.ts'
import { settingsOn, toyFamily } from '../support/networks.ts'
import { spawnHere } from '../support/workers.ts'

vi.mock('../../src/main/models/urform/plan.ts', async (original) => {
  const real = await original<typeof import('../../src/main/models/urform/plan.ts')>()
  const planFor: typeof real.planFor = (...task) => ({
    ...real.planFor(...task),
    ...{ architecture: { width: 16, heads: 2, layers: 1 }, members: 3, steps: 8 },
  })
  return { ...real, planFor }
})
afterEach(() => vi.restoreAllMocks())

const order = { data: { train: toyFamily, dev: [] }, settings: settingsOn('cpu') }

/** Workers that note their tasks and whether they were ended. `meddle` may act in place of a task. */
function watched(meddle: (worker: number, task: string, exit: () => void) => boolean = () => false) {
  const workers: { tasks: string[]; killed: boolean }[] = []
  const spawn: Spawn = (listeners) => {
    const [child, worker] = [spawnHere(listeners), { tasks: [] as string[], killed: false }]
    const index = workers.push(worker) - 1
    return {
      kill: () => void (worker.killed = true),
      send(call) {
        worker.tasks.push(call.task)
        if (!meddle(index, call.task, listeners.exit)) child.send(call)
      },
    }
  }
  return { spawn, workers }
}

test('two workers train, update and propose exactly as one does', async () => {
  const sets = Array.from({ length: 650 }, (_, set) => ({
    reflexes: set % 50 ? [] : toyFamily[set / 50].reflexes,
  }))
  const run = async (cores: number) => {
    const { spawn, workers } = watched()
    const fractions: number[] = []
    const result = await withRunner(
      spawn,
      undefined,
      async (runner) => {
        const trained = await runner.call('train', order, (report) => {
          if (report.kind === 'progress') fractions.push(report.fraction)
        })
        const updated = await runner.call('train', { ...order, from: trained.weights })
        return { trained, updated, ranked: await runner.call('propose', { sets, top: 2, predictFor: 1 }) }
      },
      cores,
    )
    return { result, fractions, workers }
  }
  const [alone, shared] = [await run(1), await run(2)]
  expect(shared.result).toEqual(alone.result)
  expect(shared.fractions).toEqual(shared.fractions.toSorted((first, second) => first - second))
  expect(shared.fractions.at(-1)).toBe(1)
  expect(alone.workers).toHaveLength(1)
  expect(shared.workers).toEqual(
    Array(2).fill({ tasks: expect.arrayContaining(['train', 'propose']), killed: true }),
  )
})

test('a card that lost the race is not blamed for a crash on the CPU', async () => {
  const spawn: Spawn = ({ message, exit }) => ({
    kill() {},
    send({ task }) {
      if (task === 'train') return queueMicrotask(exit)
      if (task === 'divide') message({ kind: 'device', device: 'webgpu' })
      queueMicrotask(() => message({ kind: 'result', output: { device: 'cpu', parts: 2 } }))
    },
  })
  const kinds: string[] = []
  const training = withRunner(
    spawn,
    undefined,
    (runner) => runner.call('train', order, ({ kind }) => kinds.push(kind)),
    2,
  )
  await expect(training).rejects.toThrow(Crashed)
  expect(kinds).toEqual(['device'])
})

test.each([
  ['a crash of one', Crashed],
  ['a cancel', Cancelled],
])('%s ends all workers', async (_, failure) => {
  const abort = new AbortController()
  const { spawn, workers } = watched((worker, task, exit) => {
    if (worker === 1 && task === 'train') queueMicrotask(failure === Crashed ? exit : () => abort.abort())
    return task === 'train'
  })
  await expect(withRunner(spawn, abort.signal, (runner) => runner.call('train', order), 3)).rejects.toThrow(
    failure,
  )
  expect(workers.map(({ killed }) => killed)).toEqual([true, failure === Cancelled, true])
})
