import { afterEach, expect, test, vi } from 'vitest'
import { Session } from '../../src/main/graph/session.ts'
import { inOrder, type Operation } from '../../src/main/graph/tensor.ts'
import { propose } from '../../src/main/models/propose.ts'
import { trainSystem } from '../../src/main/models/recipe.ts'
import { cudaKernels } from '../oracles/cuda-kernels.ts'
import { quietMonitor, settingsOn, toyFamily, trainBriefly } from '../support/networks.ts'
import { scratch } from '../support/scratch.ts'
import { writeTinyT5 } from '../support/tiny-t5.ts'

const tiny = writeTinyT5(scratch()('tiny'))
vi.mock(import('../../src/main/pretrained/store.ts'), async (original) => ({
  ...(await original()),
  folderOf: () => tiny,
}))
afterEach(() => vi.restoreAllMocks())

/** Each operator with the type of its first input, as `serialize` writes them. */
function kernelsOf({ operator, inputs: [first], body }: Operation): string[] {
  if (!first) return []
  const name = operator !== 'MatMul' ? operator : first.shape.length === 2 ? 'Gemm' : 'FusedMatMul'
  return [`${name} ${first.type}`, ...(body?.operations.flatMap(kernelsOf) ?? [])]
}

const brief = { epochs: 1, 'predictor.epochs': 1 }
const everyOption = { 'predictor.gated': true, 'predictor.latent': true, 'predictor.layers': 2 }

test.each([
  { system: 'urform' },
  { system: 'gru-bs', predictor: 'gru', options: { ...brief, ...everyOption } },
  { system: 'gru', predictor: 'arora-gru', options: brief },
  { system: 'transformer', predictor: 'kim-transformer', options: brief },
  { system: 'correspondence', predictor: 'arora-transformer', options: { 'predictor.epochs': 1 } },
  { system: 'edit-lstm', options: { width: 4, rounds: 1, firstSteps: 1 } },
  { system: 'flan-t5', options: { epochs: 0.1, dropout: 0.1 } },
  { system: 'flan-t5', options: { epochs: 0.1, full: true } },
])('every graph of %j has a CUDA kernel for each operator', async (choice) => {
  const opened = vi.spyOn(Session, 'open')
  const model = await (choice.system === 'urform'
    ? trainBriefly('cpu', {}, 1)
    : trainSystem({ train: toyFamily, dev: [] }, settingsOn('cpu', choice), quietMonitor))
  await propose(model, toyFamily.slice(0, 1), { top: 1, predictFor: 1 }, () => {})
  await model.reconstructor.score([{ ...toyFamily[0], protoforms: [['p']] }])

  const used = new Set(
    opened.mock.calls.flatMap(([outputs]) => inOrder(Object.values(outputs)).flatMap(kernelsOf)),
  )
  const offered = Object.entries(cudaKernels).flatMap(([name, types]) =>
    types.map((type) => `${name} ${type}`),
  )
  expect(used).toContain('Gemm float32')
  expect([...used.difference(new Set(offered))]).toEqual([])
})
