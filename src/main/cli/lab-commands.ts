import { type Command, Option } from 'commander'
import { UserError } from '../../core/errors.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import type { Preparation } from '../../core/training/preparation.ts'
import {
  labDefaults,
  labLimits,
  type NewRuns,
  type NewSplit,
  scoredParts,
} from '../../shared/lab/contract.ts'
import { describeOutcome, queueRuns, removeRuns, repeatRun, runQueue } from '../operations/lab/queue.ts'
import { searchView, searchWithId, startSearch } from '../operations/lab/search.ts'
import { makeSplit } from '../operations/lab/splits.ts'
import { labView } from '../operations/lab/view.ts'
import { trainModel } from '../operations/training/train.ts'
import { listRuns } from '../project/lab/runs.ts'
import { deleteSearch } from '../project/lab/searches.ts'
import { listSplits } from '../project/lab/splits.ts'
import type { Project } from '../project/project.ts'
import { storedNode } from '../project/queries/summary.ts'
import { addLabReports } from './lab-reports.ts'
import { describeLab, describeSearch, describeSplits } from './lab-text.ts'
import { onProject, type Printed, readingProject } from './on-project.ts'
import {
  anId,
  nodeOption,
  preparationOf,
  settingsOf,
  type TrainingFlags,
  wholeNumber,
  withPreparationOptions,
  withSettingsOptions,
} from './options.ts'
import { terminalJob } from './terminal.ts'

type RunFlags = Omit<NewRuns, 'settings'>

const howToRun = '"urform lab run" works through the queue.'

export function addLabCommands(program: Command): void {
  const lab = program
    .command('lab')
    .description('compare systems on a project: splits, runs, tables and searches')
  const command = (name: string, description: string): Command =>
    lab
      .command(name)
      .argument('<project>')
      .description(description)
      .addOption(nodeOption())
      .option('--json', 'print the outcome as JSON')

  command('status', 'list the splits, runs, searches and tables').action(
    readingProject(async (project) => {
      const view = await project.read(labView, project.node)
      return { json: view, text: describeLab(view) }
    }),
  )

  command('split', 'store a new division into training, dev and test sets, or into folds')
    .option('--folds <k>', 'deal this many folds', wholeNumber(2, labLimits.folds))
    .option('--balanced', 'deal 80/10/10 by etymon, with that ratio in every language')
    .option('--seed <n>', 'one seed gives one division', wholeNumber(0, 2 ** 32 - 1), 1)
    .action(
      onProject(async (project, flags: NewSplit) => {
        const made = await makeSplit(project, project.node, flags)
        const splits = (await project.read(listSplits, project.node)).filter(({ id }) => id === made)
        return { json: splits[0], text: describeSplits(splits) }
      }),
    )

  withRunOptions(withOrderOptions(command('queue', 'queue a run for each seed and fold'))).action(
    onProject((project, flags: TrainingFlags & RunFlags & Preparation) =>
      queue(project, project.node, {
        ...flags,
        settings: settingsOf(flags),
        preparation: preparationOf(flags),
      }),
    ),
  )

  withOrderOptions(command('search', 'queue a search for the hyperparameters that do best on the dev sets'))
    .option('--split <id>', 'see "urform lab status"', anId)
    .option(
      '--trials <n>',
      'the most runs that it may take',
      wholeNumber(2, labLimits.trials),
      labDefaults.trials,
    )
    .option('--no-early-stopping', 'run every trial to its end')
    .action(
      onProject(
        async (
          project,
          flags: TrainingFlags & Preparation & { split?: number; trials: number; earlyStopping: boolean },
        ) => {
          const { split, trials: budget, earlyStopping: stopEarly } = flags
          const search = await startSearch(project, project.node, {
            settings: settingsOf(flags),
            preparation: preparationOf(flags),
            split,
            budget,
            stopEarly,
          })
          return { json: { search }, text: `Queued search ${search}. ${howToRun}` }
        },
      ),
    )

  command('run', 'work through the queue; Ctrl+C pauses it').action(onProject(workThroughQueue))

  withRunOptions(command('best', "show a search's trials, and use its best settings"))
    .argument('<search>', 'its number', anId)
    .option('--queue', 'queue runs with them')
    .addOption(new Option('--train', 'train a model with them, for Review').conflicts('queue'))
    .action(readingProject(useBest, ({ queue, train }) => Boolean(queue || train)))

  command('repeat', 'queue a run again, with its settings, seed and split')
    .argument('<run>', 'its number', anId)
    .action(
      onProject(async (project, _, original: number) => {
        const run = await repeatRun(project, original)
        return { json: { runs: [run] }, text: `Queued run ${run}. ${howToRun}` }
      }),
    )

  command('remove', 'cancel or remove runs, for good')
    .argument('<numbers...>', 'of the runs', (text, earlier: number[] = []) => [...earlier, anId(text)])
    .option('--search', 'the numbers are those of searches, which go with their trials')
    .action(
      onProject(async (project, { search }: { search?: boolean }, ids: number[]) => {
        if (search)
          await project.store((sql) =>
            new Set(ids).forEach((id) => deleteSearch(sql, searchWithId(sql, id).id)),
          )
        else await removeRuns(project, ids)
        return { json: { removed: ids }, text: `Removed ${search ? 'search' : 'run'} ${ids.join(', ')}.` }
      }),
    )

  addLabReports(command)
}

function withOrderOptions(command: Command): Command {
  return withPreparationOptions(withSettingsOptions(command))
}

function withRunOptions(command: Command): Command {
  return command
    .option(
      '--seeds <n>',
      'how many seeds, counting up from the first',
      wholeNumber(1, labLimits.seeds),
      labDefaults.seeds,
    )
    .addOption(new Option('--on <part>', 'what to score').choices(scoredParts).default('dev'))
    .option('--split <id>', 'see "urform lab status"; otherwise the first that has the part', anId)
}

async function queue(project: Project, node: ProtoNode, order: NewRuns): Promise<Printed> {
  const runs = await queueRuns(project, node, order)
  const text =
    runs.length > 0
      ? `Queued ${runs.length === 1 ? 'run' : 'runs'} ${runs.join(', ')}. ${howToRun}`
      : 'Those runs are waiting or finished already. "urform lab repeat" runs one again.'
  return { json: { runs }, text }
}

async function workThroughQueue(project: Project, { proto }: { proto?: string }): Promise<Printed> {
  const pause = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => pause.abort())
  const outcome = await runQueue(
    project,
    { ...terminalJob(), signal: pause.signal },
    proto === undefined ? undefined : project.node,
  )
  for (const { id, reason } of await project.read(listRuns))
    if (outcome.failed.includes(id)) console.error(`Run ${id} failed. ${reason}`)
  if (outcome.paused || outcome.failed.length > 0) process.exitCode = 1
  return { json: outcome, text: describeOutcome(outcome) }
}

async function useBest(
  project: Project,
  flags: RunFlags & { queue?: boolean; train?: boolean },
  id: number,
): Promise<Printed> {
  const search = await project.read((sql) => searchView(searchWithId(sql, id), listRuns(sql)))
  if (!flags.queue && !flags.train) return { json: search, text: describeSearch(search) }
  if (!search.best) throw new UserError(`No trial of search ${id} has finished.`)
  const { settings } = search.best
  const node = await project.read(storedNode, search.node)
  const split = flags.split ?? (flags.on === 'dev' ? search.split.id : undefined)
  if (flags.queue) return queue(project, node, { ...flags, split, settings, preparation: search.preparation })
  const model = await trainModel(project, node, settings, terminalJob())
  return { json: { model }, text: `Trained model ${model}. Its proposals are in Review.` }
}
