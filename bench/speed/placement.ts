import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { mock } from 'node:test'
import runtime from 'onnxruntime-node'
import { Random } from '../../src/core/math/random.ts'
import { type TrainingRun, fit } from '../../src/main/models/urform/fit.ts'

type Port = Record<string, number[]>

interface Event {
  dur: number
  name: string
  args?: { op_name: string; provider?: string; input_type_shape: Port[] }
}

interface ProfiledNode {
  name: string
  operator: string
  microseconds: number
  onCpu: boolean
  /** It only reckons with the lengths of axes, which the runtime always keeps on the CPU. */
  ofShapes: boolean
}

/** Each run of each node in the first graph that `work` opens and closes, by the runtime's own profile. */
export async function profiled<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; nodes: ProfiledNode[] }> {
  const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))
  const create = runtime.InferenceSession.create.bind(runtime.InferenceSession)
  const profiling = mock.method(runtime.InferenceSession, 'create', (graph: Uint8Array, options: object) => {
    profiling.mock.restore()
    return create(graph, { ...options, enableProfiling: true, profileFilePrefix: join(folder, 'run') })
  })
  const result = await work()
  const events = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]!), 'utf8')) as Event[]
  rmSync(folder, { recursive: true })
  const nodes = events.flatMap(({ name, dur, args }) =>
    args?.provider
      ? {
          name,
          operator: args.op_name,
          microseconds: dur,
          onCpu: args.provider === 'CPUExecutionProvider',
          ofShapes: args.input_type_shape.every((port) => port.int64 && port.int64.length <= 1),
        }
      : [],
  )
  return { result, nodes }
}

/** Where the time of a step goes, and which nodes a card leaves to the CPU. */
export async function profileSteps(run: TrainingRun): Promise<string> {
  const plan = { ...run.plan, steps: run.device === 'cpu' ? 20 : 2 }
  const { nodes } = await profiled(async () => {
    const training = fit({ ...run, plan }, new Random(1))
    while (!(await training.next()).done);
  })
  const time = (some: readonly ProfiledNode[]): number =>
    some.reduce((sum, node) => sum + node.microseconds, 0)
  const byOperator = (some: readonly ProfiledNode[]): [string, ProfiledNode[]][] => [
    ...Map.groupBy(some, ({ operator }) => operator),
  ]
  const shares = byOperator(nodes)
    .sort(([, first], [, second]) => time(second) - time(first))
    .slice(0, 6)
    .map(([operator, some]) => `${operator} ${((100 * time(some)) / time(nodes)).toFixed(0)}%`)
  if (run.device === 'cpu') return shares.join(', ')
  const left = byOperator(nodes.filter(({ onCpu, ofShapes }) => onCpu && !ofShapes)).map(
    ([operator, some]) => `${new Set(some.map(({ name }) => name)).size} ${operator}`,
  )
  return `${shares.join(', ')}. Nodes left to the CPU, beside those that reckon with shapes: ${left.join(', ') || 'none'}`
}
