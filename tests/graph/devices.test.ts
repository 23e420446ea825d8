import runtime from 'onnxruntime-node'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { deviceFor } from '../../src/main/graph/devices.ts'
import { examine } from '../../src/main/graph/examination.ts'
import { diagnose, diagnosisOf } from '../../src/main/operations/training/doctor.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { type Examination, noRuntime } from '../../src/shared/training/devices.ts'
import { imitateCards } from '../support/cards.ts'
import { forkedJob } from '../support/projects.ts'

vi.mock(import('../../src/main/graph/examination.ts'))
afterEach(() => vi.restoreAllMocks())

/** Steps take so many milliseconds of an imagined clock. A device without a figure fails. */
function choose(
  steps: Record<string, number>,
  examination: Examination = { deviation: 0, speed: 3 },
  workers = 1,
) {
  imitateCards()
  vi.mocked(examine).mockResolvedValue(examination)
  let now = 0
  vi.spyOn(performance, 'now').mockImplementation(() => now)
  async function* trial(device: string) {
    if (!steps[device]) throw new Error('Out of memory')
    // Compiling makes the first step slow.
    for (now += device === 'cpu' ? 0 : 5000; ; now += steps[device]) yield
  }
  return deviceFor('auto', trial, undefined, { cards: ['cuda', 'webgpu'], workers })
}

describe('auto', () => {
  test('keeps to the CPU where its workers together are faster', async () => {
    expect(await choose({ cpu: 30, cuda: 10 }, undefined, 4)).toBe('cpu')
  })

  test.each([
    [{ cpu: 30, cuda: 10, webgpu: 15 }, 'cuda'],
    [{ cpu: 30, cuda: 15, webgpu: 10 }, 'webgpu'],
    [{ cpu: 30, webgpu: 15 }, 'webgpu'],
    [{ cpu: 30, cuda: 25, webgpu: 90 }, 'cpu'],
  ])('with steps of %j takes %s', async (steps, device) => expect(await choose(steps)).toBe(device))

  test.each([
    { deviation: 0.3, speed: 9 },
    { deviation: NaN, speed: 9 },
    { deviation: 0, speed: 0.02 },
    { failure: '' },
  ])('passes over a card that is examined as %j', async (examination) =>
    expect(await choose({ cpu: 30, cuda: 1, webgpu: 1 }, examination)).toBe('cpu'),
  )
})

test.each(['cuda', 'webgpu'] as const)('a missing %s is refused, with what to do instead', async (device) => {
  vi.spyOn(runtime.InferenceSession, 'create').mockRejectedValue(new Error('no provider'))
  const attempt = deviceFor(device, async function* () {})
  await expect(attempt).rejects.toThrow(UserError)
  await expect(attempt).rejects.toThrow(new RegExp(`"${device}" is not available.*"cpu".*urform doctor`))
})

describe('the doctor', () => {
  test('examines every device', async () => {
    const diagnoses = await diagnose(forkedJob.pool)
    expect(diagnoses.map(({ device }) => device)).toEqual(['cpu', 'cuda', 'webgpu'])
    expect(diagnoses[0]).toMatchObject({ verdict: 'fit', remedy: null })
  })

  test('survives a driver that ends the process', async () => {
    const diagnoses = await diagnose(
      new WorkerPool(({ exit }) => ({ send: () => setImmediate(exit), kill() {} })),
    )
    expect(diagnoses[2]).toMatchObject({
      verdict: 'unavailable',
      examination: { failure: 'The trial ended its process.' },
    })
  })

  const failure = 'OrtSessionOptionsAppendExecutionProvider_Cuda: Failed to load shared library'
  const card = { name: 'RTX', driver: '580.95.05', capability: 8.9 }
  const explained = (cuda, examination: object = { failure }) => {
    const survey = cuda && { card, hasPack: true, missing: [], ...cuda }
    const { finding, remedy } = diagnosisOf('cuda', examination, { platform: 'linux', cuda: survey })
    return `${finding} ${remedy}`
  }

  test.each([
    [{ card: null, hasPack: false }, /^No NVIDIA card.*version 580/],
    [{ hasPack: false }, /^RTX needs the GPU pack.*Use my NVIDIA card/],
    [
      { card: { ...card, driver: '550.54.14' }, hasPack: false },
      /550.54.14, which is too old.*administrator.*580/,
    ],
    [{ card: { ...card, driver: '470.1', capability: NaN } }, /470.1, which is too old/],
    [{ card: { ...card, driver: '550.1', capability: 6.1 } }, /^RTX is too old.*6\.1.*WebGPU/],
    [{ card: { ...card, capability: 10 } }, /no code for.*10\.0/],
    [{ card: null, missing: ['libcuda.so.1'] }, /libcuda.so.1 is missing.*driver/],
    [{ missing: ['libcublas.so.13'] }, /lacks libcublas.so.13/],
    [{}, /suit each other, but the trial failed/],
    [null, /only on Linux.*WebGPU/],
  ])('explains %j', (cuda, advice) => expect(explained(cuda)).toMatch(advice))

  test.each(['linux', 'win32'] as const)('on %s, asks for a driver only if there is a card', (platform) => {
    const { remedy } = diagnosisOf('webgpu', { failure }, { platform, cuda: null })
    expect(remedy).toMatch(/^If this computer has one, install/)
    expect(remedy?.includes('Vulkan')).toBe(platform === 'linux')
  })

  test('suspects the pack where no runtime loads with it', () => {
    const remedy = (hasPack: boolean) =>
      diagnosisOf('cpu', { failure: noRuntime }, { platform: 'linux', cuda: { card, hasPack, missing: [] } })
        .remedy
    expect([remedy(true), remedy(false)]).toEqual([expect.stringContaining('GPU pack'), null])
  })

  test('misses cuDNN although the trial passes', () => {
    expect(explained({}, { deviation: 0, speed: 3 })).toMatch(/3.0 times as fast/)
    expect(explained({ missing: ['libcudnn.so.9'] }, { deviation: 0, speed: 3 })).toMatch(/lacks cuDNN/)
  })
})
