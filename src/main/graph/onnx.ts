import protobuf from 'protobufjs'
import { inOrder, type Attributes, type Operation, type Tensor } from './tensor.ts'

export const elementCodes = { float32: 1, int32: 6, int64: 7, bool: 9 } as const

/** The fields of onnx.proto that a graph needs, under their official numbers. */
const schema = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Constant constants = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional int64 int = 3; optional Graph graph = 6; repeated int64 ints = 8;
    optional int32 type = 20;
  }
  message Constant { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes bytes = 9; }
  message Port { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dimensions = 1; }
  message Dimension { optional int64 length = 1; }`

const attributeCodes = { int: 2, graph: 5, ints: 7 }
const contributed = 'com.microsoft'

interface Node {
  operator: string
  inputs: string[]
  outputs: string[]
  attributes: Attributes
  domain?: string
  body?: object
}

type Naming = (tensor: Pick<Tensor, 'operation' | 'result'>) => string

/**
 * Writes the graph that computes `outputs` as an ONNX model. With `fused`, it uses two operators that WebGPU lacks:
 * LogSoftmax, and ONNX Runtime's own batched product, which transposes without copying.
 */
export function serialize(outputs: Readonly<Record<string, Tensor>>, fused: boolean): Uint8Array {
  const operations = inOrder(Object.values(outputs))
  const nameOf = naming(operations, '')
  const used = [...operations.flatMap((operation) => operation.inputs), ...Object.values(outputs)]
  const leaves = [...new Set(used)].filter((tensor) => tensor.operation.inputs.length === 0)

  const graph = {
    ...computation('graph', operations, outputs, nameOf, fused),
    constants: leaves.flatMap((tensor) => {
      const { values } = tensor.operation
      if (!values) return []
      const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength)
      return [{ name: nameOf(tensor), type: elementCodes[tensor.type], shape: tensor.shape, bytes }]
    }),
    inputs: leaves.filter((tensor) => !tensor.operation.values).map((tensor) => port(nameOf(tensor), tensor)),
  }
  const operatorSets = [
    { domain: '', version: 17 },
    { domain: contributed, version: 1 },
  ]
  return protobuf
    .parse(schema)
    .root.lookupType('Model')
    .encode({ irVersion: 8, operatorSets, graph })
    .finish()
}

/** Names the results of `operations`, and leaves the rest to the graph around them. */
function naming(operations: readonly Operation[], scope: string, outer?: Naming): Naming {
  const labels = new Map(
    operations.map((operation, index) => [operation, operation.name ?? `${scope}#${index}`]),
  )
  return (tensor) =>
    outer && !labels.has(tensor.operation)
      ? outer(tensor)
      : `${labels.get(tensor.operation)}${"'".repeat(tensor.result)}`
}

/** A graph without its inputs and constants. */
function computation(
  name: string,
  operations: readonly Operation[],
  outputs: Readonly<Record<string, Tensor>>,
  nameOf: Naming,
  fused: boolean,
): object {
  const used = [...operations.flatMap((operation) => operation.inputs), ...Object.values(outputs)]
  const lastResult = new Map<Operation, number>()
  for (const { operation, result } of used)
    lastResult.set(operation, Math.max(result, lastResult.get(operation) ?? 0))

  const nodes = operations
    .filter((operation) => operation.inputs.length > 0)
    .flatMap((operation): Node[] => {
      const { operator, inputs, attributes, arity, body } = operation
      const length = body?.results.length ?? (lastResult.get(operation) ?? 0) + 1
      const node = {
        operator,
        attributes,
        inputs: inputs.slice(0, arity).map(nameOf),
        outputs: Array.from({ length }, (_, result) => nameOf({ operation, result })),
      }
      if (body) return [{ ...node, body: loopBody(body, nameOf({ operation, result: 0 }), nameOf, fused) }]
      if (operator === 'LogSoftmax' && !fused) return logSoftmaxInSteps(node)
      return operator === 'MatMul' ? product(node, inputs[0]?.shape.length ?? 0, fused) : [node]
    })
  for (const [output, tensor] of Object.entries(outputs)) {
    nodes.push({ operator: 'Identity', inputs: [nameOf(tensor)], outputs: [output], attributes: {} })
  }
  return {
    name,
    nodes: nodes.map(({ attributes, body, ...node }) => ({
      ...node,
      attributes: [
        ...Object.entries(attributes).map(attribute),
        ...(body ? [{ name: 'body', type: attributeCodes.graph, graph: body }] : []),
      ],
    })),
    outputs: Object.entries(outputs).map(([output, tensor]) => port(output, tensor)),
  }
}

function loopBody(
  { variables, operations, results }: NonNullable<Operation['body']>,
  scope: string,
  outer: Naming,
  fused: boolean,
): object {
  const nameOf = naming([...variables.map(({ operation }) => operation), ...operations], scope, outer)
  const outputs = Object.fromEntries(results.map((tensor, index) => [`${scope}>${index}`, tensor]))
  return {
    ...computation(scope, operations, outputs, nameOf, fused),
    inputs: variables.map((tensor) => port(nameOf(tensor), tensor)),
  }
}

/** ONNX's own MatMul cannot transpose its operands, so a product is spelled in one of three ways. */
function product(node: Node, rank: number, fused: boolean): Node[] {
  if (rank === 2) return [{ ...node, operator: 'Gemm' }]
  if (fused) return [{ ...node, operator: 'FusedMatMul', domain: contributed }]
  const perm = [...Array(rank - 2).keys(), rank - 1, rank - 2]
  const transposes: Node[] = []
  const inputs = node.inputs.map((name, side) => {
    if (!node.attributes[side === 0 ? 'transA' : 'transB']) return name
    const transposed = `${node.outputs[0]}.${side}`
    transposes.push({ operator: 'Transpose', inputs: [name], outputs: [transposed], attributes: { perm } })
    return transposed
  })
  return [...transposes, { ...node, inputs, attributes: {} }]
}

/** The greatest value is taken off first, so that no exponential overflows. */
function logSoftmaxInSteps({ inputs, outputs }: Node): Node[] {
  const [greatest, shifted, total] = [0, 1, 2].map((step) => `${outputs[0]}.${step}`) as [
    string,
    string,
    string,
  ]
  return [
    { operator: 'ReduceMax', inputs, outputs: [greatest], attributes: { axes: [-1] } },
    { operator: 'Sub', inputs: [...inputs, greatest], outputs: [shifted], attributes: {} },
    { operator: 'ReduceLogSumExp', inputs: [shifted], outputs: [total], attributes: { axes: [-1] } },
    { operator: 'Sub', inputs: [shifted, total], outputs, attributes: {} },
  ]
}

function attribute([name, value]: [string, number | readonly number[]]): object {
  return typeof value === 'number'
    ? { name, type: attributeCodes.int, int: value }
    : { name, type: attributeCodes.ints, ints: value }
}

function port(name: string, tensor: Tensor): object {
  const dimensions = tensor.shape.map((length) => (typeof length === 'number' ? { length } : {}))
  return { name, type: { tensor: { element: elementCodes[tensor.type], shape: { dimensions } } } }
}
