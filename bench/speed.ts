// Measures the default system's speed and peak memory, beside PyTorch where that is the peer. Linux only.
//   npx node bench/speed.ts LARGE SMALL [--device D] [--on dev|test] [--only PART,PART] [--python PATH]
// LARGE is a table such as WikiHan, and SMALL one such as Lalo. The parts are step, profile, quick, propose,
// counting, update and scale; only update and scale need SMALL. With --model FILE, quick keeps its model there, and
// propose uses it and trains none. --sets is the size of the table for counting.
// Without --python, it installs PyTorch into a virtual environment under .runtime/.
import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { devices } from '../src/core/training/settings.ts'
import { deal } from '../src/core/training/splits.ts'
import { suitedTo } from '../src/main/models/urform/plan.ts'
import { firstRun } from '../src/main/models/urform/train.ts'
import { examplesOf } from '../src/main/operations/training/corpus.ts'
import { planTrials } from '../src/main/operations/training/evaluate.ts'
import { Trainer } from '../src/main/workers/trainer.ts'
import { reconstructByCounts } from './speed/counting.ts'
import { profileSteps } from './speed/placement.ts'
import { measureScaling } from './speed/scale.ts'
import { compareSteps } from './speed/step.ts'
import { measured } from './support/costs.ts'
import { pythonWith } from './support/python.ts'
import { foldsOf, readSets } from './support/tables.ts'
import { countRight, learn, percent, pool, proposeFor } from './support/trial.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { device: text, on: text, only: text, python: text, model: text, sets: text },
})
const device = z.enum(devices).exclude(['auto']).default('cpu').parse(values.device)
const on = z.enum(['dev', 'test']).default('dev').parse(values.on)
const large = readSets(positionals[0] ?? '')
const settings = { system: 'urform', effort: 'quick', seed: 1, device } as const
const { train, asked } = planTrials(large, { on, seed: 1, labelledFraction: 1 })[0]!
const first = firstRun({ train: examplesOf(train), dev: [] }, settings)
const run = { ...first, device, plan: suitedTo(device, first.plan) }
const cost = ({ seconds, megabytes }: { seconds: number; megabytes: number }): string =>
  `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`

async function proposeThousand(workers: Trainer): ReturnType<typeof proposeFor> {
  const thousand = asked.slice(0, 1000)
  const proposing = await measured(() => proposeFor(workers, thousand))
  console.log(`Ten reranked candidates for each of ${thousand.length} sets: ${cost(proposing)}`)
  return proposing.result
}

const parts: Record<string, () => Promise<void>> = {
  async step() {
    const python = values.python ?? pythonWith('torch', ['torch'])
    for (const threads of device === 'cpu' ? [1, 2] : [2])
      console.log(`A step with ${threads} of the CPU's threads: ${await compareSteps(run, threads, python)}`)
  },
  profile: async () => console.log(`The time of a step: ${await profileSteps(run)}`),
  quick: () =>
    Trainer.with({ pool }, async (workers) => {
      const training = await measured(() => learn(workers, train, settings, { asked: asked.length }))
      console.log(`Quick training: ${cost(training)}`)
      if (values.model) writeFileSync(values.model, training.result)
      const ranked = [...(await proposeThousand(workers)), ...(await proposeFor(workers, asked.slice(1000)))]
      console.log(`Right: ${percent(countRight(asked, ranked), asked.length)}% of ${asked.length} ${on} sets`)
    }),
  async propose() {
    if (!values.model) return
    const weights = readFileSync(values.model)
    await Trainer.with({ pool }, async (workers) => {
      const loading = await measured(() => workers.load({ system: settings.system, weights, device }, 1000))
      console.log(`Starting the workers and loading the model: ${cost(loading)}`)
      await proposeThousand(workers)
    })
  },
  async counting() {
    const sets = Number(values.sets ?? 30_000)
    const counting = await measured(() => reconstructByCounts(positionals[0] ?? '', sets))
    console.log(
      `The counting model on ${sets} sets: ${counting.result}. Its workers take ${counting.megabytes.toFixed(0)} MB.`,
    )
  },
  /** In each fold a model first learns without a fifth of the training protoforms, and is then given them. */
  async update() {
    const runs: { name: string; right: number; sets: number; seconds: number; megabytes: number }[] = []
    for (const fold of foldsOf(readSets(positionals[1] ?? ''), 1).slice(0, 3)) {
      const run = (name: string, sets: typeof train, from?: Uint8Array): Promise<Uint8Array> =>
        Trainer.with({ pool }, async (workers) => {
          const { result, ...spent } = await measured(() => learn(workers, sets, settings, { from }))
          runs.push({
            name,
            ...spent,
            sets: fold.asked.length,
            right: countRight(fold.asked, await proposeFor(workers, fold.asked)),
          })
          return result
        })
      const late = new Set(deal(fold.train, [1, 4], 1)[0])
      const before = await run(
        'Before',
        fold.train.map((set) => (late.has(set) ? { ...set, protoform: null } : set)),
      )
      await run('Updated', fold.train, before)
      await run('Trained anew', fold.train)
    }
    for (const [name, folds] of Map.groupBy(runs, (run) => run.name)) {
      const mean = (field: 'right' | 'sets' | 'seconds' | 'megabytes'): number =>
        folds.reduce((sum, fold) => sum + fold[field], 0) / folds.length
      console.log(
        `${name}: ${percent(mean('right'), mean('sets'))}%, ${cost({ seconds: mean('seconds'), megabytes: mean('megabytes') })}`,
      )
    }
  },
  scale: () => measureScaling(positionals[1] ?? '', device),
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}; device ${device}`)
for (const [name, part] of Object.entries(parts))
  if (values.only?.split(',').includes(name) ?? true) await part()
