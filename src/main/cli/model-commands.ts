import { type Command, Option } from 'commander'
import { attestedOnly, type ProtoNode } from '../../core/family/node.ts'
import type { Preparation } from '../../core/training/preparation.ts'
import { checkSettings } from '../workers/systems.ts'
import { evaluate, type Evaluation, type EvaluationSettings } from '../operations/training/evaluate.ts'
import { scratchProject } from '../operations/import/input.ts'
import { fileInputs, guardOutput } from '../operations/export/guard.ts'
import { reconstruct } from '../operations/training/reconstruct.ts'
import { trainModel } from '../operations/training/train.ts'
import { describeTreeOutcome, trainTree } from '../operations/training/tree.ts'
import { updateModel } from '../operations/training/update.ts'
import type { Project } from '../project/project.ts'
import { onProject, type Printed } from './on-project.ts'
import { inputOf } from './input-options.ts'
import {
  forceOption,
  fraction,
  nodeOption,
  preparationOf,
  settingsOf,
  type TrainingFlags,
  wholeNumber,
  withPreparationOptions,
  withSettingsOptions,
  withTopOption,
  withTrainingOptions,
} from './options.ts'
import { printNotices, terminalJob, tabbedLine } from './terminal.ts'

export function addModelCommands(program: Command): void {
  withTrainingOptions(program.command('reconstruct <input>'))
    .description('train, then propose protoforms for the test sets and for the sets that lack one')
    .requiredOption('--out <file>', 'the table of ranked candidates to write')
    .addOption(forceOption())
    .action(async (input: string, flags: TrainingFlags & { out: string; force?: boolean }) => {
      const { out, top, force } = flags
      const output = await guardOutput(
        { path: out, force },
        'candidates',
        await fileInputs(input, flags.tree),
      )
      const { project, node } = await prepare(input, flags, true)
      const rows = await reconstruct(project, node, { ...settingsOf(flags), top }, terminalJob())
      await output.write(rows.map(tabbedLine).join(''))
      console.error(`Wrote ${rows.length - 1} candidates to ${out}.`)
    })

  withPreparationOptions(withTrainingOptions(program.command('evaluate <input>')))
    .description('train, then score the proposals for held-out sets')
    .addOption(new Option('--on <part>', 'the part to score').choices(['dev', 'test']).default('test'))
    .option('--folds <k>', 'cross-validate over all sets but those marked as test', wholeNumber(2, 100))
    .option('--labelled-fraction <f>', 'learn from only this share of the protoforms', fraction, 1)
    .option('--json', 'print the scores as JSON')
    .action(
      async (input: string, flags: TrainingFlags & EvaluationSettings & Preparation & { json?: boolean }) => {
        const { top, on, folds, labelledFraction } = flags
        const settings = {
          ...settingsOf(flags),
          top,
          on,
          folds,
          labelledFraction,
          preparation: preparationOf(flags),
        }
        const { project, node } = await prepare(input, flags)
        const scores = await evaluate(project, node, settings, terminalJob())
        console.log(flags.json ? JSON.stringify(scores, null, 2) : describeScores(scores))
      },
    )

  const stored = (model: number): Printed => ({
    json: { model },
    text: `Stored model ${model}. Its proposals are in Review.`,
  })
  withTopOption(withSettingsOptions(program.command('train <project>')))
    .description('train a model and store it in the project, for Review')
    .addOption(nodeOption())
    .addOption(
      new Option('--all-nodes', 'train one at every node of the tree, from the leaves up').conflicts('proto'),
    )
    .option('--json', "print the model's number as JSON")
    .action(
      onProject(async (project, flags: TrainingFlags & { allNodes?: boolean }) => {
        const settings = { ...settingsOf(flags), top: flags.top }
        if (!flags.allNodes) return stored(await trainModel(project, project.node, settings, terminalJob()))
        const outcome = await trainTree(project, settings, terminalJob())
        return { json: outcome, text: describeTreeOutcome(outcome) }
      }),
    )

  program
    .command('update <project>')
    .description("fold the latest protoforms and edits into the project's current model")
    .addOption(nodeOption())
    .option('--json', "print the new model's number as JSON")
    .action(onProject(async (project) => stored(await updateModel(project, project.node, terminalJob()))))
}

async function prepare(
  input: string,
  flags: TrainingFlags,
  addsProto = false,
): Promise<{ project: Project; node: ProtoNode }> {
  checkSettings(settingsOf(flags))
  const { project, notices } = await scratchProject(input, { ...inputOf(flags), addsProto })
  printNotices(notices)
  return { project, node: flags.attestedOnly ? attestedOnly(project.node) : project.node }
}

function describeScores(scores: Evaluation): string {
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`
  const distances = (plain: number, normalised: number): string =>
    `${plain.toFixed(4)}, normalised ${normalised.toFixed(4)}`
  return Object.entries({
    [`Sets scored (${scores.on})`]: scores.count,
    'Accuracy (ACC)': percent(scores.acc),
    '  before reranking': percent(scores.beamAcc),
    'Among the first 5 (Cov5)': percent(scores.cov5),
    'Among the first 10 (Cov10)': percent(scores.cov10),
    'Edit distance (TED)': distances(scores.ted, scores.ned),
    '  nearest of the first 5': distances(scores.ted5, scores.ned5),
    '  nearest of the first 10': distances(scores.ted10, scores.ned10),
    'Token error rate (TER)': scores.ter.toFixed(4),
    'Feature error rate (FER)': scores.fer.toFixed(4),
    'B-cubed F': scores.bcfs.toFixed(4),
  })
    .map(([name, value]) => `${name.padEnd(28)}${value}`)
    .join('\n')
}
