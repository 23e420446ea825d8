import { Command, Option } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { addCatalogueCommands } from './catalogue-commands.ts'
import { addCognatesCommand } from './cognates-command.ts'
import { addCopyCommand } from './copy-command.ts'
import { addDataCommands } from './data-commands.ts'
import { addDoctorCommand } from './doctor-command.ts'
import { addExportCommand } from './export-command.ts'
import { addGpuCommand } from './gpu-command.ts'
import { addLabCommands } from './lab-commands.ts'
import { addMergeCommand } from './merge-command.ts'
import { addModelCommands } from './model-commands.ts'
import { openWindow } from './open-window.ts'
import { addPredictCommand } from './predict-command.ts'
import { addPretrainedCommands } from './pretrained-commands.ts'
import { addRevisionsCommand } from './revisions-command.ts'
import { addSearchCommand } from './search-command.ts'
import { addSubgroupsCommand } from './subgroups-command.ts'
import { addTranscriptionCommands } from './transcription-commands.ts'
import { addTreeCommand } from './tree-command.ts'

/** Every command, with its arguments and flags. */
export const program = new Command('urform')
  .description(manifest.description)
  .version(manifest.version)
  .argument('[project]', 'opens the window, with this project if one is given')
  .option('--open-anyway', 'change a project even though it is open on another computer')
  .addOption(
    new Option('--author <name>', 'who makes the changes, for the history and co-authors').env(
      'URFORM_AUTHOR',
    ),
  )
  .configureHelp({ showGlobalOptions: true })
  .helpCommand(true)
  .action((path: string | undefined, _, { args }: Command) => openWindow(path, args.slice(1)))
addModelCommands(program)
addCatalogueCommands(program)
addCognatesCommand(program)
addCopyCommand(program)
addDataCommands(program)
addDoctorCommand(program)
addExportCommand(program)
addGpuCommand(program)
addLabCommands(program)
addMergeCommand(program)
addPredictCommand(program)
addPretrainedCommands(program)
addSearchCommand(program)
addSubgroupsCommand(program)
addRevisionsCommand(program)
addTranscriptionCommands(program)
addTreeCommand(program)
// This comes after the commands, which would inherit it. A mistyped command is then named as the fault.
program.allowExcessArguments()
