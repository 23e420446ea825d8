import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { UserError } from '../../core/errors.ts'
import { type EntryStatus, entryStatuses } from '../../core/book/settings.ts'
import {
  type DictionaryChoice,
  type DictionaryFormat,
  dictionaryFormats,
  isDictionaryFormat,
} from '../../shared/export/dictionary.ts'
import {
  type ExportFormat,
  exportFormats,
  isPhylogenyFormat,
  type NexusChoice,
  type PhylogenyFormat,
  phylogenyFormats,
} from '../../shared/export/formats.ts'
import { exportBibliography } from '../operations/bibliography/files.ts'
import { exportDictionary, exportProject } from '../operations/export/exporting.ts'
import { exportLift } from '../operations/export/lift.ts'
import { exportPhylogeny } from '../operations/export/phylogeny.ts'
import { bookNodeOf } from '../project/book/settings.ts'
import { Project } from '../project/project.ts'
import { viewNamed } from './on-project.ts'
import { forceOption, wholeNumber } from './options.ts'
import { terminalJob } from './terminal.ts'

interface ExportFlags extends NexusChoice {
  format: ExportFormat | PhylogenyFormat | DictionaryFormat | 'lift' | 'bibtex'
  language?: string
  writingSystem?: string
  include?: EntryStatus[]
  derivations?: boolean
  notes?: boolean
  leastWitnesses?: number
  proto?: string
  force?: boolean
}

export function addExportCommand(program: Command): void {
  program
    .command('export <project> <out>')
    .description('write the reconstructed lexicon, as data or as a dictionary, or its tree or cognate matrix')
    .addOption(
      new Option('--format <format>', 'what to write')
        .choices([...exportFormats, ...dictionaryFormats, ...phylogenyFormats, 'lift', 'bibtex'])
        .makeOptionMandatory(),
    )
    .option(
      '--include <statuses>',
      `what goes into a dictionary, with commas between: ${entryStatuses.join(', ')} ` +
        '(a bare set has no protoform, an isolated one no cognate either; default: as on the Publish screen, at first all but rejected, proposed and isolated). Data takes proposed alone',
      parseStatuses,
    )
    .option('--derivations', 'in a dictionary, derive each reflex step by step by the sound laws')
    .option('--no-derivations', 'in a dictionary, leave them out though the project asks for them')
    .option('--notes', 'in a dictionary, print the working notes; data always has them')
    .option('--no-notes', 'in a dictionary, leave them out though the project asks for them')
    .option(
      '--least-witnesses <count>',
      'in a dictionary, leave out the sets that fewer languages have',
      wholeNumber(1, 999),
    )
    .option(
      '--proto <name>',
      'the node of the tree that a dictionary is for; otherwise the one chosen on the Publish screen',
    )
    .option(
      '--exact-names',
      'in NEXUS, keep the punctuation and diacritics of names, which MrBayes cannot read',
    )
    .option('--absent-as-zero', 'in NEXUS, write 0 and not ? where a language has no word for a concept')
    .option('--language <name>', 'the language that a LIFT file is for')
    .option('--writing-system <tag>', 'in LIFT, the tag of the forms that did not come with one')
    .addOption(forceOption())
    .action(async (path: string, out: string, flags: ExportFlags) => {
      const { format, include, force, exactNames, absentAsZero } = flags
      if (format !== 'nexus' && (exactNames || absentAsZero))
        throw new UserError('--exact-names and --absent-as-zero are for --format nexus.')
      const { language, writingSystem } = flags
      if (format !== 'lift' && (language ?? writingSystem) !== undefined)
        throw new UserError('--language and --writing-system are for --format lift.')
      if (!isDictionaryFormat(format)) checkDataFlags(flags)
      const [project, destination] = [Project.open(path, { toRead: true }), { path: out, force }]
      const job = process.stderr.isTTY ? terminalJob() : undefined
      const writing = viewNamed(project, flags.proto).then(async () =>
        isDictionaryFormat(format)
          ? exportDictionary(
              project,
              flags.proto === undefined ? await project.read(bookNodeOf) : project.node,
              destination,
              dictionaryChoice(format, flags),
              printWithoutDisplay,
              job,
            )
          : format === 'bibtex'
            ? exportBibliography(project, destination).then(() => [])
            : format === 'lift'
              ? exportLift(project, destination, { language: language ?? '', writingSystem }, job)
              : isPhylogenyFormat(format)
                ? exportPhylogeny(project, destination, { format, exactNames, absentAsZero }, job)
                : exportProject(
                    project,
                    project.node,
                    destination,
                    {
                      format,
                      proposals: include?.includes('proposed'),
                    },
                    job,
                  ),
      )
      for (const sentence of await writing.finally(() => project.close())) console.error(sentence)
    })
}

/** The flags that were given. Whoever asks for isolated sets asks for sets of one language. */
function dictionaryChoice(format: DictionaryFormat, flags: ExportFlags): DictionaryChoice {
  const {
    include,
    derivations,
    notes,
    leastWitnesses = include?.includes('isolated') ? 1 : undefined,
  } = flags
  const given = Object.entries({ include, derivations, notes, leastWitnesses })
  return { format, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) }
}

function checkDataFlags({ include = [], derivations, notes, leastWitnesses, proto }: ExportFlags): void {
  const dictionary = `a dictionary: ${dictionaryFormats.join(', ')}.`
  if (derivations) throw new UserError(`--derivations is for ${dictionary}`)
  if (notes === false) throw new UserError(`--no-notes is for ${dictionary} Data always has the notes.`)
  if (leastWitnesses !== undefined) throw new UserError(`--least-witnesses is for ${dictionary}`)
  if (proto !== undefined) throw new UserError(`--proto is for ${dictionary}`)
  if (include.some((status) => status !== 'proposed'))
    throw new UserError(
      `--include is for ${dictionary} Data holds every set, and takes only --include proposed.`,
    )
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
async function printWithoutDisplay(
  page: string,
  _signal?: AbortSignal,
  progress?: (fraction: number) => void,
): Promise<Uint8Array> {
  const launcher = join(import.meta.dirname, '../../scripts/bootstrap.js')
  const entry = join(import.meta.dirname, 'print.js')
  const pdf = `${page}.pdf`
  const child = spawn(process.execPath, [launcher, 'print', entry, page, pdf], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  createInterface(child.stdout).on('line', (line) => {
    if (Number(line) > 0) progress?.(Number(line))
  })
  const [code] = await once(child, 'exit')
  if (code !== 0)
    throw new UserError('No PDF was written. The formats html, docx and latex need no printing.')
  return readFile(pdf)
}
