/** The gated recurrent unit (Cho et al. 2014), in the form that applies the reset gate after the recurrent product. */
import { delayed, entryOf, scan, variable } from './loops.ts'
import {
  add,
  concat,
  expand,
  fixed,
  matmul,
  multiply,
  reshape,
  sigmoid,
  slice,
  subtract,
  sum,
  tanh,
} from './operations.ts'
import { apply, constant, withDerivative, type Tensor } from './tensor.ts'

/** Each has a block of rows for the update gate, one for the reset gate and one for the candidate state. */
export type GruWeights = Record<'incoming' | 'recurrent' | 'incomingBias' | 'recurrentBias', Tensor>

/** What the update gate, the reset gate and the candidate state receive. */
export type Gates = [Tensor, Tensor, Tensor]

/**
 * What the gates receive from a matrix of inputs. With `onto`, the matrix holds the inputs' last columns,
 * and `onto` is what the gates receive from the others.
 */
export function gruInput(weights: GruWeights, inputs: Tensor, onto?: Gates): Gates {
  const width = fixed(inputs.length(1))
  const columns = slice(weights.incoming, 1, onto ? fixed(weights.incoming.length(1)) - width : 0, width)
  // The two gates' recurrent biases are added here, which is outside the loop.
  const base =
    onto ??
    byGate((gate) => {
      const bias = block(weights.incomingBias, gate)
      return gate === 2 ? bias : add(bias, block(weights.recurrentBias, gate))
    })
  return byGate((gate) => add(matmul(inputs, block(columns, gate), { transposeRight: true }), base[gate]))
}

/** The next state of each row. */
export function gruStep(weights: GruWeights, received: Gates, state: Tensor): Tensor {
  const { update, candidate } = activations(weights, received, state)
  return add(candidate, multiply(update, subtract(state, candidate)))
}

/**
 * The states, from zero on, for inputs of steps × rows × width. It gives what `gruStep` in a loop would, but faster:
 * on the way back only one product has to wait for the step after it.
 */
export function gruLayer(weights: GruWeights, sequence: Tensor): Tensor {
  const { incoming, recurrent, incomingBias, recurrentBias } = weights
  const [steps, rows, width] = [sequence.length(0), sequence.length(1), fixed(recurrent.length(1))]
  const operands = [incoming, recurrent, concat([incomingBias, recurrentBias], 0)].map((tensor) =>
    reshape(tensor, [1, ...tensor.shape]),
  )
  const attributes = { hidden_size: width, linear_before_reset: 1 }
  const states = reshape(apply('GRU', [sequence, ...operands], [steps, 1, rows, width], attributes), [
    steps,
    rows,
    width,
  ])
  const flat = (tensor: Tensor): Tensor => reshape(tensor, [-1, tensor.length(2)])
  const bySteps = (matrix: Tensor): Tensor => reshape(matrix, [steps, rows, matrix.length(1)])

  return withDerivative(states, [sequence, incoming, recurrent, incomingBias, recurrentBias], (gradient) => {
    const zeros = expand(constant(0), [rows, width])
    const [inputs, before] = [flat(sequence), flat(delayed(states, zeros))]
    const { update, reset, recalled, candidate } = activations(weights, gruInput(weights, inputs), before)

    // How the next state changes with what each of the three receives.
    const renewal = subtract(1, update)
    const byCandidate = multiply(renewal, subtract(1, multiply(candidate, candidate)))
    const byRecalled = multiply(byCandidate, reset)
    const byUpdate = multiply(multiply(subtract(before, candidate), update), renewal)
    const byReset = multiply(multiply(byRecalled, recalled), subtract(1, reset))

    const [direct, kept] = [entryOf(gradient), entryOf(bySteps(update))]
    const slopes = entryOf(bySteps(concat([byUpdate, byReset, byRecalled], 1)))
    const later = variable([rows, width])
    const total = add(direct.variable, later)
    const shares = multiply(concat([total, total, total], 1), slopes.variable)
    const next = add(multiply(total, kept.variable), matmul(shares, recurrent))
    const [totals, ofRecurrent] = scan({
      carried: [{ variable: later, initial: zeros, next }],
      scanned: [direct, kept, slopes],
      collected: [total, shares],
      backwards: true,
    }).sequences.map(flat) as [Tensor, Tensor]
    const ofIncoming = concat([slice(ofRecurrent, 1, 0, 2 * width), multiply(totals, byCandidate)], 1)
    return [
      bySteps(matmul(ofIncoming, incoming)),
      matmul(ofIncoming, inputs, { transposeLeft: true }),
      matmul(ofRecurrent, before, { transposeLeft: true }),
      ...[ofIncoming, ofRecurrent].map((matrix) => reshape(sum(matrix, [0]), [3 * width])),
    ]
  })
}

function activations(
  { recurrent, recurrentBias }: GruWeights,
  received: Gates,
  state: Tensor,
): Record<'update' | 'reset' | 'recalled' | 'candidate', Tensor> {
  const products = byGate((gate) => matmul(state, block(recurrent, gate), { transposeRight: true }))
  const reset = sigmoid(add(received[1], products[1]))
  const recalled = add(products[2], block(recurrentBias, 2))
  const candidate = tanh(add(received[2], multiply(reset, recalled)))
  return { update: sigmoid(add(received[0], products[0])), reset, recalled, candidate }
}

function byGate(valueFor: (gate: 0 | 1 | 2) => Tensor): Gates {
  return [valueFor(0), valueFor(1), valueFor(2)]
}

function block(tensor: Tensor, gate: number): Tensor {
  const width = fixed(tensor.length(0)) / 3
  return slice(tensor, 0, gate * width, width)
}
