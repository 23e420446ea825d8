// Repeats the tables of Lu, Wang & Mortensen 2024 on a wide table with a SPLIT column.
//   npx node bench/paper.ts TABLE PROTO [--effort E] [--preset P] [--seeds N] [--on dev|test] [--only PART,PART]
//                           [--reranking P] [--keep FOLDER] [--train-only]
// Each part trains once for each seed, and serves in every row that needs it. With --keep, trained parts are stored
// and reused, so that runs with --train-only can share the work among cores. --reranking adds a row with the
// k and λ that the paper gives for a data set.
import { parseArgs } from 'node:util'
import { z } from 'zod'
import type { Word } from '../src/core/lexicon/cognates.ts'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { measure } from '../src/core/training/metrics.ts'
import { efforts } from '../src/core/training/settings.ts'
import { loadFeatureTable } from '../src/main/feature-table.ts'
import { type Reranking, searchReranking } from '../src/main/models/pairing/grid-search.ts'
import { pairOf } from '../src/main/models/pairing/pair.ts'
import { rerankingPresets } from '../src/main/models/pairing/presets.ts'
import { propose } from '../src/main/models/propose.ts'
import { aroraGru, baselineGru, gru, gruBeam } from '../src/main/models/recurrent/learners.ts'
import { aroraTransformer, kimPredictor, kimTransformer } from '../src/main/models/transformers/learners.ts'
import type { Learner, Reconstructor, ReflexPredictor, TrainedPart } from '../src/main/models/types.ts'
import { examplesOf, isScorable, storedParts } from '../src/main/operations/training/corpus.ts'
import { cacheEntry } from './support/cache.ts'
import { readCorpus } from './support/trial.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    effort: text,
    preset: text,
    seeds: text,
    on: text,
    only: text,
    reranking: text,
    keep: text,
    'train-only': { type: 'boolean' },
  },
})
const [table = '', proto = ''] = positionals
const effort = z.enum(efforts).default('standard').parse(values.effort)
const on = z.enum(['dev', 'test']).default('dev').parse(values.on)
const parts = storedParts((await readCorpus(table, proto)).sets)
const data = { train: examplesOf(parts.train), dev: examplesOf(parts.dev) }
const scored = parts[on].filter(isScorable)
const evidence = scored.map((set) => set.evidence)
const features = loadFeatureTable()
const silent = (): void => undefined

/** A part is named as its learner, and a reflex predictor with `predictor:` before that. */
async function trained<Part>(
  name: string,
  learner: Learner<Part>,
  seed: number,
): Promise<TrainedPart<Part> | null> {
  if (values.only && !values.only.split(',').includes(name)) return null
  const options = values.preset
    ? z.record(z.string(), z.number().or(z.boolean())).parse(learner.presets[values.preset])
    : {}
  const { kept, keep } = cacheEntry(values.keep, [name, effort, seed, options, data])
  if (kept) return learner.load(kept, 'cpu')
  const before = process.cpuUsage()
  const part = await learner.train(
    data,
    { effort, seed, device: 'cpu', options },
    { progress: silent, curve: silent, note: silent },
  )
  const { user, system } = process.cpuUsage(before)
  console.error(`Trained ${name}, seed ${seed}, in ${((user + system) / 6e7).toFixed(1)} minutes of CPU.`)
  keep(part.save())
  return part
}

const rows = new Map<string, { acc: number; ted: number }[]>()
function record(row: string, pairs: { gold: Word; candidates: Word[] }[]): void {
  rows.set(row, [...(rows.get(row) ?? []), measure(pairs, features)])
}
function recordCandidates(row: string, ranked: readonly { segments: Word }[][]): void {
  record(
    row,
    scored.map(({ gold }, set) => ({
      gold: gold ?? [],
      candidates: ranked[set]?.map(({ segments }) => segments) ?? [],
    })),
  )
}

async function scorePredictor(row: string, predictor: ReflexPredictor): Promise<void> {
  const queries = scored.map(({ gold, reflexes }) => ({
    protoform: gold ?? [],
    languages: reflexes.map(({ language }) => language),
  }))
  const predicted = await predictor.predict(queries)
  record(
    row,
    scored.flatMap(({ reflexes }, set) =>
      reflexes.map(({ segments }, at) => ({ gold: segments, candidates: [predicted[set]?.[at] ?? []] })),
    ),
  )
}

async function scorePair(
  name: string,
  beam: TrainedPart<Reconstructor>,
  predictor: TrainedPart<ReflexPredictor>,
): Promise<void> {
  const reranking = await searchReranking(beam.part, predictor.part, data.dev, {}, silent)
  const rankedWith = (chosen: Reranking): ReturnType<typeof propose> =>
    propose(
      pairOf({ ...beam, reconstructor: beam.part }, predictor, chosen),
      evidence,
      { top: 10, predictFor: 0 },
      silent,
    )
  const ranked = await rankedWith(reranking)
  recordCandidates(`reranked by ${name}`, ranked)
  if (values.reranking) {
    const published = z
      .object({ beamWidth: z.number(), lambda: z.number() })
      .parse(rerankingPresets[name]?.[values.reranking])
    recordCandidates(`  paper's k, λ, ${name}`, await rankedWith(published))
  }
  recordCandidates(
    `  its own beam, ${name}`,
    ranked.map((list) => list.filter(({ beamRank }) => beamRank === 1)),
  )
  const moved = ranked.filter(
    ([best], set) => best && best.beamRank > 1 && sameWord(best.segments, scored[set]?.gold ?? []),
  )
  console.error(
    `With ${name}: k = ${reranking.beamWidth}, λ = ${reranking.lambda}; ${moved.length} right forms rose to first.`,
  )
}

for (let seed = 1; seed <= Number(values.seeds ?? 1); seed++) {
  const beam = await trained('gru-bs', gruBeam, seed)
  const transformer = await trained('transformer', kimTransformer, seed)
  const scoring = !values['train-only']
  if (scoring && beam) {
    recordCandidates('gru', await (await gru.load(beam.save(), 'cpu')).part.reconstruct(evidence, 1))
    recordCandidates('gru-bs', await beam.part.reconstruct(evidence, 10))
  }
  if (scoring && transformer) recordCandidates('transformer', await transformer.part.reconstruct(evidence, 1))
  for (const learner of [baselineGru, aroraGru, kimPredictor, aroraTransformer]) {
    const predictor = await trained(`predictor:${learner.name}`, learner, seed)
    if (!scoring || !predictor) continue
    await scorePredictor(`reflexes by ${learner.name}`, predictor.part)
    if (beam && (learner === baselineGru || learner === aroraTransformer))
      await scorePair(learner.name, beam, predictor)
  }
}

for (const [row, runs] of rows) {
  const mean = (metric: 'acc' | 'ted'): number =>
    runs.reduce((sum, run) => sum + run[metric], 0) / runs.length
  console.log(
    `${row.padEnd(36)}ACC ${(100 * mean('acc')).toFixed(2)}%  TED ${mean('ted').toFixed(4)}  (${on}; by seed ${runs.map(({ acc }) => (100 * acc).toFixed(2)).join(', ')})`,
  )
}
