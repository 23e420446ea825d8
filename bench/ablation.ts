// Trains the default system without one part at a time, by cross-validation over each table's train and dev sets.
//   npx node bench/ablation.ts TABLE... [--only NAME,NAME] [--labelled-fraction F]
// Beside the accuracy it gives the network's loss on the right protoforms, which is far less noisy.
import { mock } from 'node:test'
import { parseArgs } from 'node:util'
import { Adam } from '../src/main/graph/adam.ts'
import { multiply } from '../src/main/graph/operations.ts'
import type { Tensor } from '../src/main/graph/tensor.ts'
import { propose } from '../src/main/models/propose.ts'
import { type Plan, planFor } from '../src/main/models/urform/plan.ts'
import { train } from '../src/main/models/urform/train.ts'
import { Transformer } from '../src/main/models/urform/transformer.ts'
import { examplesOf } from '../src/main/operations/training/corpus.ts'
import { foldsOf, readSets } from './support/tables.ts'
import { countRight, percent } from './support/trial.ts'

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, 'labelled-fraction': { type: 'string', default: '1' } },
})
const labelledFraction = Number(values['labelled-fraction'])
const settings = { system: 'urform', effort: 'quick', seed: 1, device: 'cpu' } as const
const silent = (): void => undefined
const open = Adam.open

const variants: Record<string, { replan?(plan: Plan): Plan; patch?(): unknown }> = {
  nothing: {},
  muon: {
    patch: () =>
      mock.method(Adam, 'open', (...[problem, given, device]: Parameters<typeof open>) =>
        open(problem, { ...given, squares: undefined }, device),
      ),
  },
  pointer: {
    patch: () =>
      mock.method(
        Transformer.prototype as unknown as { copy(state: Tensor): Tensor },
        'copy',
        (state: Tensor) => multiply(state, 0),
      ),
  },
  crossovers: { replan: (plan) => ({ ...plan, crossovers: 0 }) },
  cognates: { replan: (plan) => ({ ...plan, sampling: { ...plan.sampling, cognates: 0 } }) },
  withholding: { replan: (plan) => ({ ...plan, sampling: { ...plan.sampling, wholeShare: 1 } }) },
}

for (const [name, { replan = (plan: Plan): Plan => plan, patch }] of Object.entries(variants)) {
  if (values.only && !values.only.split(',').includes(name)) continue
  patch?.()
  const totals = { sets: 0, right: 0, loss: 0 }
  for (const fold of positionals.flatMap((table) => foldsOf(readSets(table), 1, labelledFraction))) {
    const monitor = { progress: silent, curve: silent, note: silent }
    const model = await train({ train: examplesOf(fold.train), dev: [] }, settings, monitor, (...task) =>
      replan(planFor(...task)),
    )
    const scores = await model.reconstructor.score(
      fold.asked.map(({ reflexes, gold }) => ({ reflexes, protoforms: [gold!] })),
    )
    totals.sets += fold.asked.length
    totals.right += countRight(
      fold.asked,
      await propose(model, fold.asked, { top: 1, predictFor: 0 }, silent),
    )
    totals.loss -= scores.flat().reduce((sum, score) => sum + score)
  }
  mock.restoreAll()
  console.log(
    `Without ${name}: ${percent(totals.right, totals.sets)}% of ${totals.sets} sets, loss ${(totals.loss / totals.sets).toFixed(2)}`,
  )
}
