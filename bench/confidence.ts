// Fits the general part of the confidence, and tests the whole on families that had no part in that fit, where the
// linguist has done a third of the sets in one order or another. It uses the counting model, on train and dev sets.
//   npx node bench/confidence.ts TABLE...
// Given the files of bench/accuracy.ts --keep instead, it fits the general part for the default system.
import { readFileSync } from 'node:fs'
import { calibrate, chanceOf, featuresOf, type Ranking } from '../src/core/review/confidence.ts'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { fitLogistic, type Logistic } from '../src/core/math/logistic.ts'
import { mean } from '../src/core/math/numbers.ts'
import { Random } from '../src/core/math/random.ts'
import { deal } from '../src/core/training/splits.ts'
import { fitModel } from '../src/main/models/correspondence/model.ts'
import { propose } from '../src/main/models/propose.ts'
import { isScorable, examplesOf, type CorpusSet, without } from '../src/main/operations/training/corpus.ts'
import type { HeldOut } from './support/held-out.ts'
import { readSets } from './support/tables.ts'

const mostSets = 320
const doneShare = 0.35

interface Case {
  set: CorpusSet
  ranking: Ranking
  gold: readonly string[]
  outcome: boolean
}

async function casesOf(train: readonly CorpusSet[], asked: readonly CorpusSet[]): Promise<Case[]> {
  const evidence = asked.map((set) => set.evidence)
  const ranked = await propose(
    fitModel(examplesOf(train)),
    evidence,
    { top: 10, predictFor: 0 },
    () => undefined,
  )
  return asked.map((set, index) => ({
    set,
    ranking: ranked[index]!,
    gold: set.gold!,
    outcome: sameWord(ranked[index]![0]?.segments ?? [], set.gold!),
  }))
}

async function crossValidated(sets: readonly CorpusSet[]): Promise<Case[]> {
  const cases: Case[] = []
  for (const fold of deal(sets, [1, 1, 1, 1, 1], 1)) cases.push(...(await casesOf(without(sets, fold), fold)))
  return cases
}

function generalFitOf(cases: readonly Pick<Case, 'ranking' | 'outcome'>[]): Logistic {
  return fitLogistic(
    cases.map(({ ranking, outcome }) => ({ features: featuresOf(ranking), outcome })),
    { mean: { intercept: 0, weights: [0, 0] }, precision: { level: 0, weights: 0 } },
  )
}

const orders: Record<string, (one: Case) => number> = {
  'At random': () => 0,
  'The best attested first': ({ set }) => set.reflexes.length,
  'The shortest first': ({ set }) => -Math.max(...set.reflexes.map(({ segments }) => segments.length)),
  'The clearest first': ({ ranking }) => featuresOf(ranking)[0]!,
  'Only those that the model gets right': ({ outcome }) => Number(outcome),
}

const paths = process.argv.slice(2)
if (paths.every((path) => path.endsWith('.json'))) {
  const kept = paths.flatMap((path) =>
    new Random(1).shuffled(JSON.parse(readFileSync(path, 'utf8')) as HeldOut[]).slice(0, mostSets),
  )
  const cases = kept.map(({ candidates }) => ({
    ranking: candidates.map(({ score, reflexes }) => ({ segments: [], score, reflexScore: reflexes })),
    outcome: candidates[0]?.right ?? false,
  }))
  console.log('General fit:', generalFitOf(cases))
  process.exit()
}

const families: Case[][] = []
for (const path of paths) {
  const sets = readSets(path).filter((set) => set.part !== 'test' && isScorable(set))
  families.push(new Random(2).shuffled(await crossValidated(new Random(1).shuffled(sets).slice(0, mostSets))))
}
console.log('General fit:', generalFitOf(families.flat()))

for (const [name, easeOf] of Object.entries(orders)) {
  const gaps: number[] = []
  for (const family of families) {
    const sets = family.toSorted((one, other) => easeOf(other) - easeOf(one)).map(({ set }) => set)
    const done = sets.slice(0, Math.round(doneShare * sets.length))
    const open = await casesOf(done, without(sets, done))
    const general = generalFitOf(families.filter((other) => other !== family).flat())
    const rankings = open.map(({ ranking }) => ranking)
    const calibration = calibrate(await crossValidated(done), rankings, general)!
    gaps.push(mean(open.map(({ ranking, outcome }) => chanceOf(calibration, ranking) - Number(outcome))))
  }
  const points = (share: number): string => (100 * share).toFixed(0)
  console.log(
    `${name}: confidence less accuracy is ${points(mean(gaps))} points, from ${points(Math.min(...gaps))} to ${points(Math.max(...gaps))}`,
  )
}
