import type { Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import { levels } from '../../core/finds/chance.ts'
import { datasetListing, type Listing, projectListing } from '../operations/cognates/listing.ts'
import { fileInputs, guardOutput } from '../operations/export/guard.ts'
import { askFinds } from '../operations/finds/asking.ts'
import { datasetNews } from '../operations/finds/holdings.ts'
import { findTable, type Ranked } from '../operations/finds/table.ts'
import { isProjectFile, readInput, useTonesOf } from '../operations/import/input.ts'
import { WorkerPool } from '../workers/pool.ts'
import { spawnInProcess } from '../workers/spawn.ts'
import { checkListingFlags } from './cognates-command.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { readingProject } from './on-project.ts'
import { forceOption, wholeNumber } from './options.ts'
import { printNotices, tabbedLine } from './terminal.ts'

interface Flags extends InputFlags {
  out: string
  top: number
  force?: boolean
}

export function addSearchCommand(program: Command): void {
  withInputOptions(program.command('search <input>'))
    .description('find the likeliest cognate sets, under any meaning, for each form that is in none')
    .requiredOption('--out <file>', 'the table to write')
    .option('--top <count>', 'how many sets to give for each form', wholeNumber(1, 1000), 10)
    .addOption(forceOption())
    .action(async function (input: string, flags: Flags) {
      const { out, top, force } = flags
      checkListingFlags(input, flags)
      const output = await guardOutput({ path: out, force }, 'finds', await fileInputs(input))

      async function write(listing: Listing, ranked: readonly Ranked[]): Promise<string> {
        if (listing.codes.size === 0)
          throw new UserError(
            `${input} has no cognate sets to search. "urform cognates" finds the first ones.`,
          )
        await output.write(findTable(listing, ranked).map(tabbedLine).join(''))
        const firsts = ranked.filter(({ rank }) => rank === 1)
        const likely = firsts.filter(({ chance }) => chance <= levels.likely)
        return firsts.length === 0
          ? `There is no form to search for: each is in a set, is a loan or has no segments. ${out} has only its header.`
          : `Wrote the likeliest sets to ${out}. Forms searched for: ${firsts.length}. With a likely set: ${likely.length}.`
      }

      if (isProjectFile(input))
        return readingProject(async (project) => ({
          json: null,
          text: await write(await project.read(projectListing), await askFinds(project, 'rankAll', top)),
        })).call(this)
      const read = await readInput(input, { ...inputOf(flags), confirmed: ['few sets'] })
      const { dataset, notices } = read
      useTonesOf(read)
      printNotices(notices)
      const worker = new WorkerPool(spawnInProcess).start('finds')
      await worker.call('update', datasetNews(dataset))
      console.error(await write(datasetListing(dataset), await worker.call('rankAll', top)))
    })
}
