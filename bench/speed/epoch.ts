// Times an epoch on a table whose sets and languages are copied so many times.
import { Random } from '../../src/core/math/random.ts'
import type { Device } from '../../src/core/training/settings.ts'
import { exampleSize } from '../../src/main/models/urform/examples.ts'
import { fit } from '../../src/main/models/urform/fit.ts'
import { drawExamples } from '../../src/main/models/urform/sampling.ts'
import { firstRun } from '../../src/main/models/urform/train.ts'
import { examplesOf } from '../../src/main/operations/training/corpus.ts'
import { residentMegabytes } from '../support/costs.ts'
import { readSets } from '../support/tables.ts'

const [table = '', device, sets, languages] = process.argv.slice(2)
const copies = (count: string | undefined): number[] => [...Array(Number(count)).keys()]
const train = copies(sets).flatMap(() =>
  examplesOf(readSets(table)).map(({ protoform, reflexes }) => ({
    protoform,
    reflexes: copies(languages).flatMap((copy) =>
      reflexes.map(({ language, segments }) => ({ language: 1000 * copy + language, segments })),
    ),
  })),
)
const settings = { system: 'urform', effort: 'quick', seed: 1, device: device as Device } as const
const run = firstRun({ train, dev: [] }, settings)
const random = new Random(1)
const places = run.encoded
  .flatMap((set) => drawExamples(set, run.plan.sampling, random))
  .reduce((sum, each) => sum + exampleSize(each), 0)
const steps = Math.ceil(places / run.plan.batchSize)
const training = fit({ ...run, plan: { ...run.plan, steps: steps + 1 }, device: settings.device }, random)
await training.next()
const started = performance.now()
while (!(await training.next()).done);
const seconds = (performance.now() - started) / 1000
const megabytes = residentMegabytes(process.pid, 'VmHWM')
console.log(
  `an epoch in ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, at width ${run.plan.architecture.width}`,
)
