import { afterEach, expect, test, vi } from 'vitest'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { Trainer } from '../../src/main/workers/trainer.ts'
import { imitateCards } from '../support/cards.ts'
import { settingsOn, toyFamily, trainBriefly } from '../support/networks.ts'
import { spawnHere } from '../support/workers.ts'

afterEach(() => vi.restoreAllMocks())

/** A minute passes whenever the clock is read, so every chance of a checkpoint is taken. */
function hasten() {
  let now = 0
  vi.spyOn(Date, 'now').mockImplementation(() => (now += 60_000))
}

/** Trains for 4 epochs of 4 steps, and proposes. */
async function work(
  device: 'cpu' | 'cuda',
  fails: (provider: string, run: number, stage: string) => string | false,
) {
  vi.restoreAllMocks()
  hasten()
  const runs = { cpu: 0, cuda: 0 }
  let stage = 'train'
  imitateCards((provider) => {
    const failure = fails(provider, ++runs[provider], stage)
    if (failure) throw new Error(failure)
  })
  const notes: string[] = []
  const follow = (report) => report.kind === 'note' && notes.push(report.message)
  const settings = settingsOn(device, {
    system: 'transformer',
    options: { epochs: 4, batchSize: 6, width: 16 },
  })
  return Trainer.with({ pool: new WorkerPool(spawnHere) }, async (trainer) => {
    const trained = await trainer.train({ data: { train: toyFamily, dev: [] }, settings }, follow)
    const stepsOnCpu = runs.cpu
    stage = 'propose'
    const ranked = await trainer.propose({ sets: toyFamily.slice(0, 2), top: 1, predictFor: 0 }, follow)
    return { ...trained, ranked, stepsOnCpu, notes: notes.join(' ') }
  })
}

test.each([
  ['Out of memory', /through CUDA, failed \(Out of memory\)\. It goes on with the CPU/],
  ['crash', /failed \(it stopped without warning\)/],
])('after "%s" on the card, training goes on from its checkpoint on the CPU', async (failure, note) => {
  const unbroken = await work('cpu', () => false)
  const broken = await work('cuda', (provider, run) => provider === 'cuda' && run > 11 && failure)
  expect(broken.notes).toMatch(note)
  expect(broken).toMatchObject({
    device: 'cpu',
    weights: unbroken.weights,
    stepsOnCpu: unbroken.stepsOnCpu / 2,
  })
})

test('a card that fails while proposing costs no training', async () => {
  const unbroken = await work('cpu', () => false)
  const broken = await work(
    'cuda',
    (provider, _, stage) => provider === 'cuda' && stage === 'propose' && 'Lost',
  )
  expect(broken).toMatchObject({
    stepsOnCpu: 0,
    ranked: unbroken.ranked,
    notes: expect.stringContaining('(Lost)'),
  })
})

test('a failure on the CPU is not tried again', async () => {
  await expect(work('cpu', (_, run) => run === 3 && 'Broken')).rejects.toThrow('Broken')
})

test('the default system resumes from any checkpoint as if it had never stopped', async () => {
  hasten()
  const saved: [string, Uint8Array][] = []
  const unbroken = await trainBriefly('cpu', {
    checkpoints: { load: () => undefined, save: (...checkpoint) => saved.push(checkpoint) },
  })
  expect(saved).toHaveLength(12)
  for (const taken of [3, 6, 10]) {
    let steps = 0
    const checkpoints = { load: (name: string) => new Map(saved.slice(0, taken)).get(name), save() {} }
    const resumed = await trainBriefly('cpu', { checkpoints, progress: () => steps++ })
    expect([steps, resumed.save()]).toEqual([12 - taken, unbroken.save()])
  }
})
