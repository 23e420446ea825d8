import type { Command } from 'commander'
import { counted } from '../../core/counted.ts'
import { fileInputs, guardOutput } from '../operations/export/guard.ts'
import { scratchProject } from '../operations/import/input.ts'
import { predictionTable } from '../operations/prediction/table.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { forceOption, wholeNumber } from './options.ts'
import { printNotices, tabbedLine, terminalJob } from './terminal.ts'

export function addPredictCommand(program: Command): void {
  withInputOptions(program.command('predict <input>'))
    .description('predict the missing reflexes of the test sets, or of all sets, with or without protoforms')
    .requiredOption('--out <file>', 'the table of ranked reflexes to write')
    .option('--top <k>', 'the most guesses for each missing reflex', wholeNumber(1, 100), 10)
    .addOption(forceOption())
    .action(async (input: string, flags: InputFlags & { out: string; top: number; force?: boolean }) => {
      const { out, top, force } = flags
      const output = await guardOutput({ path: out, force }, 'reflexes', await fileInputs(input, flags.tree))
      const { project, notices } = await scratchProject(input, { ...inputOf(flags), addsProto: 'always' })
      printNotices(notices)
      const rows = await predictionTable(project, project.node, top, terminalJob())
      await output.write(rows.map(tabbedLine).join(''))
      console.error(
        `Wrote guesses for ${counted(rows.filter(([, , rank]) => rank === '1').length, 'reflex', 'reflexes')} to ${out}.`,
      )
    })
}
