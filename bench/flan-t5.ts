// Tunes Flan-T5 on a wide table of spaced segments with a SPLIT column, and sets it beside copying one daughter.
//   npx node bench/flan-t5.ts TABLE PROTO [--effort E] [--on dev|test] [--set OPTION=VALUE]... [--steps N]
// With --steps it trains for that many steps, and prints only the loss and the peak memory.
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import type { CognateSet, Word } from '../src/core/cognates.ts'
import { measure, type Scores } from '../src/core/metrics.ts'
import type { CurvePoint, Effort } from '../src/core/training.ts'
import { loadFeatureTable } from '../src/main/formats/feature-table.ts'
import { flanT5 } from '../src/main/models/flan-t5/learner.ts'
import { defaults } from '../src/main/models/flan-t5/plan.ts'
import { optionsOf, recipeOf } from '../src/main/models/recipe.ts'

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    effort: { type: 'string', default: 'standard' },
    on: { type: 'string', default: 'dev' },
    seed: { type: 'string', default: '1' },
    preset: { type: 'string' },
    set: { type: 'string', multiple: true, default: [] },
    steps: { type: 'string' },
  },
})
const [table = '', proto = ''] = positionals
const [header = [], ...rows] = readFileSync(table, 'utf8')
  .split('\n')
  .map((line) => line.split('\t'))
const names = new Map([...header.entries()].filter(([, name]) => !['ID', 'SPLIT', 'GLOSS'].includes(name)))
const daughters = [...names.keys()].filter((column) => header[column] !== proto)

function setsOf(part: string): CognateSet[] {
  const wordOf = (cell = ''): Word => cell.split(' ').filter(Boolean)
  return rows
    .filter((row) => row[header.indexOf('SPLIT')] === part)
    .map((row) => ({
      protoform: wordOf(row[header.indexOf(proto)]),
      reflexes: daughters
        .map((language) => ({ language, segments: wordOf(row[language]) }))
        .filter(({ segments }) => segments.length > 0),
    }))
}

const features = loadFeatureTable()
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

function scoresOf(sets: readonly CognateSet[], candidates: readonly Word[][]): Scores {
  return measure(
    sets.map(({ protoform }, at) => ({ gold: protoform ?? [], candidates: candidates[at] ?? [] })),
    features,
  )
}

/** Copies the first daughter of `order` that a set has. */
function copying(sets: readonly CognateSet[], order: readonly number[]): Scores {
  const copies = sets.map(({ reflexes }) =>
    order.flatMap((daughter) => reflexes.find(({ language }) => language === daughter) ?? []).slice(0, 1),
  )
  return scoresOf(
    sets,
    copies.map((copy) => copy.map(({ segments }) => segments)),
  )
}

/** The daughters by the edit distance of their own forms from the protoforms, the nearest first. */
function byCloseness(sets: readonly CognateSet[]): number[] {
  const distanceOf = (daughter: number): number => {
    const attested = sets.filter(({ reflexes }) => reflexes.some(({ language }) => language === daughter))
    return copying(attested, [daughter]).ted
  }
  return daughters.toSorted((one, other) => distanceOf(one) - distanceOf(other))
}

function usage(): string {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  const cpu = (userCPUTime + systemCPUTime) / 1e6
  return `${process.uptime().toFixed(0)} s, ${cpu.toFixed(0)} s of CPU, peak memory ${(maxRSS / 2 ** 20).toFixed(1)} GB`
}

function printPoint({ fraction, loss, devLoss, devAccuracy }: CurvePoint): void {
  const dev =
    devAccuracy === undefined ? '' : `, dev loss ${devLoss?.toFixed(3)}, dev Cov1 ${percent(devAccuracy)}`
  if (dev || flags.steps) console.log(`${percent(fraction)} done: loss ${loss.toFixed(3)}${dev} (${usage()})`)
}

const given = flags.set.map((text) => text.split('=')).map(([name, value = '']) => [name, JSON.parse(value)])
const settings = {
  system: flanT5.name,
  effort: flags.effort as Effort,
  seed: Number(flags.seed),
  device: 'cpu',
  preset: flags.preset,
  options: Object.fromEntries(given),
} as const
const options = { ...optionsOf(recipeOf(settings), settings) }
const train = setsOf('train')
if (flags.steps)
  options.epochs =
    (Number(flags.steps) - 0.5) / Math.ceil(train.length / Number(options.batchSize ?? defaults.batchSize))

const { part } = await flanT5.train(
  { train, dev: flags.steps ? [] : setsOf('dev'), names },
  { ...settings, options },
  { progress: () => undefined, curve: printPoint, note: console.log },
)
console.log(`Trained: ${usage()}`)

if (!flags.steps) {
  const scored = setsOf(flags.on)
  const order = byCloseness(train)
  const found = await part.reconstruct(scored, defaults.beams)
  const tuned = scoresOf(
    scored,
    found.map((beam) => beam.map(({ segments }) => segments)),
  )
  const line = ({ acc, ted }: Scores): string => `accuracy ${percent(acc)}, edit distance ${ted.toFixed(3)}`
  console.log(`On ${scored.length} ${flags.on} sets:`)
  console.log(
    `Copying ${order.map((daughter) => names.get(daughter)).join(', else ')}: ${line(copying(scored, order))}`,
  )
  console.log(`Flan-T5: ${line(tuned)}, Cov5 ${percent(tuned.cov5)}, Cov10 ${percent(tuned.cov10)}`)
  console.log(`In all: ${usage()}`)
}
