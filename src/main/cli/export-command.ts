import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { UserError } from '../../core/errors.ts'
import {
  type DictionaryFormat,
  dictionaryFormats,
  type EntryStatus,
  entryStatuses,
  isDictionaryFormat,
  usualStatuses,
} from '../../shared/dictionary.ts'
import { type ExportFormat, exportFormats } from '../../shared/exporting.ts'
import { exportDictionary, exportProject } from '../operations/exporting.ts'
import { Project } from '../project/project.ts'

interface ExportFlags {
  format: ExportFormat | DictionaryFormat
  include?: EntryStatus[]
  derivations?: boolean
}

export function addExportCommand(program: Command): void {
  program
    .command('export <project> <out>')
    .description('write the reconstructed lexicon, as data or as a dictionary')
    .addOption(
      new Option('--format <format>', 'what to write')
        .choices([...exportFormats, ...dictionaryFormats])
        .makeOptionMandatory(),
    )
    .option(
      '--include <statuses>',
      `what goes into a dictionary, with commas between: ${entryStatuses.join(', ')} ` +
        '(a bare set has no protoform; default: all but rejected)',
      parseStatuses,
    )
    .option('--derivations', 'in a dictionary, derive each reflex step by step by the sound laws')
    .action(async (path: string, out: string, { format, include, derivations }: ExportFlags) => {
      if ((include || derivations) && !isDictionaryFormat(format)) {
        const flag = include ? '--include' : '--derivations'
        throw new UserError(`${flag} is for a dictionary: ${dictionaryFormats.join(', ')}.`)
      }
      const project = Project.open(path)
      const writing = isDictionaryFormat(format)
        ? exportDictionary(
            project,
            out,
            { format, include: include ?? usualStatuses, derivations },
            printWithoutDisplay,
          )
        : exportProject(project, out, format)
      for (const sentence of await writing.finally(() => project.close())) console.error(sentence)
    })
}

function parseStatuses(list: string, earlier: EntryStatus[] = []): EntryStatus[] {
  const named = list.split(',').map((word) => {
    const status = entryStatuses.find((known) => known === word.trim().toLowerCase())
    if (!status) throw new InvalidArgumentError(`Choose among ${entryStatuses.join(', ')}.`)
    return status
  })
  return [...earlier, ...named]
}

/** Prints in an Electron of its own, which set-up fetches on first use. */
async function printWithoutDisplay(page: string): Promise<Uint8Array> {
  const launcher = join(import.meta.dirname, '../../scripts/bootstrap.js')
  const entry = join(import.meta.dirname, 'print.js')
  const pdf = `${page}.pdf`
  const child = spawn(process.execPath, [launcher, 'print', entry, page, pdf], {
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  const [code] = await once(child, 'exit')
  if (code !== 0)
    throw new UserError('No PDF was written. The formats html, docx and latex need no printing.')
  return readFile(pdf)
}
