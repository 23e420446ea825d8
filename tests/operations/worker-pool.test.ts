import { afterEach, expect, test, vi } from 'vitest'
import { Cancelled } from '../../src/core/errors.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import type { Spawn } from '../../src/main/workers/protocol.ts'
import { Trainer } from '../../src/main/workers/trainer.ts'
import { Crashed } from '../../src/main/workers/worker.ts'
import { settingsOn, toyFamily } from '../support/networks.ts'
import { atNode, projectOf } from '../support/projects.ts'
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
    const result = await Trainer.with({ pool: new WorkerPool(spawn, cores, 8e9) }, async (trainer) => {
      const trained = await trainer.train(order, (report) => {
        if (report.kind === 'progress') fractions.push(report.fraction)
      })
      const updated = await trainer.train({ ...order, from: trained.weights })
      return { trained, updated, ranked: await trainer.propose({ sets, top: 2, predictFor: 1 }) }
    })
    return { result, fractions, workers }
  }
  const [alone, shared] = [await run(1), await run(2)]
  expect(shared.result).toEqual(alone.result)
  expect(shared.fractions).toEqual(shared.fractions.toSorted((first, second) => first - second))
  expect(shared.fractions.at(-1)).toBe(1)
  expect(alone.workers).toHaveLength(1)
  expect(shared.workers).toEqual(
    Array(2).fill({ tasks: expect.arrayContaining(['trainPart', 'propose']), killed: true }),
  )
})

test.each([
  // Cores, gigabytes and parts; then the workers, and the cores of each.
  [2, 8, 1, 1, 2],
  [2, 8, 6, 2, 1],
  [8, 16, 1, 1, 8],
  [8, 16, 2, 2, 4],
  [8, 16, 12, 6, 1],
  [8, 16, 200, 8, 1],
  [16, 32, 2, 2, 8],
  [16, 32, 6, 6, 2],
  [16, 32, 12, 12, 1],
  [16, 32, 200, 16, 1],
  [16, 4, 12, 3, 5],
  [16, 0.5, 12, 1, 16],
])('%i cores with %d GB give %i parts to %i workers of %i cores', (all, gigabytes, parts, workers, cores) => {
  expect(new WorkerPool(spawnHere, all, gigabytes * 1e9).crewFor(parts, 20_000)).toEqual({ workers, cores })
})

test.each([
  [2, 'correspondence', toyFamily],
  [16, 'correspondence', toyFamily],
  [8, 'urform', toyFamily.slice(0, 19)],
])(
  'on %i cores, all who will propose with the counting model of %s count at once',
  async (cores, system, train) => {
    const sets = Array.from({ length: 2560 }, (_, set) => ({
      reflexes: set % 200 ? [] : toyFamily[0].reflexes,
    }))
    const tasks: string[][] = []
    const spawn: Spawn = ({ message }) => {
      const own = tasks[tasks.push([]) - 1]
      return {
        kill() {},
        send({ task, input }) {
          if (task !== 'divide') own.push(task)
          const value =
            task === 'propose' ? (input as { sets: unknown[] }).sets : { device: 'cpu', parts: null }
          setImmediate(() => message({ ok: true, value }))
        },
      }
    }
    await Trainer.with({ pool: new WorkerPool(spawn, cores, 32e9) }, async (trainer) => {
      await trainer.train(
        { data: { train, dev: [] }, settings: settingsOn('cpu', { system }) },
        undefined,
        sets.length,
      )
      expect(await trainer.propose({ sets, top: 1, predictFor: 0 })).toEqual(sets)
    })
    expect(tasks.map((own) => [...new Set(own)])).toEqual(Array(cores).fill(['train', 'confine', 'propose']))
  },
)

test.each([
  [1, 2560, 8],
  [2, 2560, 8],
  [1, 100, 1],
])('%i trained parts for %i sets are loaded by %i workers at once', async (parts, asked, loaders) => {
  const loading: (() => void)[] = []
  const spawn: Spawn = ({ message }) => ({
    kill() {},
    send({ task }) {
      const answer = () => message({ ok: true, value: task === 'divide' ? { device: 'cpu', parts } : [] })
      if (task === 'load') loading.push(answer)
      else setImmediate(answer)
    },
  })
  await Trainer.with({ pool: new WorkerPool(spawn, 8, 32e9) }, async (trainer) => {
    const training = trainer.train(order, undefined, asked)
    await vi.waitFor(() => expect(loading).toHaveLength(loaders))
    for (const answer of loading) answer()
    expect(await training).toMatchObject({ device: 'cpu' })
  })
})

test.each([
  [1, 'load', true],
  [1, 'propose', true],
  [0, 'propose', false],
])('if worker %i crashes in %s, all sets get their proposals: %s', async (crashing, fatal, survives) => {
  const sets = Array.from({ length: 1000 }, (_, language) => ({ reflexes: [{ language, segments: ['a'] }] }))
  let [started, crashes] = [0, 0]
  const spawn: Spawn = ({ message, exit }) => {
    const crashesIn = started++ === crashing && fatal
    return {
      kill() {},
      send({ task, input }) {
        const value = task === 'propose' ? (input as { sets: unknown[] }).sets : { device: 'cpu', parts: 1 }
        if (task === crashesIn) crashes++
        setImmediate(() => (task === crashesIn ? exit() : message({ ok: true, value })))
      },
    }
  }
  const proposing = Trainer.with({ pool: new WorkerPool(spawn, 3, 32e9) }, async (trainer) => {
    await trainer.train(order, undefined, sets.length)
    return trainer.propose({ sets, top: 1, predictFor: 0 })
  })
  expect(await proposing.catch((error: unknown) => error)).toEqual(survives ? sets : expect.any(Crashed))
  expect(crashes).toBe(1)
})

test('a card that lost the race is not blamed for a crash on the CPU', async () => {
  const spawn: Spawn = ({ message, exit }) => ({
    kill() {},
    send({ task }) {
      if (task === 'trainPart') return queueMicrotask(exit)
      if (task === 'divide') message({ kind: 'device', device: 'webgpu' })
      queueMicrotask(() => message({ ok: true, value: { device: 'cpu', parts: 2 } }))
    },
  })
  const kinds: string[] = []
  const training = Trainer.with({ pool: new WorkerPool(spawn, 2) }, (trainer) =>
    trainer.train(order, ({ kind }) => kinds.push(kind)),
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
    if (worker === 1 && task === 'trainPart') queueMicrotask(failure === Crashed ? exit : () => abort.abort())
    return task === 'trainPart'
  })
  await expect(
    Trainer.with({ pool: new WorkerPool(spawn, 3), signal: abort.signal }, (trainer) => trainer.train(order)),
  ).rejects.toThrow(failure)
  expect(workers.map(({ killed }) => killed)).toEqual([true, failure === Cancelled, true])
})

test('tasks without state share an idle worker, but never a busy or a cancelled one', async () => {
  const { spawn, workers } = watched()
  const pool = new WorkerPool(spawn)
  const read = (signal?: AbortSignal) =>
    pool.run('formats', 'read', { source: { path: 'cells', text: 'A\tB\npa\tfa' }, options: {} }, signal)
  expect((await read()).reading.dataset.forms).toHaveLength(2)
  await read()
  expect(workers).toHaveLength(1)
  await Promise.all([read(), read()])
  expect(workers.map(({ killed }) => killed).sort()).toEqual([false, true])
  const abort = new AbortController()
  const cancelled = read(abort.signal)
  abort.abort()
  await expect(cancelled).rejects.toThrow(Cancelled)
  await read()
  expect(workers.map(({ killed }) => killed)).toEqual([true, true, false])
})

test('an analysis worker that has crashed is replaced, and the project closes it', async () => {
  let crashes = true
  const { spawn, workers } = watched((_, task, exit) => {
    if (task !== 'alignment' || !crashes) return false
    queueMicrotask(exit)
    return true
  })
  const project = await projectOf('Gloss\tProto\tA\tB\nroad\t\thala\tara')
  project.pool = new WorkerPool(spawn)
  await expect(askAnalysis(...atNode(project), 'alignment', 1)).rejects.toThrow(Crashed)
  crashes = false
  expect((await askAnalysis(...atNode(project), 'alignment', 1))?.rows).toHaveLength(2)
  await project.close()
  expect(workers[1].killed).toBe(true)
})
