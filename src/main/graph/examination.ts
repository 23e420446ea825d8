import { messageOf } from '../../core/errors.ts'
import type { Examination } from '../../shared/training/devices.ts'
import { Random } from '../../core/math/random.ts'
import { flatGradient } from './adam.ts'
import {
  add,
  gather,
  logSoftmax,
  matmul,
  multiply,
  normalize,
  oneHot,
  relu,
  reshape,
  softmax,
  sum,
} from './operations.ts'
import { Parameters } from './parameters.ts'
import { type Device, type Feeds, Session, vector } from './session.ts'
import { input, type Tensor } from './tensor.ts'

const [rows, places, width, tokens] = [8, 16, 96, 64]
const timedRuns = 2

/** Computes the loss and gradient of one attention layer on the device, and compares them with the CPU's. */
export async function examine(device: Device): Promise<Examination> {
  const { outputs, feeds } = specimen()
  try {
    const own = await measure(outputs, feeds, device)
    const usual = device === 'cpu' ? own : await measure(outputs, feeds, 'cpu')
    return {
      deviation: Math.max(deviation(own.loss, usual.loss), deviation(own.gradient, usual.gradient)),
      speed: usual.seconds / own.seconds,
    }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}

function specimen(): { outputs: Record<'loss' | 'gradient', Tensor>; feeds: Feeds } {
  const parameters = new Parameters()
  const matrix = (from: number, to: number): Tensor => parameters.declare([from, to], from ** -0.5)
  const read = input('tokens', [null], 'int32')
  const embedded = normalize(gather(matrix(tokens, width), read))
  const project = (): Tensor => reshape(matmul(embedded, matrix(width, width)), [rows, places, width])
  const attention = softmax(multiply(matmul(project(), project(), { transposeRight: true }), width ** -0.5))
  const state = add(embedded, reshape(matmul(attention, project()), embedded.shape))
  const logits = matmul(relu(matmul(state, matrix(width, 4 * width))), matrix(4 * width, tokens))
  const loss = multiply(sum(multiply(logSoftmax(logits), oneHot(read, tokens))), -1)
  const random = new Random(1)
  return {
    outputs: { loss, gradient: flatGradient(loss, parameters) },
    feeds: {
      weights: vector(parameters.initial(random)),
      tokens: vector(Int32Array.from({ length: rows * places }, () => random.int(tokens))),
    },
  }
}

/** The first run compiles the kernels, and is not timed. */
async function measure(
  outputs: Record<'loss' | 'gradient', Tensor>,
  feeds: Feeds,
  device: Device,
): Promise<{ loss: Float32Array; gradient: Float32Array; seconds: number }> {
  const session = await Session.open(outputs, device)
  try {
    const { loss, gradient } = await session.run(feeds)
    const started = performance.now()
    for (let run = 0; run < timedRuns; run++) await session.run(feeds)
    return { loss: loss.data, gradient: gradient.data, seconds: (performance.now() - started) / 1000 }
  } finally {
    await session.close()
  }
}

/** The length of the difference, beside that of the expected vector. */
function deviation(found: Float32Array, expected: Float32Array): number {
  const difference = expected.reduce((total, value, at) => total + (value - found[at]!) ** 2, 0)
  return Math.sqrt(difference / expected.reduce((total, value) => total + value ** 2, 0))
}
