import { type Command, Option } from 'commander'
import type { Parts } from '../../core/cognates/wordlist.ts'
import { UserError } from '../../core/errors.ts'
import { partChoices } from '../../shared/cognates/contract.ts'
import { bulkEdit, sharesOf, tallyOf } from '../../shared/cognates/bulk.ts'
import { cautionsIn, obstacleIn, omissionsIn } from '../../shared/cognates/remarks.ts'
import { Detection, detectionOf } from '../operations/cognates/detection.ts'
import { datasetListing, type Listing, projectListing } from '../operations/cognates/listing.ts'
import { cognateTable } from '../operations/cognates/table.ts'
import { fileInputs, guardOutput, type Output } from '../operations/export/guard.ts'
import { isProjectFile, readInput, useTonesOf } from '../operations/import/input.ts'
import { applyEdit } from '../project/edits/apply.ts'
import type { Project } from '../project/project.ts'
import { languagesOf } from '../project/queries/summary.ts'
import { WorkerPool } from '../workers/pool.ts'
import { spawnInProcess } from '../workers/spawn.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { readingProject } from './on-project.ts'
import { forceOption, fraction } from './options.ts'
import { printNotices, tabbedLine } from './terminal.ts'

interface Flags extends InputFlags {
  out?: string
  parts: Parts
  apply?: boolean
  minConfidence?: number
  force?: boolean
}

export function addCognatesCommand(program: Command): void {
  withInputOptions(program.command('cognates <input>'))
    .description('group the forms that are in no cognate set, learning from the sets that exist')
    .option('--out <file>', 'the table to write, with a row for each form')
    .addOption(
      new Option('--parts <unit>', 'compare whole words, or morphemes').choices(partChoices).default('auto'),
    )
    .option('--apply', 'store the sets in the project, as suggestions accepted in bulk')
    .option('--min-confidence <fraction>', 'with --apply, only the forms that are this certain', fraction)
    .addOption(forceOption())
    .action(async function (input: string, flags: Flags) {
      const { out, force } = flags
      checkFlags(input, flags)
      const output =
        out === undefined
          ? null
          : await guardOutput({ path: out, force }, 'cognates', await fileInputs(input))
      if (!isProjectFile(input)) return console.error(await fromFile(input, flags, output))
      const work = async (project: Project): Promise<{ json: null; text: string }> => ({
        json: null,
        text: await fromProject(project, flags, output),
      })
      await readingProject(work, () => flags.apply === true).call(this)
    })
}

function checkFlags(input: string, flags: Flags): void {
  const { out, apply, minConfidence } = flags
  if (out === undefined && !apply) throw new UserError('Name the table to write with --out, or give --apply.')
  if (minConfidence !== undefined && !apply) throw new UserError('--min-confidence is for --apply.')
  if (apply && !isProjectFile(input))
    throw new UserError(
      `--apply stores sets in a project, and ${input} is none. Make one with "urform import".`,
    )
  checkListingFlags(input, flags)
}

/** For a command that takes a file or a project as it stands. */
export function checkListingFlags(input: string, { tree, cognates, tones }: InputFlags): void {
  if (tones && isProjectFile(input))
    throw new UserError(
      `${input} is a project, so its own tones hold. Declare them under Correspondences ▸ Tones.`,
    )
  if (tree !== undefined)
    throw new UserError(
      'Here the tree is that of the input. Give --tree to "urform import", and name the project.',
    )
  if (cognates !== undefined && isProjectFile(input))
    throw new UserError(`${input} is a project, so it has no cognate column to choose.`)
}

async function fromFile(path: string, flags: Flags, output: Output | null): Promise<string> {
  const options = { ...inputOf(flags), rowsAre: flags.rows ?? 'meanings', confirmed: ['few sets'] }
  const input = await readInput(path, options)
  const { dataset, notices } = input
  useTonesOf(input)
  // Neither a missing cognate column nor the default for wide tables is worth a remark here.
  printNotices(
    notices.filter(({ message }) => !/^(No column gives cognate sets|The choice of rowsAre)/.test(message)),
  )
  const { wordlist, ...listing } = datasetListing(dataset)
  const detection = new Detection({
    pool: new WorkerPool(spawnInProcess),
    read: async (known) => (known === null ? { revision: 0, wordlist } : null),
  })
  await detect(detection, path, flags, (id) => dataset.languages[id - 1]!.name)
  return write(detection, listing, flags, output!)
}

async function fromProject(project: Project, flags: Flags, output: Output | null): Promise<string> {
  const detection = detectionOf(project)
  const languages = await project.read(languagesOf)
  await detect(
    detection,
    project.path,
    flags,
    (language) => languages.find(({ id }) => id === language)!.name,
  )
  const said = output ? [await write(detection, await project.read(projectListing), flags, output)] : []
  if (!flags.apply) return said.join('')
  const undecided = await detection.ask('undecided')
  const shares = sharesOf(undecided, flags.minConfidence ?? 0)
  const { forms, wrong } = tallyOf(shares)
  if (forms > 0) await applyEdit(project, bulkEdit(shares))
  said.push(
    forms === 0
      ? `Nothing was stored: ${undecided.length === 0 ? 'every concept is decided' : 'no form is that certain'}.`
      : `Put ${forms} forms into sets, as one step that Undo takes back. Expect about ${wrong} to be misplaced.`,
  )
  return said.join('\n')
}

async function detect(
  detection: Detection,
  path: string,
  { parts }: Flags,
  nameOf: (language: number) => string,
): Promise<void> {
  await detection.compare(parts)
  const { summary } = await detection.ask('overview')
  const obstacle = obstacleIn(summary)
  if (obstacle) throw new UserError(`${path}: ${obstacle}`)
  for (const omission of omissionsIn(summary)) console.error(`Not compared: ${omission}.`)
  for (const caution of cautionsIn(summary, nameOf)) console.error(caution)
}

async function write(
  detection: Detection,
  listing: Listing,
  { out }: Flags,
  output: Output,
): Promise<string> {
  const [header, ...rows] = cognateTable(listing, await detection.ask('suggestions'))
  await output.write([header!, ...rows].map(tabbedLine).join(''))
  return `Wrote ${rows.length} forms in ${new Set(rows.map(([, set]) => set)).size} sets to ${out}.`
}
