import { UserError } from '../../../core/errors.ts'
import { analyse, type Analysis } from '../../../core/lab/analysis.ts'
import { type Attestation, attestationOf } from '../../../core/lab/attestation.ts'
import type { Comparison } from '../../../core/lab/comparison.ts'
import { Leniency } from '../../../core/lab/leniency.ts'
import { type Misses, missesOf } from '../../../core/lab/misses.ts'
import type { Run } from '../../../core/lab/results.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { TableChoice, TableFormat } from '../../../shared/lab/contract.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { formatComparisonLatex, formatComparisonTsv } from '../../formats/comparison-table.ts'
import { resultOf, runsAt, type StoredRun } from '../../project/lab/runs.ts'
import type { Project } from '../../project/project.ts'
import { storedNode } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'
import { corpusOf } from '../training/corpus.ts'
import { labelOf, scoredOn } from './labels.ts'
import { leniencyRules } from './leniency.ts'
import { runWithId } from './queue.ts'
import { boardsOf } from './view.ts'

export async function comparisonOf(
  project: Project,
  node: ProtoNode,
  { board, baseline }: TableChoice,
): Promise<Comparison> {
  const runs = await project.read((sql) => {
    const stored = runsAt(sql, node)
    const chosen = boardsOf(stored).find(({ id }) => board === undefined || id === board)
    if (!chosen) throw new UserError(board ? `There is no table ${board}.` : 'No run has finished yet.')
    return stored.filter(({ id }) => chosen.runs.includes(id)).map((run) => finished(sql, run))
  })
  const groups = [...new Set(runs.map(({ group }) => group))]
  const reference = groups.find((group) => group === baseline) ?? groups[0]
  const against = baseline === null || groups.length < 2 ? null : reference
  const leniency = await project.read(leniencyRules, node)
  return project.pool.run('analysis', 'compareRuns', { runs, baseline: against, leniency }, project.closing)
}

export async function exportComparison(
  project: Project,
  node: ProtoNode,
  destination: Destination,
  { format, ...choice }: TableChoice & { format: TableFormat },
): Promise<void> {
  const output = await guardOutput(destination, `comparison-${format}`, projectInputs(project))
  const comparison = await comparisonOf(project, node, choice)
  await output.write(format === 'tsv' ? formatComparisonTsv(comparison) : formatComparisonLatex(comparison))
}

export async function analysisOf(project: Project, run: number): Promise<Analysis> {
  return analyse(await project.read((sql) => finished(sql, runWithId(sql, run))), loadFeatureTable())
}

export function missesIn(project: Project, id: number): Promise<Misses> {
  return project.read((sql) => {
    const run = runWithId(sql, id)
    const rules = leniencyRules(sql, storedNode(sql, run.node))
    return missesOf(finished(sql, run), new Leniency(...rules, loadFeatureTable()))
  })
}

export async function attestationIn(
  project: Project,
  node: ProtoNode,
  tuples: boolean,
): Promise<Attestation> {
  const { sets, languages } = await corpusOf(project, node)
  return attestationOf(sets, languages, tuples)
}

function finished(sql: Sql, run: StoredRun): Run {
  const { id, settings, fold, record } = run
  const result = resultOf(sql, id)
  if (!result || !record) throw new UserError(`Run ${id} has no results: it has not run to its end.`)
  const [group, split] = [labelOf(settings), scoredOn(run)]
  return { ...result, id, group, seed: settings.seed, fold, dataHash: record.dataHash, split }
}
