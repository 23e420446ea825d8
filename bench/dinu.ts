// Scores systems as Dinu et al. 2024 do, on a table of spellings and one of phonemes, each with a SPLIT column.
//   npx node bench/dinu.ts SPELLING PHONEMES PROTO [--effort E] [--on dev|test] [--only SYSTEM,SYSTEM] [--keep FOLDER]
// With --keep, the proposals of each run are stored and reused, so that the work can be shared among cores or days.
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import type { CognateSet, Word } from '../src/core/lexicon/cognates.ts'
import { coverage } from '../src/core/training/metrics.ts'
import { languagesIn } from '../src/core/training/preparation.ts'
import { type CurvePoint, efforts, type Options, type TrainingData } from '../src/core/training/settings.ts'
import { propose } from '../src/main/models/propose.ts'
import { trainSystem } from '../src/main/models/recipe.ts'
import {
  type CorpusSet,
  examplesOf,
  isScorable,
  storedParts,
} from '../src/main/operations/training/corpus.ts'
import { filtered } from '../src/main/operations/training/prepare.ts'
import { namesOf } from '../src/main/operations/training/run.ts'
import { cacheEntry } from './support/cache.ts'
import { readCorpus } from './support/trial.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { effort: text, on: text, only: text, keep: text },
})
const [spelling = '', phonemes = '', proto = ''] = positionals
const effort = z.enum(efforts).default('standard').parse(values.effort)
const on = z.enum(['dev', 'test']).default('dev').parse(values.on)
const isWanted = (system: string): boolean => values.only?.split(',').includes(system) ?? true
const silent = (): void => undefined

interface Outcome {
  candidates: Word[][]
  /** Of CPU, for training and proposing. */
  minutes: number
}

async function run(
  system: string,
  data: TrainingData,
  scored: CorpusSet[],
  options?: Options,
): Promise<Outcome> {
  const evidence = scored.map((set) => set.evidence)
  const { kept, keep } = cacheEntry(values.keep, [system, effort, options, data.train, data.dev, evidence])
  if (kept) return JSON.parse(kept.toString()) as Outcome
  const before = process.cpuUsage()
  const minutes = (): number => {
    const { user, system: kernel } = process.cpuUsage(before)
    return (user + kernel) / 6e7
  }
  const curve = ({ fraction, devAccuracy }: CurvePoint): void => {
    if (devAccuracy === undefined) return
    const [done, right] = [fraction, devAccuracy].map((share) => (100 * share).toFixed(1))
    console.error(
      `${system}: ${done}% done, ${minutes().toFixed(1)} CPU minutes, ${right}% of dev sets right`,
    )
  }
  const model = await trainSystem(
    data,
    { system, effort, seed: 1, device: 'cpu', options },
    { progress: silent, curve, note: console.error },
  )
  const ranked = await propose(model, evidence, { top: 10, predictFor: 0 }, silent)
  const outcome = {
    candidates: ranked.map((list) => list.map(({ segments }) => segments)),
    minutes: minutes(),
  }
  keep(JSON.stringify(outcome))
  return outcome
}

/** Copies, of the daughters that a set has, the one whose training forms are nearest to their protoforms. */
function copyBest(train: readonly CognateSet[], scored: CorpusSet[]): Outcome {
  const formsIn = ({ reflexes }: CognateSet, daughter: number): Word[] =>
    reflexes.filter(({ language }) => language === daughter).map(({ segments }) => segments)
  const remoteness = (daughter: number): number => {
    const pairs = train.map((set) => ({ gold: set.protoform ?? [], candidates: formsIn(set, daughter) }))
    return coverage(
      pairs.filter(({ candidates }) => candidates.length > 0),
      1,
    ).distance
  }
  const order = [...languagesIn(train)].sort((one, other) => remoteness(one) - remoteness(other))
  return {
    candidates: scored.map((set) => order.flatMap((each) => formsIn(set, each)).slice(0, 1)),
    minutes: 0,
  }
}

function printRow(data: string, method: string, scored: CorpusSet[], { candidates, minutes }: Outcome): void {
  const pairs = scored.map(({ gold }, set) => ({ gold: gold ?? [], candidates: candidates[set] ?? [] }))
  const cells = [1, 5, 10].map((top) => {
    if (top > 1 && candidates.every((list) => list.length <= 1)) return ''
    const { share, distance, normalized } = coverage(pairs, top)
    return `${(100 * share).toFixed(1)} / ${distance.toFixed(2)} / ${normalized.toFixed(3)}`
  })
  console.log(`| ${[data, method, ...cells, minutes.toFixed(1)].join(' | ')} |`)
}

/** No protoform is given. Copying a random reflex is scored by its exact expectation. */
async function printUnsupervised(table: string, sets: CorpusSet[]): Promise<void> {
  const parts = storedParts(filtered(sets, 'full'))
  const data = {
    train: examplesOf(parts.train).map(({ reflexes }) => ({ reflexes, protoform: null })),
    dev: [],
  }
  const scored = parts[on].filter(isScorable)
  const title = `${basename(table)}, ${scored.length} full`
  const copies = scored.flatMap((set) => set.reflexes.map(({ segments }) => ({ set, segments })))
  printRow(
    title,
    'a random reflex',
    copies.map(({ set }) => set),
    {
      candidates: copies.map(({ segments }) => [segments]),
      minutes: 0,
    },
  )
  printRow(title, 'its count-table start', scored, await run('edit-lstm', data, scored, { rounds: 0 }))
  printRow(title, 'edit-lstm', scored, await run('edit-lstm', data, scored))
}

console.log(`| Data (${on} sets) | System | Cov1 / edit / normalised | Cov5 | Cov10 | CPU minutes |`)
const onBoth = ['urform', 'correspondence', 'transformer', 'reranked', 'crf']
for (const [table, systems] of [
  [spelling, [...onBoth, 'flan-t5']],
  [phonemes, onBoth],
] as const) {
  const corpus = await readCorpus(table, proto)
  const parts = storedParts(corpus.sets)
  const data = { train: examplesOf(parts.train), dev: examplesOf(parts.dev), names: namesOf(corpus) }
  const scored = parts[on].filter(isScorable)
  const title = `${basename(table)}, ${scored.length}`
  for (const system of systems.filter(isWanted))
    printRow(title, system, scored, await run(system, data, scored))
  printRow(title, 'the best daughter', scored, copyBest(data.train, scored))
  if (table === phonemes && isWanted('edit-lstm')) await printUnsupervised(table, corpus.sets)
}
