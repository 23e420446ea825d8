// Tunes Flan-T5 for a few steps, and prints the loss, the time and the peak memory. bench/dinu.ts scores it.
//   npx node bench/flan-t5.ts TABLE PROTO [--steps N] [--base] [--full]
import { parseArgs } from 'node:util'
import type { CurvePoint } from '../src/core/training/settings.ts'
import { defaults } from '../src/main/models/flan-t5/plan.ts'
import { trainSystem } from '../src/main/models/recipe.ts'
import { examplesOf, storedParts } from '../src/main/operations/training/corpus.ts'
import { namesOf } from '../src/main/operations/training/run.ts'
import { readCorpus } from './support/trial.ts'

const off = { type: 'boolean', default: false } as const
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { steps: { type: 'string', default: '20' }, base: off, full: off },
})
const [table = '', proto = ''] = positionals
const corpus = await readCorpus(table, proto)
const train = examplesOf(storedParts(corpus.sets).train)
const epochs = (Number(values.steps) - 0.5) / Math.ceil(train.length / defaults.batchSize)

function curve({ fraction, loss }: CurvePoint): void {
  const memory = process.resourceUsage().maxRSS / 2 ** 20
  const [done, seconds] = [100 * fraction, process.uptime()].map(Math.round)
  console.log(`${done}% done: loss ${loss.toFixed(3)}, ${seconds} s, peak memory ${memory.toFixed(1)} GB`)
}

await trainSystem(
  { train, dev: [], names: namesOf(corpus) },
  {
    system: 'flan-t5',
    effort: 'standard',
    seed: 1,
    device: 'cpu',
    options: { epochs, base: values.base, full: values.full },
  },
  { progress: () => undefined, curve, note: console.log },
)
