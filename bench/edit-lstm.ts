// Scores edit-lstm on the full sets of a table with a SPLIT column. The model is given no protoform at all.
//   npx node bench/edit-lstm.ts TABLE PROTO [--on dev|test] [--effort E] [--preset he|dinu] [--seed N]
import { parseArgs } from 'node:util'
import { z } from 'zod'
import type { Word } from '../src/core/cognates.ts'
import { type Coverage, coverage } from '../src/core/metrics.ts'
import { efforts, type TrainingSettings } from '../src/core/training.ts'
import { propose } from '../src/main/models/propose.ts'
import { trainSystem } from '../src/main/models/recipe.ts'
import { scratchProject } from '../src/main/operations/input.ts'
import { isScorable, lessons, storedParts, studyOf } from '../src/main/operations/study.ts'

export interface EditLstmRow {
  method: string
  /** The scored sets, each with its candidates, best first. Copying has an entry for each reflex of each set. */
  pairs: { gold: Word; candidates: Word[] }[]
  sets: number
  /** Of the first candidate. */
  first: Coverage
  /** Of CPU, for training and proposing. */
  minutes: number
}

const silent = (): void => undefined

/** Copying a random reflex (its exact expectation), the count-table start, and the whole model, in that order. */
export async function scoreEditLstm(
  table: string,
  proto: string,
  {
    on,
    ...chosen
  }: { on: 'dev' | 'test' } & Partial<Pick<TrainingSettings, 'effort' | 'seed' | 'preset' | 'options'>>,
): Promise<EditLstmRow[]> {
  const { sets } = await studyOf((await scratchProject(table, { proto })).project)
  const daughters = [...new Set(sets.flatMap(({ reflexes }) => reflexes.map(({ language }) => language)))]
  const full = sets.filter(
    ({ reflexes }) => new Set(reflexes.map(({ language }) => language)).size === daughters.length,
  )
  const parts = storedParts(full)
  const train = lessons(parts.train).map(({ reflexes }) => ({ reflexes, protoform: null }))
  const scored = parts[on].filter(isScorable)
  if (scored.length === 0) throw new Error(`No ${on} set has a protoform and a reflex in every language.`)
  const row = (method: string, pairs: EditLstmRow['pairs'], minutes: number): EditLstmRow => ({
    method,
    pairs,
    sets: scored.length,
    first: coverage(pairs, 1),
    minutes,
  })

  const copies = scored.flatMap(({ gold, reflexes }) =>
    daughters.map((daughter) => ({
      gold: gold!,
      candidates: [reflexes.find(({ language }) => language === daughter)!.segments],
    })),
  )
  const rows = [row('a random reflex', copies, 0)]
  for (const [method, options] of [
    ['the count-table start', { ...chosen.options, rounds: 0 }],
    ['edit-lstm', chosen.options],
  ] as const) {
    const before = process.cpuUsage()
    const model = await trainSystem(
      { train, dev: [] },
      { system: 'edit-lstm', effort: 'standard', seed: 1, device: 'cpu', ...chosen, options },
      { progress: silent, curve: silent, note: silent },
    )
    const evidence = scored.map((set) => set.evidence)
    const ranked = await propose(model, evidence, { top: 10, predictFor: 0 }, silent)
    const { user, system } = process.cpuUsage(before)
    const pairs = scored.map(({ gold }, set) => ({
      gold: gold!,
      candidates: ranked[set]!.map(({ segments }) => segments),
    }))
    rows.push(row(method, pairs, (user + system) / 6e7))
  }
  return rows
}

if (import.meta.main) {
  const text = { type: 'string' } as const
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { on: text, effort: text, preset: text, seed: text },
  })
  const [table = '', proto = ''] = positionals
  const settings = z
    .object({
      on: z.enum(['dev', 'test']).default('dev'),
      effort: z.enum(efforts).default('standard'),
      preset: z.string().optional(),
      seed: z.coerce.number().int().default(1),
    })
    .parse(values)
  console.log(`| Method | Sets (${settings.on}) | Edit distance | Normalised | Accuracy | CPU minutes |`)
  for (const { method, sets, first, minutes } of await scoreEditLstm(table, proto, settings)) {
    const scores = [
      first.distance.toFixed(2),
      first.normalized.toFixed(3),
      `${(100 * first.share).toFixed(1)}%`,
    ]
    console.log(`| ${[method, sets, ...scores, minutes.toFixed(1)].join(' | ')} |`)
  }
}
