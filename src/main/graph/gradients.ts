import {
  add,
  addLengths,
  cast,
  concat,
  divide,
  exp,
  expand,
  fixed,
  greater,
  lengths,
  matmul,
  mean,
  multiply,
  oneHot,
  reshape,
  reverseSteps,
  slice,
  subtract,
  sum,
  transpose,
} from './operations.ts'
import { constant, inOrder, Tensor, type Attributes, type Dimension, type Operation } from './tensor.ts'

interface Step {
  /** The gradient of the loss with respect to `output`. */
  gradient: Tensor
  output: Tensor
  /** As many as the operator takes. */
  inputs: readonly [Tensor, Tensor, Tensor, Tensor]
  attributes: Attributes
}

/** Gives the gradient for each of an operation's leading float inputs, in the operations that it is itself made of. */
type Rule = (step: Step) => Tensor[]

/** The derivative of every differentiable operator. */
export const rules: Readonly<Record<string, Rule>> = {
  Add: ({ gradient, inputs }) => inputs.map((operand) => unbroadcast(gradient, operand)),
  Sub: ({ gradient, inputs: [left, right] }) => [
    unbroadcast(gradient, left),
    multiply(unbroadcast(gradient, right), -1),
  ],
  Mul: ({ gradient, inputs: [left, right] }) => [
    unbroadcast(multiply(gradient, right), left),
    unbroadcast(multiply(gradient, left), right),
  ],
  Div: ({ gradient, output, inputs: [left, right] }) => {
    const quotient = divide(gradient, right)
    return [unbroadcast(quotient, left), multiply(unbroadcast(multiply(quotient, output), right), -1)]
  },
  Exp: ({ gradient, output }) => [multiply(gradient, output)],
  Sqrt: ({ gradient, output }) => [divide(gradient, multiply(output, 2))],
  Relu: ({ gradient, output }) => [multiply(gradient, cast(greater(output, 0), 'float32'))],
  Tanh: ({ gradient, output }) => [multiply(gradient, subtract(1, multiply(output, output)))],
  Sigmoid: ({ gradient, output }) => [multiply(gradient, multiply(output, subtract(1, output)))],
  Softmax: ({ gradient, output }) => [
    multiply(output, subtract(gradient, sum(multiply(gradient, output), [-1]))),
  ],
  LogSoftmax: ({ gradient, output }) => [subtract(gradient, multiply(exp(output), sum(gradient, [-1])))],
  LayerNormalization: ({ gradient, output }) => {
    const inverseDeviation = new Tensor(output.operation, 'float32', output.shape.with(-1, 1), 2)
    const centred = subtract(gradient, mean(gradient))
    return [multiply(subtract(centred, multiply(output, mean(multiply(gradient, output)))), inverseDeviation)]
  },
  MatMul: ({ gradient, inputs: [left, right], attributes }) => {
    const [transposeLeft, transposeRight] = [attributes.transA === 1, attributes.transB === 1]
    return [
      transposeLeft
        ? matmul(right, gradient, { transposeLeft: transposeRight, transposeRight: true })
        : matmul(gradient, right, { transposeRight: !transposeRight }),
      transposeRight
        ? matmul(gradient, left, { transposeLeft: true, transposeRight: transposeLeft })
        : matmul(left, gradient, { transposeLeft: !transposeLeft }),
    ]
  },
  ReduceSum: ({ gradient, inputs: [tensor] }) => [expand(gradient, tensor.shape)],
  ReduceMean: ({ gradient, inputs: [tensor] }) => [
    expand(divide(gradient, fixed(tensor.length(-1))), tensor.shape),
  ],
  ReduceSumSquare: ({ gradient, inputs: [tensor] }) => [multiply(tensor, multiply(gradient, 2))],
  Expand: ({ gradient, inputs: [tensor] }) => [unbroadcast(gradient, tensor)],
  Reshape: ({ gradient, inputs: [tensor] }) => [reshape(gradient, tensor.shape)],
  Transpose: ({ gradient, attributes }) => {
    const order = attributes.perm as readonly number[]
    return [
      transpose(
        gradient,
        order.map((_, axis) => order.indexOf(axis)),
      ),
    ]
  },
  Concat: ({ gradient, inputs, attributes }) => {
    const axis = attributes.axis as number
    let start: Dimension = 0
    return inputs.map((part) => {
      const piece = slice(gradient, axis, start, part.length(axis))
      start = addLengths(start, part.length(axis))
      return piece
    })
  },
  Slice: ({ gradient, inputs: [tensor, start, end, axes] }) => {
    const axis = Number(axes.operation.values?.[0])
    const zeros = (length: Dimension): Tensor => expand(constant(0), tensor.shape.with(axis, length))
    return [concat([zeros(start), gradient, zeros(subtract(lengths([tensor.length(axis)]), end))], axis)]
  },
  ReverseSequence: ({ gradient, inputs: [, counts] }) => [reverseSteps(gradient, counts)],
  // A product adds up repeated rows in a fixed order, which a parallel scatter does not promise.
  Gather: ({ gradient, inputs: [table, indices] }) => [
    matmul(oneHot(indices, table.length(0)), gradient, { transposeLeft: true }),
  ],
}

/** Sums a gradient over the axes along which `operand` was broadcast. */
function unbroadcast(gradient: Tensor, operand: Tensor): Tensor {
  const rank = gradient.shape.length
  const axes = [...gradient.shape.keys()].filter(
    (axis) => (operand.shape.at(axis - rank) ?? 1) === 1 && gradient.shape[axis] !== 1,
  )
  const summed = sum(gradient, axes)
  return rank === operand.shape.length ? summed : reshape(summed, operand.shape)
}

/**
 * The gradient of the sum of `loss` with respect to each of `variables`, by reverse-mode differentiation
 * (Griewank & Walther 2008, chapter 3). A variable that the loss does not depend on gets zeros.
 */
export function gradients(loss: Tensor, variables: readonly Tensor[]): Tensor[] {
  return pullBack([{ output: loss, gradient: expand(constant(1), loss.shape) }], variables)
}

type Reached = Pick<Step, 'output' | 'gradient'>

/** Like `gradients`, for a loss whose gradient with respect to some outputs is given. */
export function pullBack(given: readonly Reached[], variables: readonly Tensor[]): Tensor[] {
  const leaves = new Set(variables.map((variable) => variable.operation))
  const varying = new Set(leaves)
  const varies = (tensor: Tensor): boolean => tensor.type === 'float32' && varying.has(tensor.operation)
  const operations = inOrder(given.map(({ output }) => output)).filter((operation) => !leaves.has(operation))
  for (const operation of operations) if (operation.inputs.some(varies)) varying.add(operation)

  const found = new Map<Operation, Reached>()
  const reach = ({ output, gradient }: Reached): void => {
    const earlier = found.get(output.operation)
    found.set(output.operation, { output, gradient: earlier ? add(earlier.gradient, gradient) : gradient })
  }
  given.forEach(reach)
  for (const operation of operations.toReversed()) {
    const reached = found.get(operation)
    if (!reached || !varying.has(operation)) continue
    const { operator, inputs, attributes, derivative } = operation
    const shares =
      derivative?.(reached.gradient, varies) ??
      rules[operator]?.({ ...reached, inputs: inputs as Step['inputs'], attributes })
    if (!shares) throw new Error(`${operator} has no gradient rule`)
    inputs.forEach((output, index) => {
      const gradient = shares[index]
      if (gradient && varies(output)) reach({ output, gradient })
    })
  }
  return variables.map(
    (variable) => found.get(variable.operation)?.gradient ?? expand(constant(0), variable.shape),
  )
}
