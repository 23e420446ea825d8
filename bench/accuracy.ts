// Scores the default system, or its counting model alone, on a benchmark table, with the app's own workers.
//   npx node bench/accuracy.ts TABLE [--effort E] [--seed N] [--on dev|test | --folds K] [--keep FILE]
//                              [--labelled-fraction F | --protoforms N] [--system correspondence] [--models FOLDER]
// --folds scores the first K of five folds of the train and dev sets. --keep stores the terms of each candidate's
// score, for bench/weights.ts, and so refuses test sets. --models keeps the trained models and uses them again, so that
// other weights can be scored without training; empty it when the training changes.
import { writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { efforts } from '../src/core/training/settings.ts'
import { planTrials } from '../src/main/operations/training/evaluate.ts'
import { Trainer } from '../src/main/workers/trainer.ts'
import { cacheEntry } from './support/cache.ts'
import { childrenCpuMinutes, measured } from './support/costs.ts'
import { type HeldOut, termsOf } from './support/held-out.ts'
import { readSets } from './support/tables.ts'
import { learn, percent, pool, proposeFor } from './support/trial.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    system: text,
    effort: text,
    seed: text,
    on: text,
    folds: text,
    keep: text,
    models: text,
    'labelled-fraction': text,
    protoforms: text,
  },
})
const system = z.enum(['urform', 'correspondence']).default('urform').parse(values.system)
const effort = z.enum(efforts).default('standard').parse(values.effort)
const on = z.enum(['dev', 'test']).default('dev').parse(values.on)
if (values.keep !== undefined && on === 'test') {
  console.error(
    '--keep cannot be used with --on test: what it stores is for fitting, and nothing is fitted to test sets.',
  )
  process.exit(2)
}
const seed = Number(values.seed ?? 1)
const sets = readSets(positionals[0] ?? '')
const plan = (labelledFraction: number): ReturnType<typeof planTrials> =>
  planTrials(sets, { on, seed, labelledFraction, ...(values.folds && { folds: 5 }) }).slice(
    0,
    Number(values.folds ?? 1),
  )
const trials = plan(
  values.protoforms
    ? Number(values.protoforms) / plan(1)[0]!.train.length
    : Number(values['labelled-fraction'] ?? 1),
)

const heldOut: HeldOut[] = []
const reflexes = { right: 0, all: 0 }
const { megabytes } = await measured(async () => {
  for (const { train, asked } of trials) {
    await Trainer.with({ pool }, async (workers) => {
      const settings = { system, effort, seed, device: 'cpu' } as const
      const { kept, keep } = cacheEntry(values.models, [settings, train])
      if (kept) await workers.load({ system, weights: kept, device: 'cpu' })
      else keep(await learn(workers, train, settings))
      const ranked = await proposeFor(workers, asked)
      heldOut.push(...asked.map(({ gold }, set) => termsOf(ranked[set]!, gold!)))
      const queries = asked.map((set) => ({
        protoform: set.gold!,
        languages: set.reflexes.map(({ language }) => language),
      }))
      for (const [set, guesses] of (await workers.call('guess', { queries, count: 1 })).entries()) {
        reflexes.all += guesses.length
        reflexes.right += guesses.filter(([best = []], at) =>
          sameWord(best, asked[set]!.reflexes[at]!.segments),
        ).length
      }
    })
  }
})
if (values.keep) writeFileSync(values.keep, JSON.stringify(heldOut))

const share = (test: (candidates: HeldOut['candidates']) => unknown): string =>
  percent(heldOut.filter(({ candidates }) => test(candidates)).length, heldOut.length)
console.log(
  `${basename(positionals[0] ?? '')} ${process.argv.slice(3).join(' ')}\n` +
    `  ${share(([first]) => first?.right)}% of ${heldOut.length} sets; ` +
    `${share((all) => all.toSorted((first, second) => second.beam - first.beam)[0]?.right)}% before reranking, ` +
    `${share((all) => all.some(({ right }) => right))}% among ten; reflexes ${percent(reflexes.right, reflexes.all)}%; ` +
    `${(await childrenCpuMinutes()).toFixed(1)} CPU minutes, ${megabytes.toFixed(0)} MB`,
)
