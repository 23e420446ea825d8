// Scores systems as Dinu et al. 2024 do, on a table of spellings and one of phonemes, each with a SPLIT column.
//   npx node bench/dinu.ts SPELLING PHONEMES PROTO [--effort E] [--on dev|test] [--only SYSTEM,SYSTEM] [--keep FOLDER]
// With --keep, the proposals of each run are stored and reused, so that the work can be shared among cores or days.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import type { Word } from '../src/core/cognates.ts'
import { coverage } from '../src/core/metrics.ts'
import { efforts, type TrainingData } from '../src/core/training.ts'
import { propose } from '../src/main/models/propose.ts'
import { trainSystem } from '../src/main/models/recipe.ts'
import { scratchProject } from '../src/main/operations/input.ts'
import { isScorable, lessons, storedParts, type StudySet, studyOf } from '../src/main/operations/study.ts'

const text = { type: 'string' } as const
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { effort: text, on: text, only: text, keep: text },
})
const [spelling = '', phonemes = '', proto = ''] = positionals
const effort = z.enum(efforts).default('standard').parse(values.effort)
const on = z.enum(['dev', 'test']).default('dev').parse(values.on)
const onBoth = ['urform', 'correspondence', 'transformer', 'reranked', 'crf']
const silent = (): void => undefined

async function candidatesOf(system: string, data: TrainingData, scored: StudySet[]): Promise<Word[][]> {
  const evidence = scored.map((set) => set.evidence)
  const key = createHash('sha256')
    .update(JSON.stringify([system, effort, data.train, data.dev, evidence]))
    .digest('hex')
    .slice(0, 16)
  const file = values.keep && join(values.keep, `${key}.json`)
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Word[][]
  const before = process.cpuUsage()
  const model = await trainSystem(
    data,
    { system, effort, seed: 1, device: 'cpu' },
    { progress: silent, curve: silent, note: silent },
  )
  const ranked = await propose(model, evidence, { top: 10, predictFor: 0 }, silent)
  const { user, system: kernel } = process.cpuUsage(before)
  console.error(`${system} trained and proposed in ${((user + kernel) / 6e7).toFixed(1)} minutes of CPU.`)
  const candidates = ranked.map((list) => list.map(({ segments }) => segments))
  if (file) writeFileSync(file, JSON.stringify(candidates))
  return candidates
}

function printRow(table: string, system: string, scored: StudySet[], candidates: Word[][]): void {
  const pairs = scored.map(({ gold }, set) => ({ gold: gold ?? [], candidates: candidates[set] ?? [] }))
  const cells = (candidates.some((list) => list.length > 1) ? [1, 5, 10] : [1]).map((top) => {
    const { share, distance, normalized } = coverage(pairs, top)
    return `${(100 * share).toFixed(1)} / ${distance.toFixed(2)} / ${normalized.toFixed(3)}`
  })
  console.log(`| ${[basename(table), system, scored.length, ...cells].join(' | ')} |`)
}

if (values.keep) mkdirSync(values.keep, { recursive: true })
console.log(`| Data | System | Sets (${on}) | Cov1 / edit / normalised | Cov5 | Cov10 |`)
for (const [table, systems] of [
  [spelling, [...onBoth, 'flan-t5']],
  [phonemes, onBoth],
] as const) {
  const parts = storedParts((await studyOf((await scratchProject(table, { proto })).project)).sets)
  const data = { train: lessons(parts.train), dev: lessons(parts.dev) }
  const scored = parts[on].filter(isScorable)
  for (const system of systems.filter((name) => values.only?.split(',').includes(name) ?? true))
    printRow(table, system, scored, await candidatesOf(system, data, scored))
}
