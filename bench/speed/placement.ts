import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { mock } from 'node:test'
import runtime from 'onnxruntime-node'
import { Random } from '../../src/core/math/random.ts'
import { type TrainingRun, fit } from '../../src/main/models/urform/fit.ts'

interface Event {
  dur: number
  name: string
  args?: { op_name?: string; provider?: string }
}

/** By the runtime's own profile of some training steps: where the time goes, and which nodes a card leaves to the CPU. */
export async function profileSteps(run: TrainingRun): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))
  const create = runtime.InferenceSession.create.bind(runtime.InferenceSession)
  const sessions: runtime.InferenceSession[] = []
  const profiling = mock.method(
    runtime.InferenceSession,
    'create',
    async (graph: Uint8Array, options: object) => {
      sessions.push(
        await create(graph, { ...options, enableProfiling: true, profileFilePrefix: join(folder, 'run') }),
      )
      return sessions.at(-1)!
    },
  )
  let steps = run.device === 'cpu' ? 20 : 2
  const training = fit(run, new Random(1))
  while (steps-- > 0) await training.next()
  sessions[0]!.endProfiling()
  await training.return(undefined)
  profiling.mock.restore()
  const events = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]!), 'utf8')) as Event[]
  rmSync(folder, { recursive: true })

  const nodes = events.filter(({ args }) => args?.provider)
  const time = (some: readonly Event[]): number => some.reduce((sum, { dur }) => sum + dur, 0)
  const byOperator = (some: readonly Event[]): [string, Event[]][] => [
    ...Map.groupBy(some, ({ args }) => args!.op_name!),
  ]
  const shares = byOperator(nodes)
    .sort(([, first], [, second]) => time(second) - time(first))
    .slice(0, 6)
    .map(([operator, some]) => `${operator} ${((100 * time(some)) / time(nodes)).toFixed(0)}%`)
  if (run.device === 'cpu') return shares.join(', ')
  const left = byOperator(nodes.filter(({ args }) => args!.provider === 'CPUExecutionProvider')).map(
    ([operator, some]) => `${new Set(some.map(({ name }) => name)).size} ${operator}`,
  )
  return `${shares.join(', ')}. Nodes left to the CPU: ${left.join(', ') || 'none'}`
}
