// Compares Update with training anew, by cross-validation over a table's train and dev sets.
//   npx node bench/update.ts TABLE [--effort E] [--folds N] [--new SHARE]
// In each fold a model first learns without a share of the training protoforms, and is then updated with them.
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { coverage } from '../src/core/metrics.ts'
import { deal } from '../src/core/splits.ts'
import { efforts } from '../src/core/training.ts'
import { propose } from '../src/main/models/propose.ts'
import { trainSystem, updateSystem } from '../src/main/models/recipe.ts'
import type { Model } from '../src/main/models/types.ts'
import { lessons } from '../src/main/operations/study.ts'
import { foldsOf, readSets } from './lingrex-folds.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { effort: text, folds: text, new: text },
})
const effort = z.enum(efforts).default('quick').parse(values.effort)
const share = Number(values.new ?? 0.2)
const settings = { system: 'urform', effort, seed: 1, device: 'cpu' } as const
const silent = (): void => undefined
const monitor = { progress: silent, curve: silent, note: silent }

const totals: Record<string, { right: number; sets: number; seconds: number; cpuSeconds: number }> = {}
const folds = foldsOf(readSets(positionals[0] ?? ''), 1).slice(0, Number(values.folds ?? 5))
for (const { train, asked } of folds) {
  const measured = async (name: string, learn: () => Promise<Model>): Promise<Model> => {
    const [started, used] = [performance.now(), process.cpuUsage()]
    const model = await learn()
    const { user, system } = process.cpuUsage(used)
    const total = (totals[name] ??= { right: 0, sets: 0, seconds: 0, cpuSeconds: 0 })
    total.seconds += (performance.now() - started) / 1e3
    total.cpuSeconds += (user + system) / 1e6
    const ranked = await propose(model, asked, { top: 1, predictFor: 0 }, silent)
    const pairs = asked.map(({ gold }, set) => ({
      gold: gold ?? [],
      candidates: ranked[set]!.map(({ segments }) => segments),
    }))
    total.right += Math.round(coverage(pairs, 1).share * asked.length)
    total.sets += asked.length
    console.error(`${name}: ${total.right} of ${total.sets} right so far.`)
    return model
  }
  const late = new Set(deal(train, [share, 1 - share], 1)[0])
  const early = lessons(train.map((set) => (late.has(set) ? { ...set, protoform: null } : set)))
  const data = { train: lessons(train), dev: [] }
  const before = await measured('before', () => trainSystem({ train: early, dev: [] }, settings, monitor))
  await measured('updated', () => updateSystem(before.save(), data, settings, monitor))
  await measured('trained anew', () => trainSystem(data, settings, monitor))
}
for (const [name, { right, sets, seconds, cpuSeconds }] of Object.entries(totals)) {
  const [wall, cpu] = [seconds, cpuSeconds].map((all) => (all / folds.length).toFixed(0))
  console.log(
    `${name.padEnd(14)}${((100 * right) / sets).toFixed(1)}% of ${sets} sets, in ${wall} s (${cpu} s of CPU)`,
  )
}
