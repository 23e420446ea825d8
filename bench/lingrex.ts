// Compares a system with LingRex by 5-fold cross-validation over the train and dev sets, on the same folds.
//   npx node bench/lingrex.ts TABLE... [--system NAME] [--effort quick] [--seed 1] [--python PATH]
// Without --python, it installs LingRex into a virtual environment under .runtime/.
import { execFileSync } from 'node:child_process'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import type { Word } from '../src/core/lexicon/cognates.ts'
import type { Effort } from '../src/core/training/settings.ts'
import { propose } from '../src/main/models/propose.ts'
import { findSystem } from '../src/main/models/registry.ts'
import { examplesOf } from '../src/main/operations/training/corpus.ts'
import { pythonWith } from './support/python.ts'
import { foldsOf, readSets } from './support/tables.ts'

type Folds = ReturnType<typeof foldsOf>

const { values, positionals: tables } = parseArgs({
  allowPositionals: true,
  options: {
    system: { type: 'string', default: 'correspondence' },
    effort: { type: 'string', default: 'quick' },
    seed: { type: 'string', default: '1' },
    python: { type: 'string' },
  },
})
const seed = Number(values.seed)

function runPeer(python: string, folds: Folds): Record<string, Word[][]> {
  const input = JSON.stringify(
    folds.map(({ train, asked }) => ({
      train: examplesOf(train),
      asked: asked.map(({ evidence }) => evidence),
    })),
  )
  const script = join(import.meta.dirname, 'lingrex-peer.py')
  const output = execFileSync(python, [script], {
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
    stdio: 'pipe',
  })
  return JSON.parse(output) as Record<string, Word[][]>
}

async function runSystem(folds: Folds): Promise<Word[][]> {
  const settings = { system: values.system, effort: values.effort as Effort, seed, device: 'cpu' } as const
  const silent = { progress: () => {}, curve: () => {}, note: () => {} }
  const results: Word[][] = []
  for (const { train, asked } of folds) {
    const model = await findSystem(values.system).train(
      { train: examplesOf(train), dev: [] },
      settings,
      silent,
    )
    const sets = asked.map(({ evidence }) => evidence)
    const proposals = await propose(model, sets, { top: 1, predictFor: 0 }, () => {})
    results.push(proposals.map(([best]) => best?.segments ?? []))
  }
  return results
}

/** In percent, pooled over the folds. */
function accuracy(folds: Folds, results: readonly Word[][]): number {
  const forms = results.flat()
  const asked = folds.flatMap((fold) => fold.asked)
  return (
    (100 * asked.filter(({ gold }, set) => gold?.join(' ') === forms[set]?.join(' ')).length) / asked.length
  )
}

const python =
  values.python ??
  pythonWith('lingrex', ['lingrex==1.3.0', 'lingpy==2.6.9', 'clldutils<4', 'scikit-learn', 'setuptools'])
const rows: Record<string, Record<string, number>> = {}
for (const table of tables) {
  const folds = foldsOf(readSets(table), seed)
  const peer = Object.entries(runPeer(python, folds)).map(
    ([name, forms]) => [name, accuracy(folds, forms)] as const,
  )
  const best = Math.max(...peer.map(([, score]) => score))
  const own = accuracy(folds, await runSystem(folds))
  for (const [name, score] of [...peer, ['LingRex at its best', best], [values.system, own]] as const) {
    const row = (rows[name] ??= { mean: 0 })
    row[basename(table, '.tsv')] = score
    row.mean = (row.mean ?? 0) + score / tables.length
  }
}
console.table(
  JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === 'number' ? +value.toFixed(1) : value))),
)
