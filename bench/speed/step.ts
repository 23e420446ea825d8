import { spawn } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Random } from '../../src/core/math/random.ts'
import { iteration } from '../../src/main/graph/orthogonal.ts'
import { confineTo } from '../../src/main/graph/cores.ts'
import { endlessBatches, feedsFor } from '../../src/main/models/urform/batches.ts'
import { type TrainingRun, openTraining } from '../../src/main/models/urform/fit.ts'
import { Transformer } from '../../src/main/models/urform/transformer.ts'
import { residentMegabytes } from '../support/costs.ts'

const [rounds, batchesInRound, rate] = [5, 24, 1e-3]

/** Times the same steps here and in PyTorch, in alternating rounds, of which the first only warms up. */
export async function compareSteps(run: TrainingRun, threads: number, python: string): Promise<string> {
  const { plan, vocabulary, encoded, device } = run
  confineTo(threads)
  const source = endlessBatches(encoded, plan, new Random(1)).take(batchesInRound)
  const batches = source.map((rows) => feedsFor(rows, plan)).toArray()
  const plain = await openTraining({ ...run, plan: { ...plan, dropout: 0 } }, new Random(1))
  const { weights } = await plain.optimizer.snapshot()
  const loss = await plain.optimizer.step({ ...batches[0], ...plain.dropout.feeds() }, 0)
  await plain.optimizer.close()

  const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))
  const shapes = new Transformer(plan.architecture, vocabulary).parameters.tensors.map(({ shape }) => shape)
  const job = {
    plan,
    threads,
    rate,
    iteration,
    shapes,
    weights,
    batches,
    device: device === 'cuda' ? device : 'cpu',
  }
  const listed = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value
  // JSON does not tell 0.0 from 0, and PyTorch makes floats of any list that holds one.
  const text = JSON.stringify(job, listed).replaceAll(/(Mask":\{"data":\[-?\d+)/g, '$1.0')
  writeFileSync(join(folder, 'job.json'), text)
  const peer = spawn(python, [join(import.meta.dirname, 'step-peer.py'), join(folder, 'job.json')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const answers = createInterface(peer.stdout)[Symbol.asyncIterator]()
  const greeting = JSON.parse((await answers.next()).value ?? '') as { version: string; loss: number }
  rmSync(folder, { recursive: true })
  if (Math.abs(greeting.loss / loss - 1) > 1e-3)
    throw new Error(`The peer is another model: its loss is ${greeting.loss}, and ours ${loss}.`)

  const { optimizer, dropout } = await openTraining(run, new Random(1))
  const [own, peers]: [number[], number[]] = [[], []]
  for (let round = 0; round <= rounds; round++) {
    const started = performance.now()
    for (const batch of batches) await optimizer.step({ ...batch, ...dropout.feeds() }, rate)
    own.push((performance.now() - started) / batches.length)
    peer.stdin.write('\n')
    peers.push(Number((await answers.next()).value))
  }
  const memory = [process.pid, peer.pid!].map((pid) => residentMegabytes(pid, 'VmHWM').toFixed(0))
  peer.stdin.end()
  await optimizer.close()
  const [ours, theirs] = [median(own.slice(1)), median(peers.slice(1))]
  return (
    `${ours.toFixed(1)} ms, ${memory[0]} MB; PyTorch ${greeting.version} on ${job.device} ${theirs.toFixed(1)} ms, ` +
    `${memory[1]} MB; ${(theirs / ours).toFixed(2)} times as fast`
  )
}

function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1]!
}
