/** The primitives. Those that take floats to floats have a rule in `gradients.ts`. */
import { elementCodes } from './onnx.ts'
import { apply, constant, Tensor, type Dimension, type ElementType } from './tensor.ts'

type Operand = Tensor | number

function broadcasting(operator: string, type?: ElementType): (left: Operand, right: Operand) => Tensor {
  return (...operands) => {
    const [left, right] = operands.map((each) => (each instanceof Tensor ? each : constant(each))) as [
      Tensor,
      Tensor,
    ]
    const rank = Math.max(left.shape.length, right.shape.length)
    const shape = Array.from({ length: rank }, (_, axis) => {
      const length = left.shape.at(axis - rank) ?? 1
      return length === 1 ? (right.shape.at(axis - rank) ?? 1) : length
    })
    return apply(operator, [left, right], shape, {}, type)
  }
}

function elementwise(operator: string): (tensor: Tensor) => Tensor {
  return (tensor) => apply(operator, [tensor], tensor.shape)
}

// These broadcast as NumPy does, but only along axes that are absent or declared with length 1.
export const add = broadcasting('Add')
export const subtract = broadcasting('Sub')
export const multiply = broadcasting('Mul')
export const divide = broadcasting('Div')
export const equal = broadcasting('Equal', 'bool')
export const greater = broadcasting('Greater', 'bool')

/** For integers that are not negative. WebGPU lacks ONNX's own operator. */
export function remainder(dividend: Tensor, divisor: Tensor): Tensor {
  return subtract(dividend, multiply(divide(dividend, divisor), divisor))
}

export const exp = elementwise('Exp')
export const sqrt = elementwise('Sqrt')
export const relu = elementwise('Relu')
export const tanh = elementwise('Tanh')
export const sigmoid = elementwise('Sigmoid')

// These work along the last axis.
export const softmax = elementwise('Softmax')
export const logSoftmax = elementwise('LogSoftmax')

/** Gives the last axis mean 0 and variance 1 (Ba, Kiros & Hinton 2016), with no gain or bias of its own. */
export function normalize(tensor: Tensor): Tensor {
  const gain = constant(new Float32Array(fixed(tensor.length(-1))).fill(1))
  return apply('LayerNormalization', [tensor, gain], tensor.shape)
}

/** The matrix product over the last two axes. Both operands have the same leading axes. */
export function matmul(
  left: Tensor,
  right: Tensor,
  { transposeLeft = false, transposeRight = false } = {},
): Tensor {
  if (left.shape.length !== right.shape.length) throw new RangeError('A product needs operands of one rank')
  if (left.shape.length === 2 && transposeLeft && !transposeRight) {
    // On the CPU a product transposes its left operand slowly. So that is done first, and to the narrower one.
    const [from, to] = [left.shape[1], right.shape[1]]
    return typeof from === 'number' && typeof to === 'number' && from > to
      ? transpose(matmul(right, left, { transposeLeft }), [1, 0])
      : matmul(transpose(left, [1, 0]), right)
  }
  const shape = [
    ...left.shape.slice(0, -2),
    left.length(transposeLeft ? -1 : -2),
    right.length(transposeRight ? -2 : -1),
  ]
  return apply('MatMul', [left, right], shape, {
    transA: Number(transposeLeft),
    transB: Number(transposeRight),
  })
}

/** Sums over the axes, by default all, and leaves each of them with length 1. */
export function sum(tensor: Tensor, axes: readonly number[] = [...tensor.shape.keys()]): Tensor {
  if (axes.length === 0) return tensor
  return apply('ReduceSum', [tensor, lengths(axes)], reduced(tensor, axes))
}

/** The mean along the last axis, which must have a fixed length. */
export function mean(tensor: Tensor): Tensor {
  return apply('ReduceMean', [tensor], reduced(tensor, [-1]), { axes: [-1] })
}

/** The Euclidean length along the axes, by default all. */
export function norm(tensor: Tensor, axes: readonly number[] = [...tensor.shape.keys()]): Tensor {
  return sqrt(apply('ReduceSumSquare', [tensor], reduced(tensor, axes), { axes }))
}

function reduced({ shape }: Tensor, axes: readonly number[]): Dimension[] {
  return shape.map((length, axis) => (axes.includes(axis) || axes.includes(axis - shape.length) ? 1 : length))
}

/** Repeats axes of length 1 to fill `shape`. */
export function expand(tensor: Tensor, shape: readonly Dimension[]): Tensor {
  return apply('Expand', [tensor, lengths(shape)], shape)
}

/** The same elements in another shape, of which one length may be -1 for "whatever is left". */
export function reshape(tensor: Tensor, shape: readonly Dimension[]): Tensor {
  const declared = shape.map((length) => (length === -1 ? null : length))
  return apply('Reshape', [tensor, lengths(shape)], declared, { allowzero: Number(!shape.includes(-1)) })
}

/** Axis `index` of the result is axis `order[index]` of the tensor. */
export function transpose(tensor: Tensor, order: readonly number[]): Tensor {
  const shape = order.map((axis) => tensor.length(axis))
  return apply('Transpose', [tensor], shape, { perm: order })
}

export function concat(parts: readonly Tensor[], axis: number): Tensor {
  const [first, ...rest] = parts
  if (!first) throw new RangeError('There is nothing to concatenate')
  if (rest.length === 0) return first
  const length = parts.map((part) => part.length(axis)).reduce(addLengths)
  return apply('Concat', [first, ...rest], first.shape.with(axis, length), { axis })
}

/** The `length` entries from `start` on, along an axis. */
export function slice(tensor: Tensor, axis: number, start: Dimension, length: Dimension): Tensor {
  const bounds = [lengths([start]), lengths([addLengths(start, length)]), lengths([axis])]
  return apply('Slice', [tensor, ...bounds], tensor.shape.with(axis, length))
}

/** The rows of a matrix that a vector of indices names. */
export function gather(table: Tensor, indices: Tensor): Tensor {
  return apply('Gather', [table, indices], [indices.length(0), table.length(1)])
}

/** In a tensor of steps × rows × …, reverses as many of each row's first steps as `counts` says. */
export function reverseSteps(tensor: Tensor, counts: Tensor): Tensor {
  return apply('ReverseSequence', [tensor, cast(counts, 'int64')], tensor.shape)
}

export function cast(tensor: Tensor, type: ElementType): Tensor {
  return apply('Cast', [tensor], tensor.shape, { to: elementCodes[type] }, type)
}

/** The int32 vector 0, 1, … of the given length. */
export function range(length: Dimension): Tensor {
  const limit = cast(reshape(lengths([length]), []), 'int32')
  return apply('Range', [constant(Int32Array.of(0), []), limit, constant(Int32Array.of(1), [])], [length])
}

/** For each of a vector of indices, a row of `depth` zeros with a 1 at that index. */
export function oneHot(indices: Tensor, depth: Dimension): Tensor {
  return cast(equal(reshape(indices, [indices.length(0), 1]), range(depth)), 'float32')
}

export function addLengths(left: Dimension, right: Dimension): Dimension {
  if (typeof left === 'number' && typeof right === 'number') return left + right
  return add(lengths([left]), lengths([right]))
}

/** Insists that a length is known before the graph runs. */
export function fixed(length: Dimension): number {
  if (typeof length !== 'number') throw new RangeError('This axis needs a fixed length')
  return length
}

/** The int64 vector in which ONNX takes shapes and axes. */
export function lengths(values: readonly Dimension[]): Tensor {
  if (values.every((value) => typeof value === 'number')) return constant(BigInt64Array.from(values, BigInt))
  const parts = values.map((value) => (typeof value === 'number' ? lengths([value]) : value))
  return concat(parts, 0)
}
