import { extname } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { UserError } from '../../core/errors.ts'
import { labLimits, type TableChoice } from '../../shared/lab/contract.ts'
import {
  analysisOf,
  attestationIn,
  comparisonOf,
  exportComparison,
  missesIn,
} from '../operations/lab/comparison.ts'
import { labelOf } from '../operations/lab/labels.ts'
import { equivalencesView } from '../operations/lab/leniency.ts'
import { runWithId } from '../operations/lab/queue.ts'
import { labView } from '../operations/lab/view.ts'
import { applyEdit } from '../project/edits/apply.ts'
import type { Project } from '../project/project.ts'
import {
  describeAnalysis,
  describeAttestation,
  describeComparison,
  describeEquivalences,
  describeMisses,
} from './lab-text.ts'
import { onProject, type Printed, readingProject } from './on-project.ts'
import { anId, forceOption, wholeNumber } from './options.ts'

interface CompareFlags {
  table?: number
  baseline?: number
  out?: string
  force?: boolean
}

/** The lab's commands that tell of the data and of finished runs, and that judge their errors. */
export function addLabReports(command: (name: string, description: string) => Command): void {
  command('compare', 'print the comparison table')
    .option('--table <id>', 'see "urform lab status"; otherwise the newest', anId)
    .option('--baseline <run>', "test against this run's settings; otherwise the first run's", anId)
    .option('--out <file>', 'also write it as LaTeX, if the name ends in .tex, or else as TSV')
    .addOption(forceOption())
    .action(
      readingProject(async (project, { out, force, ...flags }: CompareFlags) => {
        const choice = await tableChoice(project, flags)
        if (out !== undefined) {
          const format = extname(out).toLowerCase() === '.tex' ? 'latex' : 'tsv'
          await exportComparison(project, project.node, { path: out, force }, { ...choice, format })
          console.error(`Wrote ${out}.`)
        }
        const comparison = await comparisonOf(project, project.node, choice)
        return { json: comparison, text: describeComparison(comparison) }
      }),
    )

  command('analyse', 'show what reranking did in a run, and where its errors lie')
    .argument('<run>', 'its number', anId)
    .action(
      readingProject(async (project, _, run: number) => {
        const analysis = await analysisOf(project, run)
        return { json: analysis, text: describeAnalysis(analysis) }
      }),
    )

  command('coverage', 'count the sets with a reflex in each combination of languages')
    .option('--tuples', 'count their tuples', false)
    .action(
      readingProject(async (project, { tuples }: { tuples: boolean }) => {
        const attestation = await attestationIn(project, project.node, tuples)
        return { json: attestation, text: describeAttestation(attestation) }
      }),
    )

  command('misses', "list a run's wrong first proposals, and which of them are acceptable")
    .argument('<run>', 'its number', anId)
    .action(
      readingProject(async (project, _, run: number) => {
        const misses = await missesIn(project, run)
        return { json: misses, text: describeMisses(misses) }
      }),
    )

  command('accept', 'mark a miss as acceptable, for the revised scores of every run')
    .argument('<run>', 'its number', anId)
    .argument('<set>', "the set's ID")
    .argument('<category>', 'why it is acceptable; "" makes it an error again', shortText)
    .option('--rank <n>', 'which of the proposals', wholeNumber(1, 10), 1)
    .action(onProject(accept))

  command('equate', 'state a difference that revised scores overlook, or list those stated')
    .argument('[name]', 'a ready-made equivalence needs no rules', shortText)
    .argument('[rules...]', 'sound laws that erase the difference, such as "h > 0"')
    .option('--remove', 'remove the equivalence of that name')
    .action(readingProject(equate, (_, name) => name !== undefined))
}

function shortText(text: string): string {
  if (text.trim().length <= labLimits.name) return text.trim()
  throw new InvalidArgumentError(`It may have at most ${labLimits.name} characters.`)
}

async function accept(
  project: Project,
  { rank }: { rank: number },
  run: number,
  code: string,
  category: string,
): Promise<Printed> {
  const namesakes = (await missesIn(project, run)).misses.filter((each) => each.code === code)
  const marks = namesakes.flatMap(({ id, gold, proposals }) =>
    proposals
      .filter((proposal) => proposal.rank === rank)
      .map(({ segments }) => ({ set: id, protoform: gold.join(''), proposal: segments.join(''), category })),
  )
  const [mark] = marks
  if (!mark) throw new UserError(`In run ${run}, the set "${code}" has no miss at rank ${rank}.`)
  if (marks.some((other) => JSON.stringify(other) !== JSON.stringify(mark)))
    throw new UserError(`In run ${run}, "${code}" has several different misses. Mark them in the window.`)
  await applyEdit(project, { kind: 'acceptError', ...mark })
  return {
    json: mark,
    text: `*${mark.proposal} for *${mark.protoform} is ${category ? 'acceptable' : 'an error'}.`,
  }
}

async function equate(
  project: Project,
  { remove }: { remove?: boolean },
  name: string | undefined,
  lines: string[],
): Promise<Printed> {
  if (!name && (remove || lines.length > 0)) throw new UserError('The equivalence needs a name.')
  if (name && remove) await applyEdit(project, { kind: 'removeEquivalence', name })
  else if (name) {
    const { usual, stated } = await project.read(equivalencesView, project.node)
    const known = [...usual, ...stated].find((each) => each.name.toLowerCase() === name.toLowerCase())
    const rules = lines.join('\n') || (known?.rules ?? '')
    await applyEdit(project, { kind: 'stateEquivalence', name: known?.name ?? name, rules })
  }
  const view = await project.read(equivalencesView, project.node)
  return { json: view, text: describeEquivalences(view) }
}

/** A baseline alone also chooses the table that it is in. */
async function tableChoice(
  project: Project,
  { table, baseline }: { table?: number; baseline?: number },
): Promise<TableChoice> {
  if (baseline === undefined) return { board: table }
  const run = await project.read((sql) => runWithId(sql, baseline))
  const board = (await project.read(labView, project.node)).boards.find(({ runs }) => runs.includes(baseline))
  if (!board || (table !== undefined && table !== board.id))
    throw new UserError(
      `Run ${baseline} is not in ${table ? `table ${table}` : 'any table'}, so it cannot be the baseline.`,
    )
  return { board: board.id, baseline: labelOf(run.settings) }
}
