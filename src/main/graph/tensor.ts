export type ElementType = 'float32' | 'int32' | 'int64' | 'bool'

/** The length of an axis: a number, or a tensor that holds it once the graph runs. */
export type Dimension = number | Tensor

export type Attributes = Readonly<Record<string, number | readonly number[]>>

/**
 * One application of an ONNX operator, or a leaf: `Input` (with a name), `Constant` (with values) or `Variable`
 * (which a loop binds).
 */
export interface Operation {
  operator: string
  inputs: readonly Tensor[]
  attributes: Attributes
  name?: string
  values?: Float32Array | Int32Array | BigInt64Array
  /** How many of the inputs the operator is given, if not all. It depends on the others too. */
  arity?: number
  /** What a loop runs at each step: the operations, in order, that lead from its variables to its results. */
  body?: { variables: readonly Tensor[]; operations: readonly Operation[]; results: readonly Tensor[] }
  /** Replaces the operator's own rule. */
  derivative?: Derivative
}

/** From the gradient of a result to the gradients of its inputs. Only those that vary need one. */
export type Derivative = (gradient: Tensor, varies: (input: Tensor) => boolean) => (Tensor | undefined)[]

/** A value that a graph can compute. Tensors are immutable descriptions, and hold no results. */
export class Tensor {
  readonly operation: Operation
  readonly type: ElementType
  readonly shape: readonly Dimension[]
  /** Which of the operation's results this is. Gradients flow through the first alone. */
  readonly result: number

  /** A null in `shape` stands for a length that is read off this tensor when the graph runs. */
  constructor(operation: Operation, type: ElementType, shape: readonly (Dimension | null)[], result = 0) {
    this.operation = operation
    this.type = type
    this.result = result
    this.shape = shape.map(
      (length, axis) => length ?? apply('Shape', [this], [1], { start: axis, end: axis + 1 }, 'int64'),
    )
  }

  /** The length of an axis; negative axes count from the end. */
  length(axis: number): Dimension {
    const length = this.shape.at(axis)
    if (length === undefined)
      throw new RangeError(`A tensor of rank ${this.shape.length} has no axis ${axis}`)
    return length
  }
}

/** The result of an ONNX operator, by default of its first input's type. */
export function apply(
  operator: string,
  inputs: readonly [Tensor, ...Tensor[]],
  shape: readonly (Dimension | null)[],
  attributes: Attributes = {},
  type: ElementType = inputs[0].type,
): Tensor {
  return new Tensor({ operator, inputs, attributes }, type, shape)
}

/** A tensor that is fed by name on every run. A null in `shape` lets that length differ between runs. */
export function input(
  name: string,
  shape: readonly (number | null)[],
  type: 'float32' | 'int32' = 'float32',
): Tensor {
  return new Tensor({ operator: 'Input', inputs: [], attributes: {}, name }, type, shape)
}

/** A tensor that is stored in the graph. A plain number gives a float scalar. */
export function constant(
  values: number | Float32Array | Int32Array | BigInt64Array,
  shape: readonly number[] = typeof values === 'number' ? [] : [values.length],
): Tensor {
  if (typeof values === 'number') return constant(Float32Array.of(values), shape)
  const type = values instanceof Float32Array ? 'float32' : values instanceof Int32Array ? 'int32' : 'int64'
  return new Tensor({ operator: 'Constant', inputs: [], attributes: {}, values }, type, shape)
}

/** Stands for `value`, whose gradient reaches `inputs` by the given derivative and not by the way it was computed. */
export function withDerivative(value: Tensor, inputs: readonly Tensor[], derivative: Derivative): Tensor {
  const operation: Operation = {
    operator: 'Identity',
    inputs: [value, ...inputs],
    attributes: {},
    arity: 1,
    derivative: (gradient, varies) => [undefined, ...derivative(gradient, varies)],
  }
  return new Tensor(operation, value.type, value.shape)
}

/** Every operation that `roots` depend on, each once and after its inputs. */
export function inOrder(roots: readonly Tensor[]): Operation[] {
  const ordered = new Set<Operation>()
  // An explicit stack, because an unrolled recurrent network is deeper than the call stack.
  const pending = roots.map((root) => root.operation)
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    const unmet = top.inputs.find((tensor) => !ordered.has(tensor.operation))
    if (unmet) {
      pending.push(unmet.operation)
    } else {
      ordered.add(top)
      pending.pop()
    }
  }
  return [...ordered]
}
