import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { tabbedLine } from '../../src/main/cli/terminal.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { timeLeftEstimator } from '../../src/main/operations/workspace/time-left.ts'
import { pool } from '../support/trial.ts'

/** The rows of a table, repeated up to `count`. The words of each further copy begin with a syllable of its own. */
export function enlarged(table: string, count: number): string[][] {
  const [header, ...rows] = readFileSync(table, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'))
  const copies = Array.from({ length: count }, (_, index) => {
    const [, part, gloss, ...words] = rows[index % rows.length]!
    const copy = Math.floor(index / rows.length)
    const syllable = copy === 0 ? '' : `${'ptkmnslw'[copy % 8]} ${'aiueo'[copy % 5]} `
    return [String(index + 1), part!, gloss!, ...words.map((word) => word && syllable + word)]
  })
  return [header!, ...copies]
}

/** Does what `urform reconstruct --system correspondence` does, and holds each estimate of the time left against the truth. */
export async function reconstructByCounts(table: string, sets: number): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'urform-bench-'))
  const rows = enlarged(table, sets)
  writeFileSync(join(folder, 'sets.tsv'), rows.map(tabbedLine).join(''))

  const started = performance.now()
  const now = (): number => (performance.now() - started) / 1000
  const { project } = await scratchProject(join(folder, 'sets.tsv'), { proto: rows[0]![3] })
  const stages = new Map([['Reading', 0]])
  const timeLeft = timeLeftEstimator()
  const estimates: { at: number; left: number }[] = []
  const progress = (stage: string, fraction: number): void => {
    if (!stages.has(stage)) stages.set(stage, now())
    const left = timeLeft(fraction, stage)
    if (left !== null) estimates.push({ at: now(), left })
  }
  const settings = { system: 'correspondence', effort: 'quick', seed: 1, device: 'cpu', top: 10 } as const
  const found = await reconstruct(project, project.node, settings, { pool, progress, note: () => undefined })
  writeFileSync(join(folder, 'out.tsv'), found.map(tabbedLine).join(''))
  const seconds = now()
  rmSync(folder, { recursive: true })

  // The last tenth is too short for a ratio to mean much.
  const ratios = estimates.filter(({ at }) => at < 0.9 * seconds).map(({ at, left }) => left / (seconds - at))
  const begun = [...stages].map(([stage, at]) => `${stage} from ${at.toFixed(1)} s`).join(', ')
  const truth = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)} times the truth`
  return `${seconds.toFixed(1)} s for ${found.length - 1} candidates (${begun}). The time left: ${ratios.length > 0 ? truth : 'never shown'}`
}
